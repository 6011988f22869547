#ifndef GRAPH_BRIDGE_H
#define GRAPH_BRIDGE_H

#include "graph/graph.h"

/*
 * The kept nodes, and the edges between them that reach `edge_threshold` percent. No node is
 * stranded: each keeps its heaviest way in, as an indirect edge if that led through dropped nodes.
 */
profkit_graph *pk_graph_bridge(const profkit_graph *graph, const bool *keep, double edge_threshold,
                               profkit_error *error);

#endif
