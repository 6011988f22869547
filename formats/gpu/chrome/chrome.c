/* Chrome's Trace Event Format, which PyTorch's profiler writes too: picking fields out of the JSON.
 */
#include "base/decimal.h"
#include "base/json/json.h"
#include "base/scan.h"
#include "formats/gpu/chrome/event.h"
#include "formats/gpu/gpu.h"
#include "formats/text/lines.h"

#include <inttypes.h>

/* What the next value is. The numbers and the texts have their own enumerations. */
enum target {
    SLOT_NONE,
    SLOT_EVENTS,
    SLOT_PHASE,
    SLOT_ARGUMENTS,
    SLOT_TEXT,
    SLOT_NUMBER = SLOT_TEXT + TEXT_FIELDS,
};

struct reader {
    struct source *source;
    struct collector collector;
    struct event event;
    uint32_t last_texts[TEXT_FIELDS];
    enum target slot;
    size_t depth;
    size_t event_depth; /* within an event's braces; 0 outside the list */
    bool in_arguments, has_list;
};

#define IS(literal) \
    (key.length == sizeof(literal) - 1 && !memcmp(key.text, literal, sizeof(literal) - 1))

static enum target slot_in_event(struct span key)
{
    return IS("ph")     ? SLOT_PHASE
           : IS("ts")   ? SLOT_NUMBER + FIELD_TIME
           : IS("id")   ? SLOT_NUMBER + FIELD_ID
           : IS("cat")  ? SLOT_TEXT + FIELD_CATEGORY
           : IS("pid")  ? SLOT_TEXT + FIELD_PROCESS
           : IS("tid")  ? SLOT_TEXT + FIELD_THREAD
           : IS("dur")  ? SLOT_NUMBER + FIELD_DURATION
           : IS("name") ? SLOT_TEXT + FIELD_NAME
           : IS("args") ? SLOT_ARGUMENTS
           : IS("tdur") ? SLOT_NUMBER + FIELD_THREAD_DURATION
                        : SLOT_NONE;
}

static enum target slot_in_arguments(struct span key)
{
    return IS("correlation")                      ? SLOT_NUMBER + FIELD_CORRELATION
           : IS("External id") || IS("Python id") ? SLOT_NUMBER + FIELD_ORDER
           : IS("bytes")                          ? SLOT_NUMBER + FIELD_BYTES
           : IS("Fwd thread id")                  ? SLOT_NUMBER + FIELD_FORWARD_THREAD
           : IS("Call stack")                     ? SLOT_TEXT + FIELD_STACK
                                                  : SLOT_NONE;
}

static int on_key(void *context, const unsigned char *text, size_t length)
{
    struct reader *reader = context;
    struct span key = {(const char *)text, length};
    if (reader->depth == reader->event_depth)
        reader->slot = slot_in_event(key);
    else if (reader->in_arguments && reader->depth == reader->event_depth + 1)
        reader->slot = slot_in_arguments(key);
    else
        reader->slot = reader->depth == 1 && IS("traceEvents") ? SLOT_EVENTS : SLOT_NONE;
    return 1;
}

/* A double would lose the nanoseconds of 1712195495519689.047 microseconds. */
static bool to_nanoseconds(struct span text, int64_t *time)
{
    struct span rest = text;
    int64_t whole, fraction = 0;
    if (take_integer(&rest, &whole) && whole < INT64_MAX / 1000 &&
        (!rest.length ||
         (rest.length == 4 && take_prefix(&rest, ".") && span_to_integer(rest, &fraction)))) {
        *time = whole * 1000 + fraction;
        return true;
    }
    struct decimal number;
    return pk_decimal_parse(text, &number) == DECIMAL_OK && pk_decimal_scale(number, 1000, time);
}

static int take_text(struct reader *reader, enum text_field field, struct span text)
{
    struct string_table *strings = &reader->collector.strings;
    uint32_t *id = &reader->last_texts[field];
    if (!string_is(strings, *id, text.text, text.length))
        *id = pk_string_intern(strings, text.text, text.length);
    reader->event.texts[field] = *id;
    return *id != NO_ID || pk_source_fail_memory(reader->source);
}

/* A trace that went through a tool with only doubles has "7.0". */
static bool to_whole_number(struct span text, int64_t *number)
{
    return take_integer(&text, number) && (!text.length || span_is(text, ".0"));
}

static int on_value(void *context, const char *text, size_t length)
{
    struct reader *reader = context;
    struct event *event = &reader->event;
    const enum target slot = reader->slot;
    if (slot == SLOT_PHASE && length == 1)
        event->phase = *text;
    if (slot < SLOT_TEXT)
        return 1;
    struct span value = {text, length};
    if (slot < SLOT_NUMBER)
        return take_text(reader, slot - SLOT_TEXT, value);
    enum number_field field = slot - SLOT_NUMBER;
    if (field > FIELD_THREAD_DURATION ? to_whole_number(value, &event->numbers[field])
                                      : to_nanoseconds(value, &event->numbers[field]))
        event->present |= 1U << field;
    else if (field <= FIELD_THREAD_DURATION)
        return pk_source_fail(reader->source,
                              "event %" PRIu32 ": '%.*s' is no time in microseconds",
                              reader->collector.count + 1, (int)MIN(length, 40), text);
    return 1;
}

static int on_string(void *context, const unsigned char *text, size_t length)
{
    return on_value(context, (const char *)text, length);
}

static int on_object(void *context)
{
    struct reader *reader = context;
    if (++reader->depth == reader->event_depth) {
        reader->event.phase = 0;
        reader->event.present = 0;
        memset(reader->event.texts, 0, sizeof reader->event.texts);
    } else if (reader->depth == reader->event_depth + 1) {
        reader->in_arguments = reader->slot == SLOT_ARGUMENTS;
    }
    reader->slot = SLOT_NONE;
    return json_may_nest(reader->source, reader->depth);
}

static int on_array(void *context)
{
    struct reader *reader = context;
    if (!reader->depth || reader->slot == SLOT_EVENTS) {
        reader->event_depth = reader->depth + 2;
        reader->has_list = true;
    }
    reader->depth++;
    reader->slot = SLOT_NONE;
    return json_may_nest(reader->source, reader->depth);
}

static int on_close(void *context)
{
    struct reader *reader = context;
    if (reader->depth == reader->event_depth && reader->event.phase) {
        pk_collect(&reader->collector, &reader->event);
        reader->event.phase = 0;
    } else if (reader->depth + 1 == reader->event_depth) {
        reader->event_depth = 0;
    }
    reader->depth--;
    reader->slot = SLOT_NONE;
    return 1;
}

bool pk_chrome_read(const struct reading *reading)
{
    static const struct json_handler handler = {on_object, on_array,  on_close,
                                                on_key,    on_string, on_value};
    struct source *source = reading->source;
    struct reader reader = {.source = source};
    pk_trace_start(&reader.collector.trace, reading->part);
    pk_skip_to_json(source);
    take_text(&reader, FIELD_NAME, span_of(""));

    /* The format lets a bare list go without its end, for programs that never finish. */
    if (pk_json_parse(source, &handler, &reader) == JSON_CUT &&
        !(reader.depth == 1 && reader.event_depth == 2))
        pk_source_fail(source, "offset %" PRIu64 ": the trace is cut short", source_offset(source));
    if (!reader.has_list)
        pk_source_fail(source, "offset 0: the JSON has no list of trace events");
    pk_collector_finish(&reader.collector);
    return pk_finish_trace(reading, &reader.collector.trace, reader.collector.is_from_pytorch);
}
