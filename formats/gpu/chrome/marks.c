#include "formats/gpu/chrome/marks.h"

#include "base/sort.h"

enum {
    FARTHEST_MATCH = 64
};

void pk_marks_add(struct marks *marks, struct trace *trace, struct mark mark)
{
    trace->contexts.out_of_memory |= mark.thread == NO_ID || !array_push(&marks->list, mark);
}

static bool mark_precedes(const void *left, const void *right)
{
    const struct mark *a = left, *b = right;
    return a->thread != b->thread ? a->thread < b->thread
           : a->time != b->time   ? a->time < b->time
                                  : a->order < b->order;
}

static void add_span(struct trace *trace, const struct mark *begin, int64_t end)
{
    trace_add_span(trace, begin->thread,
                   (struct host_span){begin->time, end, begin->site, begin->order});
}

/* The begins that are still open gather at the start of `marks`. */
static void pair_thread(struct mark *marks, size_t count, struct trace *trace)
{
    size_t open = 0;
    struct mark stray = {.site = NO_ID}; /* the last end that had no begin */
    for (size_t i = 0; i < count; i++) {
        const struct mark mark = marks[i];
        size_t match = mark.is_end ? open : 0;
        while (match && mark.site != NO_ID && marks[match - 1].site != mark.site)
            match = open - match < FARTHEST_MATCH ? match - 1 : 0;
        if (match) {
            add_span(trace, &marks[match - 1], mark.time);
            memmove(marks + match - 1, marks + match, (open-- - match) * sizeof *marks);
        } else if (mark.is_end) {
            stray = mark;
        } else if (stray.site == mark.site && stray.time == mark.time) {
            add_span(trace, &mark, mark.time);
            stray.site = NO_ID;
        } else {
            marks[open++] = mark;
        }
    }
    /* An end under another name is better than none. */
    if (open && stray.site != NO_ID && stray.time > marks[open - 1].time)
        add_span(trace, &marks[--open], stray.time);
    while (open)
        add_span(trace, &marks[--open], SPAN_OPEN_END);
}

void pk_marks_pair(struct marks *marks, struct trace *trace)
{
    struct mark *list = marks->list.items;
    size_t count = marks->list.count;
    sort_in_place(list, count, sizeof *list, mark_precedes);
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first; end < count && list[end].thread == list[first].thread;)
            end++;
        pair_thread(list + first, end - first, trace);
    }
    free(list);
}
