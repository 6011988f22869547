#ifndef GRAPH_TELLING_H
#define GRAPH_TELLING_H

#include "graph/graph.h"

/*
 * Marks in `keep` at most `limit` nodes that tell the most, each with its root. Those that are
 * marked beforehand get the first places. False when memory runs out.
 */
bool pk_pick_most_telling(const profkit_graph *graph, size_t limit, bool *keep);

#endif
