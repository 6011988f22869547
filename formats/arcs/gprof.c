/* The text of GNU, BSD and IBM gprof. It measures self times and calls; its totals are guesses. */
#include "formats/arcs/call_table.h"

static bool is_graph_header(struct span line)
{
    return span_starts_with(line, "index ") &&
           (pk_take_words(&line, "index % time self") || pk_take_words(&line, "index %time self") ||
            pk_take_words(&line, "index % self"));
}

static bool is_flat_header(struct span line)
{
    take_while(&line, is_blank);
    return span_starts_with(line, "time ") && pk_take_words(&line, "time seconds seconds calls");
}

static bool is_header(struct span line)
{
    return is_graph_header(line) || is_flat_header(line);
}

bool pk_gprof_recognise(struct source *source)
{
    return pk_has_line(source, is_header);
}

static uint32_t add_function(struct call_table *table, const struct call_row *row)
{
    profkit_part *part = table->reading->part;
    profkit_figures figures = figures_of_total(PROFKIT_UNKNOWN, false);
    figures.self = row->self;
    figures.calls = row->calls;
    figures.primitive_calls = row->is_in_cycle ? PROFKIT_UNKNOWN : row->calls;
    if (!value_add(&figures.calls, row->own_calls))
        pk_part_fail(part, PROFKIT_ERROR_INPUT, PART_TOO_LARGE);
    uint32_t function = pk_call_row_function(part, &table->functions, row);
    profkit_part_add_function(part, table->metric, function, &figures);
    return function;
}

/* "18.18 0.06 0.06 23480 0.00 0.00 name". Other lines are the explanation. */
static void read_flat_row(struct call_table *table, struct span line)
{
    struct call_row row = {.calls = PROFKIT_UNKNOWN};
    struct decimal share, sum, self_per_call, total_per_call;
    if (!pk_take_fraction(&line, &share) || !pk_take_fraction(&line, &sum) ||
        !pk_take_seconds(&line, &row.self) || row.self < 0)
        return;
    struct span rest = line;
    int64_t calls;
    if (span_to_integer(take_word(&rest), &calls) && pk_take_fraction(&rest, &self_per_call) &&
        pk_take_fraction(&rest, &total_per_call)) {
        row.calls = calls;
        line = rest;
    }
    row.name = line;
    pk_call_row_trim(&row);
    add_function(table, &row);
}

static void read_graph_row(struct call_table *table, struct span line)
{
    profkit_part *part = table->reading->part;
    struct call_row row;
    if (!pk_call_row(line, &row) || (!row.is_primary && row.calls == PROFKIT_UNKNOWN)) {
        pk_fail_line(table->reading->source, line, "a row of the call graph");
    } else if (row.is_primary) {
        table->caller = row.is_cycle ? NO_ID : add_function(table, &row);
    } else if (row.index !=
               PROFKIT_UNKNOWN) { /* BSD names mcount and the like, and leaves them out */
        profkit_figures figures = figures_of_total(PROFKIT_UNKNOWN, false);
        figures.calls = row.calls;
        profkit_part_add_arc(part, table->metric, table->caller,
                             pk_call_row_function(part, &table->functions, &row), &figures);
    }
}

static void read_graph(struct call_table *table)
{
    profkit_part_discard(table->reading->part);
    table->metric = pk_call_table_metric(table->reading->part);
    for (struct span line; next_line(table->reading, &line);) {
        if (span_starts_with(line, "\f") || span_starts_with(line, "Index by function name"))
            return;
        if (is_rule(line))
            table->caller = NO_ID;
        else if (is_primary_row(line) || (table->caller != NO_ID && span_trim(line).length))
            read_graph_row(table, line);
    }
    pk_fail_cut(table->reading, "the end of the call graph");
}

/* The flat profile serves only where no call graph follows, and has no totals. */
static void read_tables(struct call_table *table, struct span line)
{
    bool promises_graph = false;
    do {
        if (is_graph_header(line)) {
            read_graph(table);
            return;
        }
        read_flat_row(table, line);
        promises_graph |= span_starts_with(line, "\f");
        promises_graph &= !span_starts_with(line, "Copyright (C)"); /* on a page of its own */
    } while (next_line(table->reading, &line));
    if (promises_graph)
        pk_fail_cut(table->reading, "the call graph");
}

bool pk_gprof_read(const struct reading *reading)
{
    struct call_table table = {reading, profkit_part_metric(reading->part, "time", "ns", 0),
                               .caller = NO_ID};
    struct span line;
    if (pk_skip_to_line(reading->source, is_header, "a table of gprof's", &line))
        read_tables(&table, line);
    pk_number_map_free(&table.functions);
    return !reading->source->failed;
}
