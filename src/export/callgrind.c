/* The callgrind format, for KCachegrind, with an event for each metric that adds up. */
#include "formats/arcs/callgrind.h"

#include "export/export.h"
#include "formats/metric.h"

struct writer {
    profkit_graph *graph; /* has the nodes and edges of all layers */
    struct text out;
    struct string_table objects, files, names;
    struct text name;
    bool *has_namesake; /* by node */
};

/* "KEY=(1) text" the first time, and "KEY=(1)" later. */
static void write_name(struct writer *writer, const char *key, struct string_table *table,
                       const char *text)
{
    const size_t known = table->strings.count;
    uint32_t id = pk_string_intern(table, text, strlen(text));
    writer->out.failed |= id == NO_ID;
    text_add(&writer->out, key);
    text_add(&writer->out, "=(");
    pk_text_append_fixed(&writer->out, id + INT64_C(1), 0);
    text_add(&writer->out, id == known ? ") " : ")");
    if (id == known)
        pk_text_append_printable(&writer->out, *text ? text : "???");
    text_add(&writer->out, "\n");
}

/* The format knows a function by its file and name, so namesakes in a file get their lines. */
static void write_function(struct writer *writer, uint32_t node, bool is_callee)
{
    const profkit_function *function = node_function(writer->graph, node);
    text_add(text_clear(&writer->name), function->name);
    if (writer->has_namesake[node])
        pk_text_printf(&writer->name, ":%d", function->line);
    write_name(writer, is_callee ? "cob" : "\nob", &writer->objects, function->module);
    write_name(writer, is_callee ? "cfi" : "fl", &writer->files, function->file);
    write_name(writer, is_callee ? "cfn" : "fn", &writer->names, text_string(&writer->name));
}

static bool find_namesakes(struct writer *writer)
{
    const profkit_graph *graph = writer->graph;
    struct pair_table seen = {0};
    uint32_t *firsts = pk_no_ids(graph->nodes.count);
    writer->has_namesake = allocate(graph->nodes.count, sizeof *writer->has_namesake);
    bool ok = firsts && writer->has_namesake;
    for (uint32_t node = 0; ok && node < graph->nodes.count; node++) {
        const struct function *function =
            &graph->profile->functions.items[graph->nodes.items[node].function];
        uint32_t key = pair_intern(&seen, (struct pair){function->name, function->file});
        ok = key != NO_ID;
        if (ok && firsts[key] == NO_ID)
            firsts[key] = node;
        else if (ok && node_function(graph, firsts[key])->line != function->line)
            writer->has_namesake[node] = writer->has_namesake[firsts[key]] = true;
    }
    pk_pair_table_free(&seen);
    free(firsts);
    return ok;
}

static void write_count(struct text *out, const char *before, int64_t count)
{
    text_add(out, before);
    pk_text_append_fixed(out, MAX(count, 0), 0);
}

/* Layers count the same calls, or in a trace some of them. */
static int64_t calls_of(const profkit_graph *graph, const profkit_edge *edge)
{
    int64_t calls = PROFKIT_UNKNOWN;
    for (size_t layer = 0; layer < layer_count(graph); layer++) {
        const profkit_figures *figures = pk_edge_figures_in(graph, layer, edge);
        calls = MAX(calls, figures ? figures->calls : PROFKIT_UNKNOWN);
    }
    return calls;
}

/* Readers take the costs after calls=0 for the caller's own. */
static void write_node(struct writer *writer, uint32_t node)
{
    const profkit_graph *graph = writer->graph;
    const int32_t line = node_function(graph, node)->line;
    write_function(writer, node, false);
    write_count(&writer->out, "", line);
    for (size_t layer = 0; layer < layer_count(graph); layer++) {
        const profkit_figures *figures = profkit_graph_layer_figures(graph, layer, node);
        write_count(&writer->out, " ", figures ? figures->self : 0);
    }
    text_add(&writer->out, "\n");
    for (uint32_t i = graph->outgoing.start[node]; i < graph->outgoing.start[node + 1]; i++) {
        const profkit_edge *edge = &graph->edges.items[i];
        int64_t calls = calls_of(graph, edge);
        write_function(writer, edge->callee, true);
        write_count(&writer->out, "calls=", MAX(calls, 1));
        write_count(&writer->out, " ", node_function(graph, edge->callee)->line);
        write_count(&writer->out, "\n", line);
        for (size_t layer = 0; layer < layer_count(graph); layer++) {
            const profkit_figures *figures = pk_edge_figures_in(graph, layer, edge);
            write_count(&writer->out, " ", figures ? figures->total : 0);
        }
        text_add(&writer->out, "\n");
    }
}

