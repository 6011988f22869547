#include "formats/gpu/chrome/event.h"

#include "base/scan.h"
#include "trace/names.h"

/* The first are the kinds of functions, with PROFKIT_KIND_FUNCTION for Python's. */
enum role {
    ROLE_OPERATOR = PROFKIT_KIND_MEMSET + 1,
    ROLE_BACKWARD_LINK,
    ROLE_NONE,
};

static const struct {
    const char *category;
    uint32_t role;
} roles[] = {
    {"kernel", PROFKIT_KIND_KERNEL},
    {"Kernel", PROFKIT_KIND_KERNEL},
    {"gpu_memcpy", PROFKIT_KIND_MEMCPY},
    {"Memcpy", PROFKIT_KIND_MEMCPY},
    {"gpu_memset", PROFKIT_KIND_MEMSET},
    {"Memset", PROFKIT_KIND_MEMSET},
    {"cuda_runtime", PROFKIT_KIND_API},
    {"Runtime", PROFKIT_KIND_API},
    {"cuda_driver", PROFKIT_KIND_API},
    {"xpu_runtime", PROFKIT_KIND_API},
    {"cpu_op", ROLE_OPERATOR},
    {"Operator", ROLE_OPERATOR},
    {"python_function", PROFKIT_KIND_FUNCTION},
    {"fwdbwd", ROLE_BACKWARD_LINK},
    {"forward_backward", ROLE_BACKWARD_LINK},
    /* These repeat other events, or are the profiler's own. */
    {"gpu_user_annotation", ROLE_NONE},
    {"cuda_sync", ROLE_NONE},
    {"cuda_profiler_range", ROLE_NONE},
    {"overhead", ROLE_NONE},
    {"cuda_event", ROLE_NONE},
    {"Trace", ROLE_NONE},
};

static struct span text_of(const struct collector *collector, uint32_t id)
{
    return (struct span){string_text(&collector->strings, id),
                         collector->strings.strings.items[id].length};
}

static bool has(const struct event *event, enum number_field field)
{
    return event->present >> field & 1;
}

static int64_t number_or(const struct event *event, enum number_field field, int64_t otherwise)
{
    return has(event, field) ? event->numbers[field] : otherwise;
}

static uint32_t role_of(struct collector *collector, const struct event *event)
{
    uint32_t category = event->texts[FIELD_CATEGORY],
             *role = &collector->meanings.items[category].role;
    if (!*role) {
        *role = PROFKIT_KIND_RANGE + 1;
        for (size_t i = 0; i < COUNT_OF(roles); i++)
            if (span_is(text_of(collector, category), roles[i].category))
                *role = roles[i].role + 1;
    }
    return *role - 1;
}

static struct meaning *name_of(struct collector *collector, const struct event *event,
                               uint32_t role)
{
    struct meaning *meaning = &collector->meanings.items[event->texts[FIELD_NAME]];
    if (meaning->function && meaning->function_role == role)
        return meaning;
    profkit_part *part = collector->trace.contexts.part;
    struct span name = text_of(collector, event->texts[FIELD_NAME]);
    meaning->function =
        1 +
        (role == PROFKIT_KIND_FUNCTION
             ? pk_python_function(part, name)
             : pk_trace_function(part, role == ROLE_OPERATOR ? PROFKIT_KIND_RANGE : role, name));
    meaning->function_role = (uint8_t)role;
    meaning->site = 1 + pk_trace_site(&collector->trace, meaning->function - 1, NO_ID, false);
    return meaning;
}

/* Old traces give each operator its Python stack, innermost first. A range's is that of its start.
 */
static uint32_t chain_of(struct collector *collector, uint32_t stack)
{
    uint32_t *chain = &collector->meanings.items[stack].chain;
    struct span frames = text_of(collector, stack), rest = frames;
    if (*chain || span_ends_with(take_until(&rest, ";"), "): __enter__"))
        return *chain - 1;
    while (frames.length) {
        const char *semicolon = memrchr(frames.text, ';', frames.length);
        struct span frame = semicolon ? span_between(semicolon + 1, span_end(frames)) : frames;
        frames.length -= frame.length + (semicolon != NULL);
        if (frame.length)
            *chain = 1 + pk_trace_chain(&collector->trace, *chain - 1,
                                        pk_python_function(collector->trace.contexts.part, frame));
    }
    return *chain - 1;
}

/* Device events give the device as their process, so correlation ids hold for the whole file. */
static uint32_t thread_of(struct collector *collector, const struct event *event)
{
    return pk_trace_thread(&collector->trace,
                           (struct pair){event->texts[FIELD_PROCESS], event->texts[FIELD_THREAD]},
                           0);
}

