/* Several metrics in one graph. Pruning and layout see each node's largest share of any. */
#include "graph/graph.h"

#define WHOLE INT64_C(1000000000)

static int64_t share_in(const profkit_graph *layer, int64_t value)
{
    return graph_total(layer) > 0 ? value_share(WHOLE, value, graph_total(layer)) : 0;
}

static void raise_to(int64_t *largest, int64_t share)
{
    *largest = MAX(*largest, share);
}

/* `ids` has a row for each rank, with its node in each layer. */
static bool add_nodes(profkit_graph *graph, const uint32_t *ids, uint32_t *nodes)
{
    const size_t count = graph->layers.count;
    for (uint32_t rank = 0; rank < graph->rank_count; rank++) {
        const uint32_t *row = &ids[rank * count];
        struct node node = {.public.figures = figures_of_total(0, false),
                            .function = NO_ID,
                            .rank = rank,
                            .entry = NO_ENTRY};
        for (size_t i = 0; i < count; i++) {
            const profkit_graph *layer = layer_of(graph, i);
            if (row[i] == NO_ID)
                continue;
            node.function = layer->nodes.items[row[i]].function;
            node.caller = layer->nodes.items[row[i]].caller;
            node.public.function = *node_function(layer, row[i]);
            raise_to(&node.public.figures.self, share_in(layer, node_figures(layer, row[i])->self));
            raise_to(&node.public.figures.total, share_in(layer, node_weight(layer, row[i])));
            if (layer->nodes.items[row[i]].entry != NO_ENTRY)
                raise_to(&node.entry, share_in(layer, layer->nodes.items[row[i]].entry));
        }
        nodes[rank] = (uint32_t)graph->nodes.count;
        if (node.function != NO_ID &&
            !(array_push(&graph->nodes, node) && pk_graph_add_layer_nodes(graph, row)))
            return false;
    }
    return true;
}

static bool add_edges(profkit_graph *graph, const profkit_graph *layer, const uint32_t *nodes,
                      struct pair_table *known)
{
    for (size_t i = 0; i < layer->edges.count; i++) {
        const profkit_edge *edge = &layer->edges.items[i];
        struct pair ends = {nodes[layer->nodes.items[edge->caller].rank],
                            nodes[layer->nodes.items[edge->callee].rank]};
        uint32_t id = pair_intern(known, ends);
        if (id == NO_ID ||
            (id == graph->edges.count &&
             !array_push(&graph->edges,
                         (profkit_edge){ends.from, ends.to, figures_of_total(0, false), false})))
            return false;
        raise_to(&graph->edges.items[id].figures.total, share_in(layer, edge_weight(layer, edge)));
    }
    return true;
}

static bool fill(profkit_graph *graph)
{
    const size_t count = graph->layers.count, ranks = graph->rank_count;
    uint32_t *ids = pk_no_ids(ranks * count), *nodes = pk_no_ids(ranks);
    for (size_t i = 0; ids && i < count; i++)
        for (uint32_t node = 0; node < layer_of(graph, i)->nodes.count; node++)
            ids[layer_of(graph, i)->nodes.items[node].rank * count + i] = node;
    struct pair_table known = {0};
    bool ok = ids && nodes && add_nodes(graph, ids, nodes);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_edges(graph, layer_of(graph, i), nodes, &known);
    graph->function_count = graph->nodes.count;
    pk_pair_table_free(&known);
    free(ids);
    free(nodes);
    return ok;
}

profkit_graph *profkit_graph_overlay(const profkit_graph *const *layers, size_t count,
                                     profkit_error *error)
{
    bool fits = count;
    for (size_t i = 0; i < count; i++)
        fits &= layers[i]->profile == layers[0]->profile &&
                layers[i]->rank_count == layers[0]->rank_count && !layers[i]->layers.count;
    if (!fits) {
        pk_error_set(error, PROFKIT_ERROR_ARGUMENT, "an overlay takes like graphs of one profile");
        return NULL;
    }
    profkit_graph *graph = calloc(1, sizeof *graph);
    if (!graph)
        return null_memory(error);
    graph->profile = layers[0]->profile;
    graph->rank_count = layers[0]->rank_count;
    bool ok = array_push(&graph->metrics, (profkit_metric){"share", "percent", 7, WHOLE,
                                                           .samples = PROFKIT_UNKNOWN});
    for (size_t i = 0; ok && i < count; i++)
        ok = array_push(&graph->layers, (struct layer){layers[i]});
    if (((ok && fill(graph)) || fail_memory(error)) && pk_graph_link(graph, error))
        return graph;
    profkit_graph_free(graph);
    return NULL;
}

const profkit_figures *profkit_graph_layer_figures(const profkit_graph *graph, size_t layer,
                                                   size_t node)
{
    uint32_t own = layer < layer_count(graph) && node < graph->nodes.count
                       ? node_in(graph, layer, node)
                       : NO_ID;
    return own == NO_ID ? NULL : node_figures(layer_of(graph, layer), own);
}

const profkit_figures *pk_edge_figures_in(const profkit_graph *graph, size_t layer,
                                          const profkit_edge *edge)
{
    if (!graph->layers.count)
        return &edge->figures;
    const profkit_graph *own = layer_of(graph, layer);
    uint32_t caller = node_in(graph, layer, edge->caller),
             callee = node_in(graph, layer, edge->callee);
    if (edge->indirect || caller == NO_ID || callee == NO_ID || !own->edges.count)
        return NULL;
    const profkit_edge *calls = own->edges.items + own->outgoing.start[caller];
    size_t count;
    COUNT_UP_TO(count, calls, own->outgoing.start[caller + 1] - own->outgoing.start[caller], callee,
                callee);
    return count && calls[count - 1].callee == callee ? &calls[count - 1].figures : NULL;
}
