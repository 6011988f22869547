/* What dot is told about the shape of a graph. It decides most of the time that dot takes. */
#ifndef RENDER_LAYOUT_H
#define RENDER_LAYOUT_H

#include "graph/forest.h"

struct placement {
    uint32_t position; /* in the forest's order, in which nodes are declared */
    uint32_t depth;    /* in the forest */
    uint32_t drop;     /* extra ranks below its parent */
    bool hot;          /* on the hot path */
    uint32_t hot_edge; /* by which the hot path leaves, or NO_ID */
};

struct layout {
    struct forest forest;
    struct placement *nodes;
};

/* False when memory runs out. Free the layout either way. */
bool pk_layout(struct layout *layout, const profkit_graph *graph);
void pk_layout_free(struct layout *layout);

/*
 * Left alone, dot breaks cycles by a depth-first search, which makes recursive programs very tall
 * and slow to lay out. An edge that climbs back up a cycle is written reversed instead.
 */
bool pk_edge_climbs(const struct layout *layout, const profkit_graph *graph,
                    const profkit_edge *edge);

#endif
