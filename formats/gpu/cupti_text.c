/* What NVIDIA's CUPTI samples print, among their program's own output. */
#include "base/scan.h"
#include "formats/gpu/gpu.h"

/* 'KIND ["DETAIL"] [ START, END ] ... "NAME", KEY VALUE, ...' */
struct record {
    struct span kind, name, rest;
    int64_t start, end; /* a marker has only the first */
};

struct open_marker {
    int64_t start;
    uint32_t site;
};

struct printout {
    struct trace trace;
    struct pair_table marker_ids;
    ARRAY(struct open_marker) markers; /* by id; the site is NO_ID once it has ended */
    uint32_t marker_thread;
};

static const struct {
    const char *word;
    profkit_kind kind;
} kinds[] = {
    {"CONCURRENT_KERNEL", PROFKIT_KIND_KERNEL},
    {"CONC KERNEL", PROFKIT_KIND_KERNEL},
    {"KERNEL", PROFKIT_KIND_KERNEL},
    {"MEMCPY", PROFKIT_KIND_MEMCPY},
    {"MEMSET", PROFKIT_KIND_MEMSET},
    {"RUNTIME", PROFKIT_KIND_API},
    {"DRIVER", PROFKIT_KIND_API},
    {"MARKER ", PROFKIT_KIND_RANGE},
};

/* The number after a key such as "correlationId ", or 0. */
static int64_t value_of(struct span text, const char *key)
{
    int64_t value = 0;
    take_until(&text, key);
    take_integer(&text, &value);
    return value;
}

static struct span quoted_in(struct span text)
{
    take_until(&text, "\"");
    return take_until(&text, "\"");
}

/* PROFKIT_KIND_FUNCTION if the line is no record. */
static profkit_kind parse(struct span line, struct record *record)
{
    take_last_while(&line, is_blank);
    size_t i = 0;
    while (i < COUNT_OF(kinds) && !span_starts_with(line, kinds[i].word))
        i++;
    struct span times = line;
    *record =
        (struct record){.kind = take_until(&times, " [ "), .name = quoted_in(line), .rest = line};
    if (i == COUNT_OF(kinds) || !take_integer(&times, &record->start))
        return PROFKIT_KIND_FUNCTION;
    bool has_end = (take_prefix(&times, ", ") || take_prefix(&times, " - ")) &&
                   take_integer(&times, &record->end);
    return span_starts_with(times, " ]") && has_end != (kinds[i].kind == PROFKIT_KIND_RANGE)
               ? kinds[i].kind
               : PROFKIT_KIND_FUNCTION;
}

static uint32_t correlation_of(const struct record *record)
{
    /* Old samples have "correlation 7/r9" on copies, where the second is the runtime's. */
    int64_t id = value_of(record->rest, "correlationId ");
    id = id ? id : value_of(record->rest, "/r");
    return (uint32_t)(id ? id : value_of(record->rest, "correlation "));
}

static uint32_t function_of(profkit_part *part, profkit_kind kind, const struct record *record)
{
    struct span words = record->kind;
    take_word(&words);
    struct span name = record->name.length ? record->name : take_word(&words);
    char spelled[64];
    if (kind == PROFKIT_KIND_MEMSET)
        name = span_of("Memset");
    if (kind == PROFKIT_KIND_MEMCPY)
        name = (struct span){
            spelled, (size_t)sprintf(spelled, "Memcpy %.*s", (int)MIN(name.length, 32), name.text)};
    return pk_trace_function(part, kind, name);
}

/* A marker's start has its name, and its end the same id. Neither names its thread. */
static void add_marker(struct printout *printout, const struct record *record)
{
    struct trace *trace = &printout->trace;
    struct span name = record->rest;
    take_until(&name, ", name ");
    uint32_t id = pair_intern(&printout->marker_ids,
                              (struct pair){(uint32_t)value_of(record->rest, " id "), 0});
    if (id < printout->markers.count) {
        struct open_marker *marker = &printout->markers.items[id];
        if (marker->site != NO_ID)
            trace_add_span(trace, printout->marker_thread,
                           (struct host_span){marker->start, record->start, marker->site, id});
        marker->site = NO_ID;
        return;
    }
    uint32_t function = pk_trace_function(trace->contexts.part, PROFKIT_KIND_RANGE, name);
    trace->contexts.out_of_memory |=
        id == NO_ID ||
        !array_push(
            &printout->markers,
            (struct open_marker){record->start, pk_trace_site(trace, function, NO_ID, false)});
}

static void add_record(struct printout *printout, profkit_kind kind, const struct record *record)
{
    struct trace *trace = &printout->trace;
    uint32_t function = function_of(trace->contexts.part, kind, record);
    if (kind == PROFKIT_KIND_API) {
        int64_t thread = value_of(record->rest, "threadId ") | value_of(record->rest, ", thread ");
        trace_add_span(trace, pk_trace_thread(trace, (struct pair){0, (uint32_t)thread}, 0),
                       (struct host_span){record->start, record->end,
                                          pk_trace_site(trace, function, NO_ID, true),
                                          correlation_of(record)});
    } else {
        pk_trace_add_device(
            trace, 0, correlation_of(record),
            (struct device_work){function, time_between(record->start, record->end),
                                 kind == PROFKIT_KIND_KERNEL ? 0 : value_of(record->rest, " size "),
                                 1});
    }
}

bool pk_cupti_text_recognise(struct source *source)
{
    struct record record;
    for (struct span rest = source_peek(source); rest.length;) {
        struct span line = take_line(&rest);
        take_prefix(&line, "\xef\xbb\xbf");
        if (line.length && *line.text >= 'C' && *line.text <= 'R' && parse(line, &record))
            return true;
    }
    return false;
}

/* Ranges go to the only thread that made calls. With several, the text cannot place them. */
static void place_markers(struct printout *printout)
{
    struct trace *trace = &printout->trace;
    if (trace->threads.count != 2)
        return;
    struct span_list *markers = &trace->threads.items[printout->marker_thread].spans;
    struct span_reader reader;
    trace->contexts.out_of_memory |= !pk_spans_read(markers, &reader);
    for (struct host_span span; pk_next_span(&reader, &span);)
        trace_add_span(trace, !printout->marker_thread, span);
    free(reader.heap);
    pk_spans_free(markers);
}

bool pk_cupti_text_read(const struct reading *reading)
{
    struct source *source = reading->source;
    struct printout printout = {0};
    pk_trace_start(&printout.trace, reading->part);
    printout.marker_thread = pk_trace_thread(&printout.trace, (struct pair){1, 0}, 0);
    bool has_records = false, terminated;
    for (struct span line;
         printout.marker_thread != NO_ID && pk_source_line(source, &line, &terminated);) {
        struct record record;
        profkit_kind kind = parse(line, &record);
        has_records |= kind;
        if (kind && !terminated && !span_find(line, "correlation") && kind != PROFKIT_KIND_RANGE)
            pk_source_fail(source, "line %zu: the file is cut short", source->line);
        else if (kind == PROFKIT_KIND_RANGE)
            add_marker(&printout, &record);
        else if (kind)
            add_record(&printout, kind, &record);
    }
    if (!has_records)
        pk_source_fail(source, "offset 0: no line is a CUPTI record");
    place_markers(&printout);
    pk_pair_table_free(&printout.marker_ids);
    free(printout.markers.items);
    return pk_finish_trace(reading, &printout.trace, true);
}
