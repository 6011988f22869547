/* Directed graphs given as an array of pairs: adjacency lists and cycles, in linear time. */
#ifndef BASE_DIGRAPH_H
#define BASE_DIGRAPH_H

#include "base/pair_table.h"

enum direction {
    OUTGOING,
    INCOMING,
};

/*
 * The pairs at node n are links[start[n]] up to links[start[n + 1]], ordered by their other end.
 * So `links` as a whole is the pairs' indexes in sorted order.
 */
struct adjacency {
    uint32_t *start, *links;
};

bool pk_adjacency_build(struct adjacency *adjacency, const struct pair *pairs, size_t pair_count,
                        size_t node_count, enum direction direction);
void pk_adjacency_free(struct adjacency *adjacency);

/*
 * Numbers each node's strongly connected component, so that a pair never leads to a higher
 * number. The caller frees the result, which is NULL when memory runs out.
 */
uint32_t *pk_components(const struct pair *pairs, const struct adjacency *outgoing,
                        size_t node_count);

#endif
