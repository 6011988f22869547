/* VTune's gprof-cc report. It has no calls, and measured totals except within cycles. */
#include "formats/arcs/call_table.h"

static bool is_header(struct span line)
{
    return span_starts_with(line, "Index ") && span_find(line, "Time:Self") &&
           span_find(line, "Time:Children");
}

bool pk_axe_recognise(struct source *source)
{
    return pk_has_line(source, is_header);
}

static bool is_padding(struct span line)
{
    return line.length > 8 && !span_trim(line).length;
}

static int64_t total_of(const struct call_row *row)
{
    int64_t total;
    return row->has_times && !__builtin_add_overflow(row->self, row->children, &total)
               ? MAX(total, row->self)
               : PROFKIT_UNKNOWN;
}

static void add_row(struct call_table *table, const struct call_row *row)
{
    profkit_part *part = table->reading->part;
    if (row->is_cycle || span_is(row->name, "<spontaneous>")) {
        table->caller = row->is_primary ? NO_ID : table->caller;
        return;
    }
    uint32_t function = pk_call_row_function(part, &table->functions, row);
    profkit_figures figures = figures_of_total(total_of(row), false);
    figures.self = row->has_times ? row->self : PROFKIT_UNKNOWN;
    if (row->is_primary) {
        figures.total = row->is_in_cycle ? PROFKIT_UNKNOWN : figures.total;
        profkit_part_add_function(part, table->metric, function, &figures);
        table->caller = function;
    } else {
        profkit_part_add_arc(part, table->metric, table->caller, function, &figures);
    }
}

/* A line of blanks ends an entry. An empty line does so only where an editor trimmed those. */
static void read_entries(struct call_table *table)
{
    const bool is_padded = pk_has_line(table->reading->source, is_padding);
    for (struct span line; next_line(table->reading, &line);) {
        struct call_row row;
        if (span_starts_with(line, "Index "))
            return;
        if (!is_primary_row(line) && table->caller == NO_ID)
            continue;
        if (pk_call_row(line, &row))
            add_row(table, &row);
        else if (span_trim(line).length)
            pk_fail_line(table->reading->source, line, "a row of the call graph");
        else if (line.length || !is_padded)
            table->caller = NO_ID;
    }
    pk_fail_cut(table->reading, "the index that ends the report");
}

bool pk_axe_read(const struct reading *reading)
{
    struct call_table table = {reading, pk_call_table_metric(reading->part), .caller = NO_ID};
    struct span line;
    if (pk_skip_to_line(reading->source, is_header, "the header of a gprof-cc report", &line))
        read_entries(&table);
    pk_number_map_free(&table.functions);
    return !reading->source->failed;
}
