/* A table for the terminal. The names come last, so their width need not be known. */
#include "base/decimal.h"
#include "graph/names.h"
#include "graph/quantity.h"
#include "render/captions.h"
#include "render/labels.h"
#include "render/places.h"
#include "render/table.h"
#include "render/templates.h"

enum {
    LONGEST_TEMPLATE = 120,
    LONGEST_HEADING = 40,
};

enum figure {
    CALLS,
    SELF,
    SELF_PERCENT,
    SELF_PER_CALL,
    TOTAL,
    TOTAL_PERCENT,
    TOTAL_PER_CALL,
    LEAST,
    MOST,
    FIGURE_COUNT,
};

struct column {
    size_t layer;
    enum figure figure;
    size_t width; /* 0 if nothing of it is known */
};

struct sheet {
    struct table *table;
    ARRAY(struct column) columns;
    struct text cells; /* the headings and then row after row, each cell ended by a tab */
    const char **paths;
    struct short_names briefs;
    struct text place;
};

static size_t count_characters(struct span text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += !is_utf8_continuation(text.text[i]);
    return count;
}

/* Several metrics get fewer columns each. */
static bool is_shown(const profkit_graph *graph, size_t layer, enum figure figure)
{
    bool is_alone = layer_count(graph) == 1;
    if (figure == CALLS || figure == SELF)
        return figure == SELF || !layer;
    if (layer_of(graph, layer)->metrics.items->is_gauge)
        return is_alone && figure >= LEAST;
    return is_alone || figure == SELF_PERCENT || figure == TOTAL;
}

static void add_heading(struct text *cells, const profkit_graph *graph, const struct column *column)
{
    static const char *const headings[FIGURE_COUNT] = {
        "calls", "self", "self%", "per call", "total", "total%", "per call", "min", "max"};
    const profkit_metric *metric = layer_of(graph, column->layer)->metrics.items;
    if (column->figure == SELF && (layer_count(graph) > 1 || metric->is_gauge))
        pk_text_append_shortened(cells, metric->name, LONGEST_HEADING);
    else
        text_add(cells, headings[column->figure]);
}

static void add_cell(struct text *cells, const profkit_graph *graph, const struct row *row,
                     const struct column *column)
{
    const profkit_metric *metric = layer_of(graph, column->layer)->metrics.items;
    const profkit_figures *figures = pk_row_figures(graph, column->layer, row);
    if (!figures)
        return;
    int64_t values[FIGURE_COUNT] = {figures->calls,         figures->self,  figures->self,
                                    self_per_call(figures), figures->total, figures->total,
                                    total_per_call(figures)};
    pk_row_range(graph, column->layer, row, &values[LEAST], &values[MOST]);
    const enum figure figure = column->figure;
    if (values[figure] == PROFKIT_UNKNOWN)
        return;
    if (figure >= TOTAL && figures->estimated)
        text_add(cells, "~");
    if (figure == CALLS) {
        pk_text_append_decimal(cells, figures->calls, 0);
        if (figures->primitive_calls != PROFKIT_UNKNOWN &&
            figures->primitive_calls != figures->calls) {
            text_add(cells, "/");
            pk_text_append_decimal(cells, figures->primitive_calls, 0);
        }
    } else if (figure == SELF_PERCENT || figure == TOTAL_PERCENT) {
        pk_text_append_percent(cells, metric, values[figure]);
        text_add(cells, "%");
    } else {
        pk_text_append_quantity(cells, metric, values[figure]);
    }
}

static bool fill_cells(struct sheet *sheet)
{
    const struct table *table = sheet->table;
    struct text *cells = &sheet->cells;
    for (size_t layer = 0; layer < layer_count(table->graph); layer++)
        for (enum figure figure = 0; figure < FIGURE_COUNT; figure++)
            if (is_shown(table->graph, layer, figure) &&
                !array_push(&sheet->columns, (struct column){layer, figure, 0}))
                return false;
    for (size_t i = 0; i < sheet->columns.count; i++) {
        add_heading(cells, table->graph, &sheet->columns.items[i]);
        text_add(cells, "\t");
    }
    for (size_t row = 0; row < table->rows.count; row++) {
        for (size_t i = 0; i < sheet->columns.count; i++) {
            struct column *column = &sheet->columns.items[i];
            size_t start = cells->bytes.count;
            add_cell(cells, table->graph, &table->rows.items[row], column);
            size_t width = count_characters(
                span_between(text_string(cells) + start, text_string(cells) + cells->bytes.count));
            column->width = MAX(column->width, width);
            text_add(cells, "\t");
        }
    }
    return !cells->failed;
}

/* Writes one row of cells, and returns the next. The first, of headings, widens the columns. */
static const char *write_cells(struct sheet *sheet, const char *cells)
{
    struct text *out = &sheet->table->out;
    for (size_t i = 0; i < sheet->columns.count; i++) {
        struct column *column = &sheet->columns.items[i];
        struct span cell = {cells, strcspn(cells, "\t")};
        cells += cell.length + 1;
        if (!column->width)
            continue;
        cell = cell.length ? cell : span_of("-");
        size_t width = count_characters(cell);
        for (column->width = MAX(column->width, width); width < column->width; width++)
            pk_text_append(out, " ", 1);
        pk_text_append(out, cell.text, cell.length);
        text_add(out, "  ");
    }
    return cells;
}

static void write_name(struct sheet *sheet, const struct row *row)
{
    struct text *out = &sheet->table->out;
    const profkit_function *function = node_function(sheet->table->graph, row->node);
    if (row->edge)
        text_add(out, row->direction == INCOMING ? "  <- " : "  -> ");
    const char *brief = sheet->briefs.names[row->node];
    pk_text_append_printable(out, brief ? brief : function->name);
    pk_text_append_place(text_clear(&sheet->place), function, sheet->paths[row->node]);
    if (sheet->place.bytes.count && !is_built_in(function)) {
        text_add(out, "  ");
        pk_text_append_printable(out, text_string(&sheet->place));
    }
    text_add(out, "\n");
}

static void write_rows(struct sheet *sheet)
{
    struct table *table = sheet->table;
    text_add(&table->out, "\n");
    const char *cells = write_cells(sheet, text_string(&sheet->cells));
    text_add(&table->out, "function\n");
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (i && !row->edge && (table->options.callers || table->options.callees))
            text_add(&table->out, "\n");
        cells = write_cells(sheet, cells);
        write_name(sheet, row);
        pk_table_flush(table);
    }
}

bool pk_write_text_table(struct table *table)
{
    struct sheet sheet = {.table = table, .paths = pk_shorten_paths(table->graph)};
    pk_caption_total(&table->out, table->graph);
    pk_text_printf(&table->out, "; %zu of ", table->listed);
    pk_text_append_count(&table->out, table->graph->nodes.count, "function");
    pk_text_printf(&table->out, ", by %s\n",
                   table->options.sort                                  ? table->options.sort
                   : layer_of(table->graph, 0)->metrics.items->is_gauge ? "mean"
                                                                        : "self");

    bool ok = pk_shorten_templates(&sheet.briefs, table->graph, LONGEST_TEMPLATE) && sheet.paths &&
              fill_cells(&sheet);
    if (ok && table->rows.count)
        write_rows(&sheet);
    ok = ok && !sheet.place.failed;
    pk_short_names_free(&sheet.briefs);
    free(sheet.columns.items);
    free(sheet.paths);
    text_free(&sheet.cells);
    text_free(&sheet.place);
    return ok;
}