/* Units are spelled as Xdebug spells them: "time_(ns)". */
static void write_header(struct text *out, const profkit_graph *graph)
{
    bool has_calls = true;
    for (size_t i = 0; i < graph->edges.count; i++)
        has_calls &= calls_of(graph, &graph->edges.items[i]) != PROFKIT_UNKNOWN;
    pk_text_printf(out,
                   "# callgrind format\nversion: 1\ncreator: profkit\n%spositions: line\nevents:",
                   has_calls ? "" : CALLGRIND_UNKNOWN_CALLS "\n");
    for (size_t layer = 0; layer < layer_count(graph); layer++) {
        const profkit_metric *metric = layer_of(graph, layer)->metrics.items;
        text_add(out, " ");
        size_t start = out->bytes.count;
        pk_text_append_printable(out, metric->name);
        if (metric->decimals || strcmp(metric->unit, "count") != 0) {
            text_add(out, "_(");
            pk_text_append_step(out, metric->decimals, metric->unit);
            text_add(out, ")");
        }
        for (size_t i = start; i < out->bytes.count; i++)
            if (out->bytes.items[i] == ' ')
                out->bytes.items[i] = '_';
    }
    text_add(out, "\n");
}

static void write_rest(struct text *out, const profkit_graph *graph)
{
    bool has_rest = false;
    for (size_t layer = 0; layer < layer_count(graph); layer++)
        has_rest |= outside_the_focus(layer_of(graph, layer)) > 0;
    text_add(out, has_rest ? "\nob=???\nfl=???\nfn=" OUTSIDE_THE_FOCUS "\n0" : "");
    for (size_t layer = 0; has_rest && layer < layer_count(graph); layer++)
        write_count(out, " ", outside_the_focus(layer_of(graph, layer)));
    text_add(out, has_rest ? "\n" : "");
}

static bool write_file(struct writer *writer, FILE *stream)
{
    const profkit_graph *graph = writer->graph;
    if (!find_namesakes(writer))
        return false;
    write_header(&writer->out, graph);
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        write_node(writer, node);
        text_spill(&writer->out, stream, SPILL_BYTES);
    }
    write_rest(&writer->out, graph);
    text_add(&writer->out, "\ntotals:");
    for (size_t layer = 0; layer < layer_count(graph); layer++)
        write_count(&writer->out, " ", graph_total(layer_of(graph, layer)));
    text_add(&writer->out, "\n");
    text_spill(&writer->out, stream, 0);
    return !writer->out.failed && !writer->name.failed;
}

bool pk_export_callgrind(const profkit_graph *graph, FILE *stream, profkit_error *error)
{
    const profkit_graph *layers[MAX_FILE_METRICS] = {graph};
    size_t count = 1;
    bool ok = true;
    for (size_t i = 1; ok && i < graph->metrics.count && count < MAX_FILE_METRICS; i++) {
        if (graph->metrics.items[i].is_gauge)
            continue;
        layers[count] = profkit_graph_new(graph->profile, graph->metrics.items[i].name, error);
        ok = layers[count++];
    }
    struct writer writer = {.graph = ok ? profkit_graph_overlay(layers, count, error) : NULL};
    ok = writer.graph && (write_file(&writer, stream) || fail_memory(error));
    profkit_graph_free(writer.graph);
    while (--count)
        profkit_graph_free((profkit_graph *)layers[count]);
    text_free(&writer.out);
    text_free(&writer.name);
    pk_string_table_free(&writer.objects);
    pk_string_table_free(&writer.files);
    pk_string_table_free(&writer.names);
    free(writer.has_namesake);
    return ok;
}
