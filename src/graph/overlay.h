/* Building a graph from layers. */
#ifndef GRAPH_OVERLAY_H
#define GRAPH_OVERLAY_H

#include "graph/graph.h"

/* It has no nodes yet. */
profkit_graph *pk_overlay_new(const profkit_graph *const *layers, size_t count,
                              profkit_error *error);
/* Each row has a node's id in every layer, or NO_ID. False when memory runs out. */
bool pk_overlay_fill(profkit_graph *graph, const uint32_t *rows, size_t row_count);

#endif