static void add_span(struct collector *collector, const struct event *event, uint32_t role)
{
    const struct meaning *name = name_of(collector, event, role);
    int64_t duration = number_or(event, FIELD_DURATION, number_or(event, FIELD_THREAD_DURATION, 0));
    struct host_span span = {event->numbers[FIELD_TIME], .site = name->site - 1};
    if (__builtin_add_overflow(span.start, MAX(duration, 0), &span.end))
        collector->trace.contexts.too_large = true;
    span.id =
        (uint32_t)(role == PROFKIT_KIND_API ? number_or(event, FIELD_CORRELATION, 0)
                                            : number_or(event, FIELD_ORDER, collector->count));
    if (event->texts[FIELD_STACK])
        span.site = pk_trace_site(&collector->trace, name->function - 1,
                                  chain_of(collector, event->texts[FIELD_STACK]), false);
    uint32_t thread = thread_of(collector, event);
    if (event->phase != 'X')
        pk_marks_add(
            &collector->marks, &collector->trace,
            (struct mark){span.start, thread,
                          event->texts[FIELD_NAME] || event->phase == 'B' ? span.site : NO_ID,
                          collector->count, event->phase == 'E'});
    else
        trace_add_span(&collector->trace, thread, span);
    if (thread != NO_ID && number_or(event, FIELD_FORWARD_THREAD, 0) > 0)
        collector->trace.threads.items[thread].is_worker = true;
}

static void add_flow_end(struct collector *collector, const struct event *event)
{
    uint64_t id = (uint64_t)number_or(event, FIELD_ID, 0);
    uint32_t flow =
        pair_intern(&collector->flow_ids, (struct pair){(uint32_t)id, event->texts[FIELD_PROCESS]});
    if (flow > collector->trace.handovers.count ||
        (flow == collector->trace.handovers.count &&
         !array_push(&collector->trace.handovers, (struct handover){0, 0, NO_ID, NO_ID, NO_ID}))) {
        collector->trace.contexts.out_of_memory = true;
        return;
    }
    struct handover *handover = &collector->trace.handovers.items[flow];
    *(event->phase == 's' ? &handover->from_time : &handover->to_time) = event->numbers[FIELD_TIME];
    *(event->phase == 's' ? &handover->from_thread : &handover->to_thread) =
        thread_of(collector, event);
}

void pk_collect(struct collector *collector, const struct event *event)
{
    collector->count++;
    if (!array_extend(&collector->meanings, collector->strings.strings.count)) {
        collector->trace.contexts.out_of_memory = true;
        return;
    }
    uint32_t role = role_of(collector, event);
    if (role == ROLE_NONE || !has(event, FIELD_TIME))
        return;
    collector->is_from_pytorch |= role == ROLE_OPERATOR || role == PROFKIT_KIND_API;
    if (role == ROLE_BACKWARD_LINK) {
        if (event->phase == 's' || event->phase == 'f')
            add_flow_end(collector, event);
    } else if (role >= PROFKIT_KIND_KERNEL && role <= PROFKIT_KIND_MEMSET && event->phase == 'X') {
        struct device_work work = {name_of(collector, event, role)->function - 1,
                                   MAX(number_or(event, FIELD_DURATION, 0), 0),
                                   MAX(number_or(event, FIELD_BYTES, 0), 0), 1};
        pk_trace_add_device(&collector->trace, 0, (uint32_t)number_or(event, FIELD_CORRELATION, 0),
                            work);
    } else if (event->phase == 'X' || event->phase == 'B' || event->phase == 'E') {
        add_span(collector, event, role >= PROFKIT_KIND_KERNEL ? ROLE_OPERATOR : role);
    }
}

void pk_collector_finish(struct collector *collector)
{
    struct trace *trace = &collector->trace;
    pk_marks_pair(&collector->marks, trace);
    pk_pair_table_free(&collector->flow_ids);
    size_t whole = 0;
    for (size_t i = 0; i < trace->handovers.count; i++) {
        struct handover flow = trace->handovers.items[i];
        if (flow.from_thread == NO_ID || flow.to_thread == NO_ID)
            continue;
        trace->threads.items[flow.to_thread].is_worker |= flow.from_thread != flow.to_thread;
        trace->handovers.items[whole++] = flow;
    }
    trace->handovers.count = whole;
    /* A thread that runs the forward pass is no worker, though it may run some of the backward. */
    for (size_t i = 0; i < trace->handovers.count; i++)
        if (trace->handovers.items[i].from_thread != trace->handovers.items[i].to_thread)
            trace->threads.items[trace->handovers.items[i].from_thread].is_worker = false;
    pk_string_table_free(&collector->strings);
    free(collector->meanings.items);
}
