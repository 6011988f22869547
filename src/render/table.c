#include "render/table.h"

#include "base/options.h"
#include "graph/names.h"
#include "render/c_locale.h"

#include <fnmatch.h>

static const struct table_format {
    const char *name;
    bool (*write)(struct table *table);
} formats[] = {
    {"text", pk_write_text_table},
    {"csv", pk_write_csv},
    {"json", pk_write_json},
};

enum column {
    BY_SELF,
    BY_TOTAL,
    BY_CALLS,
    BY_PRIMITIVE_CALLS,
    BY_SELF_PER_CALL,
    BY_TOTAL_PER_CALL,
    BY_NAME,
    BY_FILE,
    BY_LINE,
};

static const struct sort_key {
    const char *name;
    enum column column;
} sort_keys[] = {
    {"self", BY_SELF},
    {"total", BY_TOTAL},
    {"calls", BY_CALLS},
    {"primitive-calls", BY_PRIMITIVE_CALLS},
    {"self-per-call", BY_SELF_PER_CALL},
    {"total-per-call", BY_TOTAL_PER_CALL},
    {"name", BY_NAME},
    {"file", BY_FILE},
    {"line", BY_LINE},
    /* The names that pstats has for them. */
    {"tottime", BY_SELF},
    {"time", BY_SELF},
    {"cumtime", BY_TOTAL},
    {"cumulative", BY_TOTAL},
    {"ncalls", BY_CALLS},
    {"pcalls", BY_PRIMITIVE_CALLS},
    {"nfl", BY_NAME},
    {"filename", BY_FILE},
    {"module", BY_FILE},
    {"stdname", BY_FILE},
};

struct sorting {
    const profkit_graph *graph;
    enum column column;
};

const char *pk_kind_name(profkit_kind kind)
{
    static const char *const names[] = {"function", "range", "api", "kernel", "memcpy", "memset"};
    return names[kind];
}

const profkit_figures *pk_row_figures(const profkit_graph *graph, size_t layer,
                                      const struct row *row)
{
    return row->edge ? pk_edge_figures_in(graph, layer, row->edge)
                     : profkit_graph_layer_figures(graph, layer, row->node);
}

void pk_row_range(const profkit_graph *graph, size_t layer, const struct row *row, int64_t *min,
                  int64_t *max)
{
    if (row->edge ||
        !profkit_graph_range(layer_of(graph, layer), node_in(graph, layer, row->node), min, max))
        *min = *max = PROFKIT_UNKNOWN;
}

/* What only other layers have adds nothing to the first one's sum, and has no mean there. */
struct row pk_row(const profkit_graph *graph, uint32_t node, const profkit_edge *edge,
                  enum direction direction)
{
    static const profkit_figures absent[] = {
        {0, 0, PROFKIT_UNKNOWN, PROFKIT_UNKNOWN, PROFKIT_UNKNOWN, false},
        {PROFKIT_UNKNOWN, PROFKIT_UNKNOWN, PROFKIT_UNKNOWN, PROFKIT_UNKNOWN, PROFKIT_UNKNOWN,
         false},
    };
    struct row row = {node, edge, direction, NULL};
    row.figures = pk_row_figures(graph, 0, &row);
    if (!row.figures)
        row.figures = &absent[layer_of(graph, 0)->metrics.items->is_gauge];
    return row;
}

void pk_table_flush(struct table *table)
{
    fwrite(text_string(&table->out), 1, table->out.bytes.count, table->stream);
    text_clear(&table->out);
}

/* Rows are sorted by this, largest first. */
static int64_t sort_value(const struct sorting *sorting, const struct row *row)
{
    switch (sorting->column) {
    case BY_SELF:
        return row->figures->self;
    case BY_TOTAL:
        return row->figures->total;
    case BY_CALLS:
        return row->figures->calls;
    case BY_PRIMITIVE_CALLS:
        return row->figures->primitive_calls;
    case BY_SELF_PER_CALL:
        return self_per_call(row->figures);
    case BY_TOTAL_PER_CALL:
        return total_per_call(row->figures);
    case BY_LINE:
        return -(int64_t)node_function(sorting->graph, row->node)->line;
    default:
        return 0;
    }
}

