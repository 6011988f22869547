/* From a trace's events to its contexts. */
#include "base/sort.h"
#include "trace/handovers.h"
#include "trace/lane.h"

enum {
    NEAR_EVENTS = 16
};

struct sweep {
    struct trace *trace;
    struct lane lane; /* a span's tag is its end */
    uint32_t thread;
    size_t next_handover, next_device_event;
    struct host_span last_call;
};

static bool event_precedes(const void *left, const void *right)
{
    return ((const struct device_event *)left)->key < ((const struct device_event *)right)->key;
}

static void place(struct trace *trace, struct device_event *event, uint32_t launcher)
{
    int64_t bytes = event->size == NO_ID ? 0 : trace->sizes.items[event->size];
    pk_context_add_device(&trace->contexts, launcher,
                          (struct device_work){event->function, event->time, bytes, 1});
    event->function = NO_ID;
}

/* One call launches many kernels if it launches a graph. Calls mostly come in the order of their
 * ids. */
static void claim(struct sweep *sweep, uint64_t key)
{
    struct device_event *events = sweep->trace->device_events.items;
    size_t count = sweep->trace->device_events.count, at = sweep->next_device_event;
    for (size_t steps = 0; steps < NEAR_EVENTS && at < count && events[at].key < key; steps++)
        at++;
    if ((at && events[at - 1].key >= key) || (at < count && events[at].key < key))
        COUNT_UP_TO(at, events, count, key, key - 1);
    for (; at < count && events[at].key == key && events[at].function != NO_ID; at++)
        place(sweep->trace, &events[at], pk_lane_launch(&sweep->lane));
    sweep->next_device_event = at;
}

static const struct open_span *innermost(const struct sweep *sweep)
{
    return sweep->lane.open.count ? &sweep->lane.open.items[sweep->lane.open.count - 1] : NULL;
}

static void close_until(struct sweep *sweep, int64_t time)
{
    for (const struct open_span *span; (span = innermost(sweep)) && span->tag <= time;)
        pk_lane_close(&sweep->lane, span->tag, sweep->lane.open.count - 1);
}

/*
 * A span that sticks out of the one around it is cut, unless most of it lies outside: then the
 * other is, as with a range that a function opens and leaves open. A call stays where it started.
 */
static int64_t fit(struct sweep *sweep, struct host_span span, bool is_call)
{
    for (const struct open_span *outer; (outer = innermost(sweep)) && outer->tag < span.end;) {
        if (is_call || (uint64_t)span.end - (uint64_t)outer->tag <=
                           (uint64_t)outer->tag - (uint64_t)span.start)
            return outer->tag;
        pk_lane_close(&sweep->lane, span.start, sweep->lane.open.count - 1);
    }
    return span.end;
}

static void open_span(struct sweep *sweep, struct host_span span)
{
    const struct site *sites = sweep->trace->sites.items, *site = &sites[span.site / 2];
    const bool is_call = span.site & SITE_IS_CALL;
    /* Nsight Systems has a call twice if it took its stack. */
    const struct host_span last = sweep->last_call;
    if (is_call && span.id && span.id == last.id && span.start < last.end &&
        site->function == sites[last.site / 2].function)
        return;
    if (is_call)
        sweep->last_call = span;
    int64_t end = fit(sweep, span, is_call);
    if (sweep->lane.open.count == MAX_STACK_DEPTH)
        pk_part_fail(sweep->trace->contexts.part, PROFKIT_ERROR_INPUT,
                     "its events are nested deeper than the limit of 100000");
    pk_lane_open(&sweep->lane, span.start,
                 (struct open_span){site->function, site->chain, .tag = end});
    if (site->correlates && span.id)
        claim(sweep, launch_key(sweep->trace->threads.items[sweep->thread].process, span.id));
}

/* Notes the context of each handover that leaves this thread before `time`. */
static void give(struct sweep *sweep, int64_t time)
{
    for (; sweep->next_handover < sweep->trace->handovers.count; sweep->next_handover++) {
        struct handover *handover = &sweep->trace->handovers.items[sweep->next_handover];
        if (handover->from_thread != sweep->thread ||
            (handover->from_time >= time && time < INT64_MAX))
            return;
        close_until(sweep, handover->from_time);
        handover->context = lane_context(&sweep->lane);
    }
}

static void take(struct sweep *sweep, int64_t time)
{
    for (; sweep->next_handover < sweep->trace->handovers.count; sweep->next_handover++) {
        const struct handover *handover = &sweep->trace->handovers.items[sweep->next_handover];
        if (handover->to_thread != sweep->thread || handover->to_time > time)
            return;
        sweep->lane.base = handover->context;
    }
}

static void sweep_threads(struct trace *trace, bool workers)
{
    struct sweep sweep = {trace, .lane.contexts = &trace->contexts};
    const profkit_part *part = trace->contexts.part;
    for (; sweep.thread < trace->threads.count; sweep.thread++) {
        struct trace_thread *thread = &trace->threads.items[sweep.thread];
        if (thread->is_worker != workers)
            continue;
        sweep.lane.base = NO_ID;
        sweep.last_call.id = 0;
        struct span_reader reader;
        trace->contexts.out_of_memory |= !pk_spans_read(&thread->spans, &reader);
        for (struct host_span span; part->status == PROFKIT_OK && pk_next_span(&reader, &span);) {
            (workers ? take : give)(&sweep, span.start);
            close_until(&sweep, span.start);
            open_span(&sweep, span);
        }
        free(reader.heap);
        (workers ? take : give)(&sweep, INT64_MAX);
        close_until(&sweep, INT64_MAX);
    }
    free(sweep.lane.open.items);
}

int64_t pk_trace_deliver(struct trace *trace)
{
    struct device_event *events = trace->device_events.items;
    sort_in_place(events, trace->device_events.count, sizeof *events, event_precedes);
    trace->contexts.out_of_memory |= !pk_complete_handovers(trace);
    pk_sort_by_source(trace);
    sweep_threads(trace, false);
    pk_sort_by_target(trace);
    sweep_threads(trace, true);
    for (size_t i = 0; i < trace->device_events.count; i++)
        if (events[i].function != NO_ID)
            place(trace, &events[i], NO_ID);
    return pk_contexts_deliver(&trace->contexts);
}
