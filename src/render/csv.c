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

static void write_value(struct csv *csv, int64_t value)
{
    write_number(csv, value, csv->graph->metrics.items->decimals);
    if (value != PROFKIT_UNKNOWN)
        pk_text_append_percent(csv->out, csv->graph->metrics.items, value);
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

static void write_figures(struct csv *csv, const profkit_figures *figures)
{
    write_number(csv, figures->calls, 0);
    write_number(csv, figures->primitive_calls, 0);
    write_value(csv, figures->self);
    write_value(csv, figures->total);
    write_string(csv, csv->graph->metrics.items->unit);
    text_add(csv->out, figures->estimated ? "true\n" : "false\n");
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
    text_add(csv.out,
             "calls,primitive_calls,self,self_percent,total,total_percent,unit,estimated\n");
    for (size_t i = 0; written && i < table->rows.count; i++) {
        const struct row *row = &table->rows.items[i];
        if (!of_edges) {
            write_function(&csv, row->node);
            write_string(&csv, pk_kind_name(node_function(csv.graph, row->node)->kind));
            write_figures(&csv, row->figures);
        } else if (row->edge && !written[row->edge - csv.graph->edges.items]) {
            written[row->edge - csv.graph->edges.items] = true;
            write_function(&csv, row->edge->caller);
            write_function(&csv, row->edge->callee);
            write_figures(&csv, row->figures);
        }
        pk_table_flush(table);
    }
    bool ok = written && !csv.printable.failed;
    free(written);
    text_free(&csv.printable);
    return ok;
}
