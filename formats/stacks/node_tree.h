/* A call tree whose nodes name their parents by number, in any order. A zeroed one is empty. */
#ifndef FORMATS_STACKS_NODE_TREE_H
#define FORMATS_STACKS_NODE_TREE_H

#include "base/number_map.h"
#include "formats/format.h"

struct tree_node {
    int64_t number, parent; /* a root's parent is unknown */
    uint32_t function;      /* NO_ID for a node that is no frame */
    int64_t self;
    uint32_t frame, depth; /* set by pk_node_tree_place */
};

struct node_tree {
    ARRAY(struct tree_node) nodes;
    struct number_map numbers;
};

/* On failure each sets the source's error. */

/* Call once the nodes have their numbers. */
bool pk_node_tree_index(struct node_tree *tree, struct source *source);
struct tree_node *pk_node_tree_find(struct node_tree *tree, struct source *source, int64_t number);
/* Gives each node its frame in the part. */
bool pk_node_tree_place(struct node_tree *tree, const struct reading *reading);
void pk_node_tree_free(struct node_tree *tree);

#endif