/* Nodes are numbered by file and line, which settles ties. */
static int compare_rows(const void *left, const void *right, void *context)
{
    const struct sorting *sorting = context;
    const struct row *a = left, *b = right;
    int64_t value_a = sort_value(sorting, a), value_b = sort_value(sorting, b);
    int order = sorting->column == BY_NAME ? strcmp(node_function(sorting->graph, a->node)->name,
                                                    node_function(sorting->graph, b->node)->name)
                                           : COMPARE(value_b, value_a);
    if (!order && sorting->graph->layers.count)
        order = COMPARE(node_figures(sorting->graph, b->node)->self,
                        node_figures(sorting->graph, a->node)->self);
    return order ? order : COMPARE(a->node, b->node);
}

static void sort_rows(const profkit_graph *graph, struct row *rows, size_t count,
                      enum column column)
{
    if (count)
        qsort_r(rows, count, sizeof *rows, compare_rows, &(struct sorting){graph, column});
}

/* The filter is looked for in the name as pstats prints it, and as gprof2dot does. */
static bool passes(const profkit_function *function, const char *filter, const char *pattern,
                   struct text *name)
{
    pk_text_printf(text_clear(name), "%s:%d(%s) %s ", function->file, function->line,
                   function->name, function->module);
    pk_text_append_listed_name(name, function);
    return strstr(text_string(name), filter) || !fnmatch(pattern, text_string(name), FNM_NOESCAPE);
}

static bool find_functions(struct table *table, struct row *found)
{
    const profkit_graph *graph = table->graph;
    const char *filter = table->options.filter;
    struct text pattern = {0}, name = {0};
    if (filter)
        pk_text_printf(&pattern, "*%s*", filter);
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (!filter || passes(node_function(graph, node), filter, text_string(&pattern), &name))
            found[table->matching++] = pk_row(graph, node, NULL, OUTGOING);
    bool ok = !pattern.failed && !name.failed;
    text_free(&pattern);
    text_free(&name);
    return ok;
}

static bool add_edge_rows(struct table *table, uint32_t node, enum direction direction)
{
    const profkit_graph *graph = table->graph;
    const struct adjacency *lists = direction == OUTGOING ? &graph->outgoing : &graph->incoming;
    size_t first = table->rows.count;
    for (uint32_t i = lists->start[node]; i < lists->start[node + 1]; i++) {
        const profkit_edge *edge = &graph->edges.items[lists->links[i]];
        uint32_t other = direction == OUTGOING ? edge->callee : edge->caller;
        if (!array_push(&table->rows, pk_row(graph, other, edge, direction)))
            return false;
    }
    sort_rows(graph, table->rows.items + first, table->rows.count - first, BY_TOTAL);
    return true;
}

static bool choose_rows(struct table *table, enum column column)
{
    const profkit_table_options *options = &table->options;
    struct row *found = allocate(table->graph->nodes.count, sizeof *found);
    if (!found)
        return false;
    bool ok = find_functions(table, found);
    sort_rows(table->graph, found, table->matching, column);
    table->listed = options->top ? MIN(options->top, table->matching) : table->matching;
    for (size_t i = 0; ok && i < table->listed; i++)
        ok = array_push(&table->rows, found[i]) &&
             (!options->callers || add_edge_rows(table, found[i].node, INCOMING)) &&
             (!options->callees || add_edge_rows(table, found[i].node, OUTGOING));
    free(found);
    return ok;
}

bool profkit_render_table(const profkit_graph *graph, const profkit_table_options *options,
                          FILE *stream, profkit_error *error)
{
    struct table table = {.graph = graph, .stream = stream};
    if (!pk_options_copy(&table.options, sizeof table.options, options, error))
        return false;
    const struct table_format *format =
        choose(formats, table.options.format, "table format", error);
    const struct sort_key *key = choose(sort_keys, table.options.sort, "column", error);
    if (!format || !key || !graph)
        return format && key;

    locale_t locale = c_locale_enter();
    bool ok = choose_rows(&table, key->column) && format->write(&table) && !table.out.failed;
    c_locale_leave(locale);
    pk_table_flush(&table);
    free(table.rows.items);
    text_free(&table.out);
    return ok || fail_memory(error);
}
