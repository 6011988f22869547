#include "render/dot.h"

#include "render/captions.h"
#include "render/labels.h"
#include "render/layout.h"

#include <math.h>

enum {
    LONGEST_TOOLTIP = 1000,
    /* Past this many nodes, a cap on dot's effort saves more than the longer edges cost. */
    LARGE_GRAPH = 500,
};

struct drawing {
    struct text *dot;
    const profkit_graph *graph;
    const profkit_picture_options *options;
    const struct colormap *colormap;
    struct layout layout;
    struct string_table labels;
    int64_t full_heat; /* the value that gets the hottest colour */
    struct text words;
};

/* Writes the printable `words` as an attribute. Graphviz reads entities even in plain strings. */
static void write_words(struct drawing *drawing, const char *attribute, const char *line_end)
{
    struct text *dot = drawing->dot;
    text_add(dot, attribute);
    text_add(dot, "=\"");
    for (const char *at = text_string(&drawing->words); *at; at++) {
        size_t plain = strcspn(at, "\"\\&\n");
        pk_text_append(dot, at, plain);
        at += plain;
        if (!*at)
            break;
        if (*at == '\n')
            text_add(dot, at[1] || strcmp(line_end, "\\n") ? line_end : "");
        else
            text_add(dot, *at == '"' ? "\\\"" : *at == '&' ? "&amp;" : "\\\\");
    }
    text_add(dot, "\"");
}

static double share_of(int64_t value, int64_t whole)
{
    return whole > 0 ? (double)value / (double)whole : 0;
}

/* Few sizes, as each is a font for Graphviz to load. */
static int font_size(double share)
{
    return share >= 0.3 ? 18 : share >= 0.05 ? 14 : 10;
}

static void write_header(struct drawing *drawing)
{
    struct text *dot = drawing->dot;
    pk_caption_legend(text_clear(&drawing->words), drawing->graph, drawing->options);
    text_add(dot, "digraph profile {\n  graph [");
    write_words(drawing, "label", "\\l");
    text_add(dot, ", labelloc=t, labeljust=l, fontname=Arial, fontsize=14, tooltip=\" \"");
    text_add(dot, ", pad=0.2, ranksep=0.25, nodesep=0.15");
    text_add(dot, drawing->graph->nodes.count > LARGE_GRAPH ? ", nslimit=5];\n" : "];\n");
    text_add(dot, "  node [shape=box, style=filled, fontname=Arial, width=0, height=0];\n");
    text_add(dot, "  edge [fontname=Arial, fontsize=10, fontcolor=\"#404040\"];\n");
}

/* Graphviz expands a tooltip's escapes and entities twice, so what starts one is replaced. */
static void write_tooltip(struct drawing *drawing, const profkit_function *function)
{
    struct text *words = text_clear(&drawing->words);
    pk_text_append_shortened(words, function->name, LONGEST_TOOLTIP);
    if (*function->file) {
        text_add(words, "  ");
        pk_text_append_shortened(words, function->file, LONGEST_TOOLTIP);
    }
    for (size_t i = 0; i < words->bytes.count; i++) {
        char *at = &words->bytes.items[i];
        if (*at == '\\')
            *at = '/';
        else if (*at == ';')
            *at = ',';
    }
    write_words(drawing, ", tooltip", "");
}

static void write_node(struct drawing *drawing, uint32_t node)
{
    const profkit_graph *graph = drawing->graph;
    const profkit_picture_options *options = drawing->options;
    int64_t value =
        options->color_by_self ? node_figures(graph, node)->self : node_weight(graph, node);
    double share = share_of(value, drawing->full_heat);
    struct shade shade = pk_shade(drawing->colormap, share, options->skew);
    bool hot = drawing->layout.nodes[node].hot;

    text_add(text_clear(&drawing->words), string_text(&drawing->labels, node));
    pk_caption_node(&drawing->words, graph, node, options);
    pk_text_printf(drawing->dot, "  n%u [", drawing->layout.nodes[node].position);
    write_words(drawing, "label", "\\n");
    write_tooltip(drawing, node_function(graph, node));
    pk_text_printf(drawing->dot, ", fillcolor=\"#%06x\", color=\"#%06x\", fontsize=%d", shade.fill,
                   hot ? 0 : shade.line, font_size(share));
    text_add(drawing->dot, shade.text ? ", fontcolor=white" : "");
    text_add(drawing->dot, hot ? ", penwidth=3];\n" : "];\n");
}

static void write_edge(struct drawing *drawing, uint32_t index)
{
    const profkit_graph *graph = drawing->graph;
    const struct layout *layout = &drawing->layout;
    const profkit_edge *edge = &graph->edges.items[index];
    double share = share_of(edge_weight(graph, edge), graph_total(graph));
    bool hot = layout->nodes[edge->caller].hot_edge == index;
    bool in_forest = layout->forest.way_in[edge->callee] == index;
    bool climbs = pk_edge_climbs(layout, graph, edge);

    uint32_t caller = layout->nodes[edge->caller].position;
    uint32_t callee = layout->nodes[edge->callee].position;
    pk_text_printf(drawing->dot, "  n%u -> n%u [", climbs ? callee : caller,
                   climbs ? caller : callee);
    pk_caption_edge(text_clear(&drawing->words), graph, edge);
    write_words(drawing, "label", "\\n");

    /* Heavier edges are drawn shorter and straighter. */
    long weight = hot ? 40 : 1 + (in_forest ? 3 : 0) + lround(10 * share);
    long tenths = lround(6 + 50 * sqrt(share)) + (hot ? 15 : 0);
    pk_text_printf(drawing->dot, ", color=\"#%06x\", penwidth=%ld.%ld, arrowsize=0.6, weight=%ld",
                   hot ? 0 : pk_shade(drawing->colormap, share, drawing->options->skew).line,
                   tenths / 10, tenths % 10, weight);
    text_add(drawing->dot, climbs ? ", dir=back" : "");
    text_add(drawing->dot, edge->indirect ? ", style=dashed];\n" : "];\n");
}

static int64_t find_full_heat(const profkit_graph *graph, bool by_self)
{
    int64_t most = by_self ? 0 : graph_total(graph);
    for (size_t node = 0; node < graph->nodes.count; node++)
        most = MAX(most, node_figures(graph, node)->self);
    return most;
}

bool pk_write_dot(struct text *dot, const profkit_graph *graph,
                  const profkit_picture_options *options, const struct colormap *colormap)
{
    struct drawing drawing = {dot, graph, options, colormap,
                              .full_heat = find_full_heat(graph, options->color_by_self)};
    bool ok = pk_layout(&drawing.layout, graph) && pk_make_labels(&drawing.labels, graph, options);
    if (ok) {
        const uint32_t *order = drawing.layout.forest.order, *start = graph->outgoing.start;
        write_header(&drawing);
        for (size_t i = 0; i < graph->nodes.count; i++)
            write_node(&drawing, order[i]);
        for (size_t i = 0; i < graph->nodes.count; i++)
            for (uint32_t edge = start[order[i]]; edge < start[order[i] + 1]; edge++)
                write_edge(&drawing, edge);
        text_add(dot, "}\n");
    }
    ok = ok && !dot->failed && !drawing.words.failed;
    pk_layout_free(&drawing.layout);
    pk_string_table_free(&drawing.labels);
    text_free(&drawing.words);
    return ok;
}
