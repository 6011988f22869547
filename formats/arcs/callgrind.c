/* The callgrind format, as Valgrind, Xdebug, yappi and others write it. */
#include "formats/arcs/callgrind.h"

#include "base/number_map.h"
#include "formats/metric.h"
#include "formats/text/lines.h"

enum name_kind {
    OBJECT,
    FILE_NAME,
    FUNCTION,
    NAME_KINDS,
};

enum {
    FEW_VALUES = 1 << 20
};

struct parser {
    const struct reading *reading;
    struct dumps dumps;
    struct dump *dump;
    bool is_in_body, is_from_valgrind, has_totals, has_negatives, has_relative_costs;
    bool is_from_xdebug, has_summary;
    size_t position_count, value_count;
    struct number_map names[NAME_KINDS];
    uint32_t current[NAME_KINDS], called[NAME_KINDS]; /* strings; NO_ID calls the current one */
    uint32_t function, own_entry;
    uint32_t call_entry; /* that the next costs go to, or NO_ID */
    int64_t last_costs[MAX_FILE_METRICS];
};

static bool is_signature(struct span line)
{
    return span_starts_with(line, "events: ") || span_starts_with(line, "# callgrind format");
}

bool pk_callgrind_recognise(struct source *source)
{
    struct span head = source_peek(source);
    return pk_has_line(source, is_signature) &&
           (span_find(head, "fn=") || span_find(head, "totals:") || span_find(head, "creator:"));
}

static bool fail_line(const struct parser *parser, struct span line, const char *expected)
{
    return pk_fail_line(parser->reading->source, line, expected);
}

static uint32_t entry_of(struct parser *parser, uint32_t callee)
{
    struct dump *dump = parser->dump;
    const size_t known = dump->entries.pairs.count;
    uint32_t entry = pair_intern(&dump->entries, (struct pair){parser->function, callee});
    /* Costs that are left out take no room in the file, and do in memory. */
    parser->value_count += entry == known ? dump->event_count : 0;
    if (parser->value_count > FEW_VALUES + source_offset(parser->reading->source))
        pk_part_fail(parser->reading->part, PROFKIT_ERROR_INPUT,
                     "it has more costs than bytes, which is past the limit");
    if (entry != NO_ID && array_extend(&dump->values, (entry + 1UL) * (dump->event_count + 1)))
        return entry;
    pk_part_fail_memory(parser->reading->part);
    return NO_ID;
}

static uint32_t function_of(const struct parser *parser, const uint32_t *names)
{
    return part_function(parser->reading->part, &(struct function){.name = names[FUNCTION],
                                                                   .file = names[FILE_NAME],
                                                                   .module = names[OBJECT]});
}

/* "name", "(1) name" or "(1)" */
static uint32_t read_name(struct parser *parser, enum name_kind kind, struct span text)
{
    struct span rest = text = span_trim(text);
    int64_t number;
    bool is_numbered =
        take_prefix(&rest, "(") && take_integer(&rest, &number) && take_prefix(&rest, ")");
    if (is_numbered && !rest.length) {
        uint32_t name = number_map_get(&parser->names[kind], (uint64_t)number);
        if (name == NO_ID)
            fail_line(parser, text, "the number of a name that was given before");
        return name == NO_ID ? EMPTY_STRING : name;
    }
    text = is_numbered ? span_trim(rest) : text;
    if (kind != FUNCTION && span_is(text, "???"))
        text = NO_TEXT;
    uint32_t name =
        pk_part_string(parser->reading->part, kind == OBJECT ? span_base_name(text) : text);
    if (is_numbered && !pk_number_map_set(&parser->names[kind], (uint64_t)number, name))
        pk_part_fail_memory(parser->reading->part);
    return name;
}

