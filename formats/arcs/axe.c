/* VTune's gprof-cc report. It has no calls, and measured totals except within cycles. */
#include "formats/arcs/call_table.h"

struct axe {
    const struct reading *reading;
    uint32_t metric;
    uint32_t caller; /* whose callees' rows these are, or NO_ID */
    struct number_map functions;
};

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

static void add_row(struct axe *axe, const struct call_row *row)
{
    profkit_part *part = axe->reading->part;
    if (row->is_cycle || span_is(row->name, "<spontaneous>")) {
        axe->caller = row->is_primary ? NO_ID : axe->caller;
        return;
    }
    uint32_t function = pk_call_row_function(part, &axe->functions, row);
    profkit_figures figures = figures_of_total(total_of(row), false);
    figures.self = row->has_times ? row->self : PROFKIT_UNKNOWN;
    if (row->is_primary) {
        figures.total = row->is_in_cycle ? PROFKIT_UNKNOWN : figures.total;
        profkit_part_add_function(part, axe->metric, function, &figures);
        axe->caller = function;
    } else {
        profkit_part_add_arc(part, axe->metric, axe->caller, function, &figures);
    }
}

/* A line of blanks ends an entry. An empty line does so only where an editor trimmed those. */
static void read_entries(struct axe *axe)
{
    const bool is_padded = pk_has_line(axe->reading->source, is_padding);
    for (struct span line; next_line(axe->reading, &line);) {
        struct call_row row;
        if (span_starts_with(line, "Index "))
            return;
        if (!is_primary_row(line) && axe->caller == NO_ID)
            continue;
        if (pk_call_row(line, &row))
            add_row(axe, &row);
        else if (span_trim(line).length)
            pk_fail_line(axe->reading->source, line, "a row of the call graph");
        else if (line.length || !is_padded)
            axe->caller = NO_ID;
    }
    pk_fail_cut(axe->reading, "the index that ends the report");
}

bool pk_axe_read(const struct reading *reading)
{
    struct axe axe = {reading, pk_call_table_metric(reading->part), .caller = NO_ID};
    struct span line;
    if (pk_skip_to_line(reading->source, is_header, "the header of a gprof-cc report", &line))
        read_entries(&axe);
    pk_number_map_free(&axe.functions);
    return !reading->source->failed;
}
