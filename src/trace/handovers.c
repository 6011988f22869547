#include "trace/handovers.h"

#include "base/sort.h"

static bool source_precedes(const void *left, const void *right)
{
    const struct handover *a = left, *b = right;
    return a->from_thread != b->from_thread ? a->from_thread < b->from_thread
                                            : a->from_time < b->from_time;
}

static bool target_precedes(const void *left, const void *right)
{
    const struct handover *a = left, *b = right;
    return a->to_thread != b->to_thread ? a->to_thread < b->to_thread : a->to_time < b->to_time;
}

void pk_sort_by_source(struct trace *trace)
{
    sort_in_place(trace->handovers.items, trace->handovers.count, sizeof(struct handover),
                  source_precedes);
}

void pk_sort_by_target(struct trace *trace)
{
    sort_in_place(trace->handovers.items, trace->handovers.count, sizeof(struct handover),
                  target_precedes);
}

/* By owner: its busiest thread that is no worker. */
struct busiest {
    struct pair_table owners;
    ARRAY(uint32_t) threads;
};

static bool find_busiest(const struct trace *trace, struct busiest *busiest)
{
    const struct trace_thread *threads = trace->threads.items;
    for (uint32_t i = 0; i < trace->threads.count; i++) {
        if (threads[i].is_worker)
            continue;
        uint32_t owner = pair_intern(&busiest->owners, (struct pair){threads[i].owner, 0});
        if (owner >= busiest->threads.count &&
            (owner == NO_ID || !array_push(&busiest->threads, i)))
            return false;
        if (threads[i].spans.count > threads[busiest->threads.items[owner]].spans.count)
            busiest->threads.items[owner] = i;
    }
    return true;
}

/* `given` is the trace's own, by target, of which `next` have been looked at. */
static bool serve(struct trace *trace, uint32_t worker, uint32_t waiting,
                  const struct handover *given, size_t count, size_t *next)
{
    struct span_reader reader;
    bool ok = pk_spans_read(&trace->threads.items[worker].spans, &reader);
    int64_t covered = INT64_MIN;
    for (struct host_span span; ok && pk_next_span(&reader, &span);) {
        if (span.start < covered)
            continue;
        covered = span.end;
        struct handover root = {span.start, span.start, waiting, worker, NO_ID};
        while (*next < count && target_precedes(&given[*next], &root))
            ++*next;
        const struct handover *own = *next < count ? &given[*next] : NULL;
        if (own && own->to_thread == worker &&
            (own->to_time < span.end || own->to_time == span.start) &&
            !trace->threads.items[own->from_thread].is_worker)
            root = (struct handover){own->from_time, span.start, own->from_thread, worker, NO_ID};
        ok = array_push(&trace->handovers, root);
    }
    free(reader.heap);
    return ok;
}

bool pk_complete_handovers(struct trace *trace)
{
    pk_sort_by_target(trace);
    struct handover *given = trace->handovers.items;
    size_t count = trace->handovers.count, next = 0;
    memset(&trace->handovers, 0, sizeof trace->handovers);
    struct busiest busiest = {0};
    bool ok = find_busiest(trace, &busiest);
    for (uint32_t i = 0; ok && i < trace->threads.count; i++) {
        uint32_t owner =
            pair_find(&busiest.owners, (struct pair){trace->threads.items[i].owner, 0});
        if (trace->threads.items[i].is_worker)
            ok = serve(trace, i,
                       owner < busiest.threads.count ? busiest.threads.items[owner] : NO_ID, given,
                       count, &next);
    }
    free(given);
    pk_pair_table_free(&busiest.owners);
    free(busiest.threads.items);
    return ok;
}