/* A callee's file and object hold for one call, and are otherwise those of the calling line. */
static bool read_call(struct parser *parser, struct span line, struct span count)
{
    int64_t calls;
    if (parser->function == NO_ID || parser->called[FUNCTION] == NO_ID ||
        !span_to_integer(take_word(&count), &calls))
        return fail_line(parser, line, "a number of calls, after fn= and cfn=");
    for (size_t kind = OBJECT; kind <= FILE_NAME; kind++)
        if (parser->called[kind] == NO_ID)
            parser->called[kind] = parser->current[kind];
    uint32_t entry = parser->call_entry = entry_of(parser, function_of(parser, parser->called));
    parser->called[OBJECT] = parser->called[FILE_NAME] = NO_ID;
    return entry == NO_ID ||
           value_add(&parser->dump->values.items[entry * (parser->dump->event_count + 1)], calls) ||
           fail_line(parser, line, "calls that add up to less than 63 bits");
}

/* Inlined code changes the file, and stays in its function. */
static bool read_assignment(struct parser *parser, struct span line, struct span key)
{
    struct span value = span_after(line, key.length + 1);
    if (span_is(key, "calls"))
        return read_call(parser, line, value);
    if (span_is(key, "jump") || span_is(key, "jcnd"))
        return true;
    bool is_callee = take_prefix(&key, "c"), is_jump = !is_callee && take_prefix(&key, "j");
    enum name_kind kind = span_is(key, "fn") ? FUNCTION : span_is(key, "ob") ? OBJECT : FILE_NAME;
    if (key.length != 2 || (kind == FILE_NAME && (*key.text != 'f' || !strchr("lie", key.text[1]))))
        return fail_line(parser, line, "a line of the callgrind format");
    uint32_t name = read_name(parser, kind, value);
    if (!is_jump)
        (is_callee ? parser->called : parser->current)[kind] = name;
    if (kind == FUNCTION && !is_callee && !is_jump) {
        parser->function = function_of(parser, parser->current);
        parser->own_entry = NO_ID;
    }
    return true;
}

/* Xdebug's memory can fall. Some writers compress costs as they do positions: "*" or "+5". */
static bool read_odd_cost(struct parser *parser, struct span word, int64_t last, int64_t *cost)
{
    uint64_t hexadecimal;
    *cost = 0;
    if (span_starts_with(word, "0x") && take_hexadecimal(&word, &hexadecimal)) {
        *cost = (int64_t)hexadecimal;
        return !word.length && *cost >= 0;
    }
    if (take_prefix(&word, "-")) {
        bool ok = span_to_integer(word, cost);
        parser->has_negatives |= !parser->has_relative_costs;
        *cost = parser->has_relative_costs ? MAX(last - *cost, 0) : 0;
        return ok;
    }
    if (span_is(word, "."))
        return true;
    parser->has_relative_costs = true;
    return (span_is(word, "*") || (take_prefix(&word, "+") && span_to_integer(word, cost))) &&
           value_add(cost, last);
}

static bool read_costs(struct parser *parser, struct span line)
{
    const size_t event_count = parser->dump->event_count;
    /* Only costs make a function: yappi names them all first, under the wrong files. */
    if (parser->own_entry == NO_ID && parser->function != NO_ID)
        parser->own_entry = entry_of(parser, NO_ID);
    uint32_t entry = parser->call_entry != NO_ID ? parser->call_entry : parser->own_entry;
    parser->call_entry = NO_ID;
    if (parser->own_entry == NO_ID)
        return fail_line(parser, line, "fn= before the first costs");
    int64_t *sums = &parser->dump->values.items[entry * (event_count + 1) + 1];
    struct span rest = line, word;
    for (size_t i = 0; i < parser->position_count; i++)
        take_word(&rest);
    for (size_t event = 0; (word = take_word(&rest)).length; event++) {
        int64_t cost;
        if (event == event_count ||
            !(span_to_integer(word, &cost) ||
              read_odd_cost(parser, word, parser->last_costs[event], &cost)) ||
            !value_add(&sums[event], cost))
            return fail_line(parser, line, "positions, and then at most one count for each event");
        parser->last_costs[event] = cost;
    }
    return true;
}

static size_t count_words(struct span text)
{
    size_t count = 0;
    while (take_word(&text).length)
        count++;
    return count;
}

/* A later header says only what differs. */
static bool start_dump(struct parser *parser)
{
    struct dump next = {.number = PROFKIT_UNKNOWN, .thread = PROFKIT_UNKNOWN};
    if (parser->dump)
        next = (struct dump){parser->dump->events, parser->dump->event_count, parser->dump->number,
                             .thread = parser->dump->thread};
    if (!array_push(&parser->dumps, next))
        return pk_source_fail_memory(parser->reading->source);
    parser->dump = &parser->dumps.items[parser->dumps.count - 1];
    parser->function = parser->own_entry = parser->call_entry = NO_ID;
    parser->is_in_body = parser->has_totals = false;
    return true;
}

