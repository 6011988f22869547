/* A table for the terminal. The names come last, so their width need not be known. */
#include "base/decimal.h"
#include "graph/names.h"
#include "graph/quantity.h"
#include "render/captions.h"
#include "render/places.h"
#include "render/table.h"

enum column {
    CALLS,
    SELF,
    SELF_PERCENT,
    SELF_PER_CALL,
    TOTAL,
    TOTAL_PERCENT,
    TOTAL_PER_CALL,
    COLUMN_COUNT,
};

static const char *const headings[COLUMN_COUNT] = {"calls", "self",   "self%",   "per call",
                                                   "total", "total%", "per call"};

struct sheet {
    struct table *table;
    struct text cells;           /* row after row, each cell ended by a tab */
    size_t widths[COLUMN_COUNT]; /* 0 for a column of which nothing is known */
    const char **paths;
    struct text place;
};

static size_t count_characters(struct span text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += !is_utf8_continuation(text.text[i]);
    return count;
}

static void add_cell(struct text *cells, const profkit_metric *metric,
                     const profkit_figures *figures, enum column column)
{
    int64_t values[COLUMN_COUNT] = {figures->calls,         figures->self,  figures->self,
                                    self_per_call(figures), figures->total, figures->total,
                                    total_per_call(figures)};
    if (values[column] == PROFKIT_UNKNOWN)
        return;
    if (column >= TOTAL && figures->estimated)
        text_add(cells, "~");
    if (column == CALLS) {
        pk_text_append_decimal(cells, figures->calls, 0);
        if (figures->primitive_calls != PROFKIT_UNKNOWN &&
            figures->primitive_calls != figures->calls) {
            text_add(cells, "/");
            pk_text_append_decimal(cells, figures->primitive_calls, 0);
        }
    } else if (column == SELF_PERCENT || column == TOTAL_PERCENT) {
        pk_text_append_percent(cells, metric, values[column]);
        text_add(cells, "%");
    } else {
        pk_text_append_quantity(cells, metric, values[column]);
    }
}

static void fill_cells(struct sheet *sheet)
{
    const struct table *table = sheet->table;
    struct text *cells = &sheet->cells;
    for (size_t i = 0; i < table->rows.count; i++) {
        for (enum column column = 0; column < COLUMN_COUNT; column++) {
            size_t start = cells->bytes.count;
            add_cell(cells, table->graph->metrics.items, table->rows.items[i].figures, column);
            size_t width = count_characters(span_of(text_string(cells) + start));
            if (width)
                sheet->widths[column] =
                    MAX(MAX(sheet->widths[column], width), strlen(headings[column]));
            text_add(cells, "\t");
        }
    }
}

static void write_cell(const struct sheet *sheet, enum column column, struct span cell)
{
    struct text *out = &sheet->table->out;
    if (!sheet->widths[column])
        return;
    if (!cell.length)
        cell = span_of("-");
    for (size_t width = count_characters(cell); width < sheet->widths[column]; width++)
        pk_text_append(out, " ", 1);
    pk_text_append(out, cell.text, cell.length);
    text_add(out, "  ");
}

static void write_name(struct sheet *sheet, const struct row *row)
{
    struct text *out = &sheet->table->out;
    const profkit_function *function = node_function(sheet->table->graph, row->node);
    if (row->edge)
        text_add(out, row->direction == INCOMING ? "  <- " : "  -> ");
    pk_text_append_printable(out, function->name);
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
    for (enum column column = 0; column < COLUMN_COUNT; column++)
        write_cell(sheet, column, span_of(headings[column]));
    text_add(&table->out, "function\n");

    const char *cell = text_string(&sheet->cells);
    for (size_t i = 0; i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (i && !row->edge && (table->options.callers || table->options.callees))
            text_add(&table->out, "\n");
        for (enum column column = 0; column < COLUMN_COUNT; column++) {
            struct span text = {cell, strcspn(cell, "\t")};
            write_cell(sheet, column, text);
            cell += text.length + 1;
        }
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
    pk_text_printf(&table->out, ", by %s\n", table->options.sort ? table->options.sort : "self");

    fill_cells(&sheet);
    bool ok = sheet.paths && !sheet.cells.failed;
    if (ok && table->rows.count)
        write_rows(&sheet);
    ok = ok && !sheet.place.failed;
    free(sheet.paths);
    text_free(&sheet.cells);
    text_free(&sheet.place);
    return ok;
}
