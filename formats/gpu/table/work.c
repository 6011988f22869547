/* Rows that are kernels, copies, API calls or ranges, one by one or summed. */
#include "base/scan.h"
#include "formats/gpu/table/table.h"

enum {
    QUOTED_BYTES = 40,
    NO_KIND = PROFKIT_KIND_FUNCTION,
};

static bool is_missing(struct span cell)
{
    return !cell.length || span_is(cell, "None") || span_is(cell, "-");
}

/* In the base unit. `otherwise` is for a missing cell, or unknown if the row needs one. */
static int64_t number_of(struct table *table, enum role role, int64_t otherwise)
{
    struct span cell = cell_of(table, role), suffix;
    if (!has_column(table, role) || (otherwise != PROFKIT_UNKNOWN && is_missing(cell)))
        return MAX(otherwise, 0);
    const struct column *column = &table->columns.items[table->header.columns[role]];
    struct decimal number;
    int64_t value = 0;
    bool ok = pk_quantity(cell, table->decimal_mark, &number, &suffix) && number.digits >= 0;
    struct unit unit = ok && suffix.length ? pk_unit(suffix, thousand_of(table)) : column->unit;
    if (!ok || (suffix.length && strcmp(unit.name, role == ROLE_BYTES ? "bytes" : "ns") != 0) ||
        !pk_decimal_scale(number, unit.factor, &value))
        pk_source_fail(table->source, "line %zu: '%.*s' is no value for %s", table->source->line,
                       (int)MIN(cell.length, QUOTED_BYTES), cell.text,
                       string_text(&table->strings, column->title));
    table->has_rounded_times |= role == ROLE_START && span_find(cell, "E+");
    return value;
}

int64_t pk_table_count(struct table *table)
{
    return has_column(table, ROLE_COUNT) ? number_of(table, ROLE_COUNT, PROFKIT_UNKNOWN) : 1;
}

/* "[CUDA memcpy HtoD]", "[CUDA memset]" and the like. Page faults and markers are in brackets too.
 */
static profkit_kind kind_in_brackets(struct span name)
{
    if (span_find(name, "emcpy"))
        return PROFKIT_KIND_MEMCPY;
    return span_find(name, "emset") ? PROFKIT_KIND_MEMSET : (profkit_kind)NO_KIND;
}

/* rocprof's statistics have one header for kernels, calls and copies. */
static profkit_kind kind_in_statistics(struct span name)
{
    struct span rest = name;
    if (span_starts_with(name, "Copy") || span_starts_with(name, "MEMORY_COPY"))
        return span_has(name, '(') ? PROFKIT_KIND_KERNEL : PROFKIT_KIND_MEMCPY;
    bool is_call = ((take_prefix(&rest, "hip") || take_prefix(&rest, "__hip")) && rest.length &&
                    *rest.text < 'a') ||
                   span_starts_with(name, "hsa_");
    return is_call && !span_has(name, '(') ? PROFKIT_KIND_API : PROFKIT_KIND_KERNEL;
}

static profkit_kind kind_of(struct table *table, struct span name)
{
    const struct dialect *dialect = table->header.dialect;
    struct span type = cell_of(table, ROLE_TYPE);
    if (span_starts_with(type, "MARKER"))
        return PROFKIT_KIND_RANGE;
    if (dialect->is_nvprof && type.length)
        table->last_kind = span_starts_with(type, "API") ? PROFKIT_KIND_API : PROFKIT_KIND_KERNEL;
    if (dialect->kind != PROFKIT_KIND_API && span_starts_with(name, "["))
        return kind_in_brackets(name);
    if (dialect->is_nvprof)
        return has_column(table, ROLE_GRID) && is_missing(cell_of(table, ROLE_GRID))
                   ? PROFKIT_KIND_API
                   : table->last_kind;
    bool is_statistic = dialect->kind == PROFKIT_KIND_KERNEL && has_column(table, ROLE_COUNT) &&
                        !has_column(table, ROLE_MARK);
    return is_statistic ? kind_in_statistics(name) : dialect->kind;
}

static uint32_t function_of(struct table *table, profkit_kind kind, struct span name)
{
    struct span rest = name;
    if (table->header.dialect->is_nvprof && take_suffix(&rest, "]") &&
        take_last_while(&rest, is_digit).length && take_suffix(&rest, " ["))
        name = rest;
    if (kind == PROFKIT_KIND_KERNEL)
        return pk_table_kernel(table, name);
    return pk_trace_function(table->trace.contexts.part, kind, name);
}

void pk_table_add_work(struct table *table)
{
    struct trace *trace = &table->trace;
    struct span name = cell_of(table, ROLE_NAME);
    profkit_kind kind = kind_of(table, name);
    if (!table->suppliers[kind])
        table->suppliers[kind] = table->header.dialect;
    if (kind == (profkit_kind)NO_KIND || table->suppliers[kind] != table->header.dialect)
        return;
    int64_t start = number_of(table, ROLE_START, PROFKIT_UNKNOWN);
    struct device_work work = {
        function_of(table, kind, name),
        has_column(table, ROLE_END)
            ? time_between(start, number_of(table, ROLE_END, PROFKIT_UNKNOWN))
            : number_of(table, ROLE_TIME, PROFKIT_UNKNOWN),
        number_of(table, ROLE_BYTES, 0), pk_table_count(table)};
    uint32_t correlation = (uint32_t)number_of(table, ROLE_CORRELATION, 0);
    if (kind >= PROFKIT_KIND_KERNEL) {
        pk_trace_add_device(trace, 0, correlation, work);
    } else if (has_column(table, ROLE_THREAD)) {
        uint32_t thread =
            pk_trace_thread(trace, (struct pair){0, (uint32_t)number_of(table, ROLE_THREAD, 0)}, 0);
        /* Without the calls, AMD's kernels have the id of the range around their launch. */
        trace_add_span(trace, thread,
                       (struct host_span){start, start + MIN(work.time, INT64_MAX - start),
                                          pk_trace_site(trace, work.function, NO_ID, true),
                                          correlation});
    } else {
        pk_context_add_host(&trace->contexts, pk_context(&trace->contexts, NO_ID, work.function),
                            work.time, work.count);
    }
}
