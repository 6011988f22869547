#include "render/captions.h"

#include "base/decimal.h"
#include "graph/quantity.h"
#include "render/labels.h"

enum {
    LONGEST_TITLE = 120,
    LONGEST_METRIC = 60,
    LONGEST_TIME_FORMAT = 64,
};

static const char *skip_width(const char *at)
{
    return at + MIN(strspn(at, "0123456789"), 2);
}

bool pk_time_format_check(const char *format, profkit_error *error)
{
    size_t conversions = 0;
    bool ok = strlen(format) <= LONGEST_TIME_FORMAT;
    for (const char *at = format; ok && (at = strchr(at, '%')); at++) {
        if (*++at == '%')
            continue;
        at = skip_width(at + strspn(at, "-+ #0"));
        if (*at == '.')
            at = skip_width(at + 1);
        ok = *at && strchr("eEfFgG", *at);
        conversions++;
    }
    return (ok && conversions == 1) ||
           fail(error, PROFKIT_ERROR_ARGUMENT,
                "the time format '%s' must have one conversion like %%.3f, %%e or %%.7g", format);
}

static void add_value(struct text *text, const profkit_metric *metric, int64_t value,
                      const char *time_format)
{
    if (!time_format || strcmp(metric->unit, "ns") != 0) {
        pk_text_append_quantity(text, metric, value);
        return;
    }
    char formatted[256];
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* pk_time_format_check passed it */
    snprintf(formatted, sizeof formatted, time_format,
             (double)value / 1e9 / (double)power_of_ten(metric->decimals));
#pragma GCC diagnostic pop
    pk_text_append_printable(text, formatted);
}

static void add_percent(struct text *text, const profkit_graph *graph, int64_t value,
                        bool estimated)
{
    text_add(text, estimated ? "~" : "");
    pk_text_append_percent(text, graph->metrics.items, value);
    text_add(text, "%");
}

static void add_calls(struct text *text, int64_t calls)
{
    pk_text_append_decimal(text, calls, 0);
    text_add(text, "×");
}

static void add_total(struct text *text, const profkit_graph *graph, const profkit_figures *figures,
                      const profkit_picture_options *options)
{
    bool percent = options->labels & PROFKIT_LABEL_TOTAL_PERCENT;
    bool value = options->labels & PROFKIT_LABEL_TOTAL;
    if (percent)
        add_percent(text, graph, figures->total, figures->estimated);
    if (value) {
        text_add(text, percent ? "  " : figures->estimated ? "~" : "");
        add_value(text, graph->metrics.items, figures->total, options->time_format);
    }
    text_add(text, percent || value ? "\n" : "");
}

static void add_self(struct text *text, const profkit_graph *graph, const profkit_figures *figures,
                     const profkit_picture_options *options)
{
    bool percent = options->labels & PROFKIT_LABEL_SELF_PERCENT;
    bool value = options->labels & PROFKIT_LABEL_SELF;
    if (percent) {
        text_add(text, "(");
        add_percent(text, graph, figures->self, false);
        text_add(text, ")");
    }
    if (value) {
        text_add(text, percent ? "  " : "(");
        add_value(text, graph->metrics.items, figures->self, options->time_format);
        text_add(text, percent ? "" : ")");
    }
    text_add(text, percent || value ? "\n" : "");
}

void pk_caption_node(struct text *text, const profkit_graph *graph, size_t node,
                     const profkit_picture_options *options)
{
    const profkit_figures *figures = node_figures(graph, node);
    if (figures->total != PROFKIT_UNKNOWN)
        add_total(text, graph, figures, options);
    add_self(text, graph, figures, options);
    if (options->show_samples && figures->samples != PROFKIT_UNKNOWN) {
        pk_text_append_count(text, (size_t)figures->samples, "sample");
        text_add(text, "\n");
    }
    if (figures->calls != PROFKIT_UNKNOWN) {
        add_calls(text, figures->calls);
        text_add(text, "\n");
    }
}

void pk_caption_edge(struct text *text, const profkit_graph *graph, const profkit_edge *edge)
{
    if (edge->figures.total != PROFKIT_UNKNOWN) {
        add_percent(text, graph, edge->figures.total, edge->figures.estimated);
        text_add(text, "\n");
    }
    if (edge->figures.calls != PROFKIT_UNKNOWN) {
        add_calls(text, edge->figures.calls);
        text_add(text, "\n");
    }
}

void pk_caption_group(struct text *text, const profkit_graph *graph, const char *module,
                      int64_t self)
{
    pk_text_append_shortened(text, module, LONGEST_METRIC);
    text_add(text, "  (");
    add_percent(text, graph, self, false);
    text_add(text, ")");
}

void pk_caption_total(struct text *text, const profkit_graph *graph)
{
    pk_text_append_shortened(text, graph->metrics.items->name, LONGEST_METRIC);
    text_add(text, ": ");
    pk_text_append_quantity(text, graph->metrics.items, graph_total(graph));
    text_add(text, " in ");
    pk_text_append_count(text, graph->parts.count, "part");
}

static void add_inputs(struct text *text, const profkit_graph *graph, const char *title)
{
    size_t count = graph->parts.count;
    if (title) {
        pk_text_append_shortened(text, title, LONGEST_TITLE);
        text_add(text, "\n");
    }
    pk_caption_total(text, graph);
    if (count && (!title || strcmp(title, graph->parts.items[0].name) != 0)) {
        text_add(text, ", ");
        pk_text_append_shortened(text, graph->parts.items[0].name, LONGEST_TITLE / 3);
    }
    if (count > 1) {
        text_add(text, " to ");
        pk_text_append_shortened(text, graph->parts.items[count - 1].name, LONGEST_TITLE / 3);
    }
    text_add(text, "\n");
}

void pk_caption_legend(struct text *text, const profkit_graph *graph,
                       const profkit_picture_options *options)
{
    int64_t shown = 0;
    bool indirect = false, estimated = false, calls = false, totals = false;
    for (size_t node = 0; node < graph->nodes.count; node++) {
        shown += node_figures(graph, node)->self;
        estimated |= node_figures(graph, node)->estimated;
        totals |= node_figures(graph, node)->total != PROFKIT_UNKNOWN;
        calls |= node_figures(graph, node)->calls != PROFKIT_UNKNOWN;
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        indirect |= graph->edges.items[i].indirect;
        estimated |= graph->edges.items[i].figures.estimated;
    }

    add_inputs(text, graph, options->title);
    pk_text_printf(text, "Shown: %zu of ", graph->nodes.count);
    pk_text_append_count(text, graph->function_count, "function");
    text_add(text, ", whose self cost is ");
    add_percent(text, graph, shown, false);
    pk_text_printf(text, " of the total. Thresholds: nodes %g%%, edges %g%%\n",
                   graph->node_threshold, graph->edge_threshold);
    pk_text_printf(text, "Nodes: %s(self)%s. Bold: the %s%s%s\n", totals ? "total, " : "",
                   calls ? ", calls" : "", graph->edges.count ? "hot path" : "costliest",
                   indirect ? ". Dashes: through functions not shown" : "",
                   estimated ? ". ~ marks an estimate" : "");
}