static bool read_header(struct parser *parser, struct span line, struct span key)
{
    struct span value = span_trim(span_after(line, key.length + 1));
    if (span_is(key, "totals") || span_is(key, "summary")) {
        parser->has_summary = true;
        parser->is_in_body |= span_is(key, "totals");
        parser->has_totals |= span_is(key, "totals") && value.length;
        return true;
    }
    if (parser->is_in_body && !start_dump(parser))
        return false;
    struct dump *dump = parser->dump;
    dump->calls_unknown |= span_is(line, CALLGRIND_UNKNOWN_CALLS);
    parser->is_from_xdebug |= span_is(key, "creator") && span_starts_with(value, "xdebug");
    if (span_is(key, "creator"))
        parser->is_from_valgrind =
            span_starts_with(value, "callgrind-") || span_is(value, "profkit");
    else if (span_is(key, "positions"))
        parser->position_count = count_words(value);
    else if (span_is(key, "part") || span_is(key, "thread"))
        span_to_integer(value, span_is(key, "part") ? &dump->number : &dump->thread);
    if (!span_is(key, "events"))
        return true;
    /* Xdebug 2 does not name its units. */
    if (parser->is_from_xdebug && (span_is(value, "Time") || span_is(value, "Time Memory")))
        value = span_of(span_is(value, "Time") ? "Time_(us)" : "Time_(us) Memory_(bytes)");
    dump->events = pk_part_string(parser->reading->part, value);
    dump->event_count = count_words(value);
    return dump->event_count <= MAX_FILE_METRICS ||
           fail_line(parser, line, "at most the limit of 256 events");
}

static bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool read_line(struct parser *parser, struct span line)
{
    const char first = *line.text;
    bool has_events = parser->dump->event_count;
    if (has_events && (is_digit(first) || first == '+' || first == '-' || first == '*'))
        return read_costs(parser, line);
    if (first == '#' || first == '=' || !span_trim(line).length)
        return true;
    if (parser->call_entry != NO_ID)
        return fail_line(parser, line, "the costs of the calls above");
    struct span rest = line, key = take_while(&rest, is_lower);
    if (span_starts_with(rest, ":"))
        return read_header(parser, line, key);
    if (!has_events) /* a program's own output */
        return true;
    parser->is_in_body = true;
    return span_starts_with(rest, "=") ? read_assignment(parser, line, key)
                                       : fail_line(parser, line, "a line of the callgrind format");
}

bool pk_callgrind_read(const struct reading *reading)
{
    struct parser parser = {
        .reading = reading, .position_count = 1, .called = {NO_ID, NO_ID, NO_ID}};
    if (!start_dump(&parser))
        return false;
    for (struct span line; next_line(reading, &line);)
        if (line.length)
            read_line(&parser, line);
    if (!parser.dump->event_count)
        pk_fail_cut(reading, "the line events:");
    else if (parser.call_entry != NO_ID)
        pk_fail_cut(reading, "the costs of the last calls");
    else if (parser.is_from_valgrind && !parser.has_totals)
        pk_fail_cut(reading, "the line totals:");
    if (parser.is_from_xdebug && !parser.has_summary)
        pk_part_warn(reading->part, "%s has no summary; was the request cut short?",
                     reading->source->name);
    if (parser.has_negatives)
        pk_part_warn(reading->part, "negative costs were read as zero");
    if (!reading->source->failed && reading->part->status == PROFKIT_OK)
        pk_callgrind_deliver(reading, &parser.dumps);

    for (size_t kind = 0; kind < NAME_KINDS; kind++)
        pk_number_map_free(&parser.names[kind]);
    for (size_t i = 0; i < parser.dumps.count; i++) {
        pk_pair_table_free(&parser.dumps.items[i].entries);
        free(parser.dumps.items[i].values.items);
    }
    free(parser.dumps.items);
    return !reading->source->failed;
}
