/* Functions without calls, as in a flat summary, are drawn in a box for each library. */
#ifndef RENDER_GROUPS_H
#define RENDER_GROUPS_H

#include "graph/graph.h"

struct group {
    const char *module;
    int64_t self;          /* of the whole library */
    const uint32_t *nodes; /* heaviest first */
    size_t count;
};

struct groups {
    ARRAY(struct group) list; /* heaviest first */
    uint32_t *nodes;
};

bool pk_is_grouped(const profkit_graph *graph, size_t node);
/* False when memory runs out. Free the groups either way. */
bool pk_find_groups(struct groups *groups, const profkit_graph *graph);
void pk_groups_free(struct groups *groups);

#endif
