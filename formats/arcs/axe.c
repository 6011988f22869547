/* VTune's gprof-cc report. It has no calls, and measured totals except within cycles. */
#include "formats/arcs/call_table.h"
#include "formats/stacks/chain.h"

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

/* Returns the function whose callees' rows follow, or NO_ID. */
static uint32_t add_row(profkit_part *part, uint32_t metric, uint32_t caller,
                        const struct call_row *row)
{
    if (row->is_cycle || span_is(row->name, "<spontaneous>"))
        return row->is_primary ? NO_ID : caller;
    uint32_t function = pk_named_function(part, row->name, NO_TEXT, NO_TEXT);
    profkit_figures figures = figures_of_total(total_of(row), false);
    figures.self = row->has_times ? row->self : PROFKIT_UNKNOWN;
    if (!row->is_primary) {
        profkit_part_add_arc(part, metric, caller, function, &figures);
        return caller;
    }
    if (row->is_in_cycle)
        figures.total = PROFKIT_UNKNOWN;
    profkit_part_add_function(part, metric, function, &figures);
    return function;
}

bool pk_axe_read(const struct reading *reading)
{
    uint32_t metric = pk_call_table_metric(reading->part), caller = NO_ID;
    struct span line;
    if (!pk_skip_to_line(reading->source, is_header, "the header of a gprof-cc report", &line))
        return false;
    /* A line of blanks ends an entry. An empty line does so only where an editor trimmed those. */
    bool is_padded = pk_has_line(reading->source, is_padding);
    while (next_line(reading, &line)) {
        struct call_row row;
        if (span_starts_with(line, "Index "))
            return true;
        if (!span_trim(line).length)
            caller = line.length || !is_padded ? NO_ID : caller;
        else if (!is_primary_row(line) && caller == NO_ID)
            continue;
        else if (pk_call_row(line, &row))
            caller = add_row(reading->part, metric, caller, &row);
        else
            pk_fail_line(reading->source, line, "a row of the call graph");
    }
    pk_fail_cut(reading, "the index that ends the report");
    return !reading->source->failed;
}
