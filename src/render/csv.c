/* A table for spreadsheets: a line per function, or per edge if callers or callees are wanted. */
#include "base/decimal.h"
#include "graph/quantity.h"
#include "render/table.h"

struct csv {
    struct text *out;
    const profkit_graph *graph;
    struct text printable;
};

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe leads it. */
static void write_string(struct csv *csv, const char *raw)
{
    pk_text_append_printable(text_clear(&csv->printable), raw);
    const char *text = text_string(&csv->printable);
    bool quoted = strpbrk(text, "\",;");
    char first = text[strspn(text, " ")];
    text_add(csv->out, quoted ? "\"" : "");
    text_add(csv->out, first && strchr("=+-@", first) ? "'" : "");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        pk_text_append(csv->out, text, (size_t)(quote - text));
        text_add(csv->out, "\"\"");
    }
    text_add(csv->out, text);
    text_add(csv->out, quoted ? "\"," : ",");
}

static void write_number(struct csv *csv, int64_t value, unsigned decimals)
{
    if (value != PROFKIT_UNKNOWN)
        pk_text_append_decimal(csv->out, value, decimals);
    text_add(csv->out, ",");
}

static void write_value(struct csv *csv, const profkit_metric *metric, int64_t value)
{
    write_number(csv, value, metric->decimals);
    if (value != PROFKIT_UNKNOWN && !metric->is_gauge)
        pk_text_append_percent(csv->out, metric, value);
    text_add(csv->out, ",");
}

static void write_function(struct csv *csv, uint32_t node)
{
    const profkit_function *function = node_function(csv->graph, node);
    write_string(csv, function->name);
    write_string(csv, function->file);
    write_number(csv, function->line > 0 ? function->line : PROFKIT_UNKNOWN, 0);
    write_string(csv, function->module);
}

static void end_line(struct csv *csv)
{
    if (!csv->out->failed)
        csv->out->bytes.items[csv->out->bytes.count - 1] = '\n';
}

static void write_headings(struct csv *csv)
{
    text_add(csv->out,
             "calls,primitive_calls,self,self_percent,total,total_percent,unit,estimated,");
    text_add(csv->out, layer_of(csv->graph, 0)->metrics.items->is_gauge ? "min,max," : "");
    struct text heading = {0};
    for (size_t i = 2; i < 2 * layer_count(csv->graph); i++) {
        pk_text_printf(text_clear(&heading), "%s %s",
                       layer_of(csv->graph, i / 2)->metrics.items->name, i % 2 ? "total" : "self");
        write_string(csv, text_string(&heading));
    }
    csv->out->failed |= heading.failed;
    text_free(&heading);
    end_line(csv);
}

static void write_figures(struct csv *csv, const struct row *row)
{
    const profkit_metric *metric = layer_of(csv->graph, 0)->metrics.items;
    const profkit_figures *figures = row->figures;
    write_number(csv, figures->calls, 0);
    write_number(csv, figures->primitive_calls, 0);
    write_value(csv, metric, figures->self);
    write_value(csv, metric, figures->total);
    write_string(csv, metric->unit);
    text_add(csv->out, figures->estimated ? "true," : "false,");
    if (metric->is_gauge) {
        int64_t min, max;
        pk_row_range(csv->graph, 0, row, &min, &max);
        write_number(csv, min, metric->decimals);
        write_number(csv, max, metric->decimals);
    }
    for (size_t layer = 1; layer < layer_count(csv->graph); layer++) {
        unsigned decimals = layer_of(csv->graph, layer)->metrics.items->decimals;
        figures = pk_row_figures(csv->graph, layer, row);
        write_number(csv, figures ? figures->self : PROFKIT_UNKNOWN, decimals);
        write_number(csv, figures ? figures->total : PROFKIT_UNKNOWN, decimals);
    }
    end_line(csv);
}

bool pk_write_csv(struct table *table)
{
    struct csv csv = {.out = &table->out, .graph = table->graph};
    bool of_edges = table->options.callers || table->options.callees;
    /* An edge between two listed functions has two rows, and must not add up twice. */
    bool *written = allocate(table->graph->edges.count, sizeof *written);
    text_add(csv.out, of_edges ? "caller,caller_file,caller_line,caller_module,"
                                 "callee,callee_file,callee_line,callee_module,"
                               : "name,file,line,module,kind,");
    write_headings(&csv);
    for (size_t i = 0; written && i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (!of_edges) {
            write_function(&csv, row->node);
            write_string(&csv, pk_kind_name(node_function(csv.graph, row->node)->kind));
            write_figures(&csv, row);
        } else if (row->edge && !written[row->edge - csv.graph->edges.items]) {
            written[row->edge - csv.graph->edges.items] = true;
            write_function(&csv, row->edge->caller);
            write_function(&csv, row->edge->callee);
            write_figures(&csv, row);
        }
        pk_table_flush(table);
    }
    bool ok = written && !csv.printable.failed;
    free(written);
    text_free(&csv.printable);
    return ok;
}
