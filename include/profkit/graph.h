/* The read-only view of one metric of a profile. */
#ifndef PROFKIT_GRAPH_H
#define PROFKIT_GRAPH_H

#include <profkit/profile.h>

typedef struct profkit_metric {
    const char *name;
    const char *unit;  /* "ns", "bytes", "count", ... */
    unsigned decimals; /* a value v stands for v / 10^decimals units */
    int64_t total;     /* the sum of self values: the one denominator */
    int64_t samples;
} profkit_metric;

typedef struct profkit_node {
    profkit_function function;
    profkit_figures figures; /* self <= total <= the metric's total */
} profkit_node;

typedef struct profkit_edge {
    uint32_t caller, callee; /* node indexes */
    profkit_figures figures;
    bool indirect; /* stands for calls through functions that were pruned */
} profkit_edge;

typedef struct profkit_part_total {
    const char *name;
    int64_t total;
} profkit_part_total;

/* One figure of one function over the parts. A part without the function counts as zero. */
typedef struct profkit_spread {
    int64_t min, max;
    double mean, stddev;
    const char *min_part, *max_part; /* NULL where the figure is zero */
} profkit_spread;

/* A graph borrows from its profile, which must outlive it and not change. */
typedef struct profkit_graph profkit_graph;

/* A NULL `metric` picks the main one. */
PROFKIT_API profkit_graph *profkit_graph_new(const profkit_profile *profile, const char *metric,
                                             profkit_error *error);
PROFKIT_API void profkit_graph_free(profkit_graph *graph);

/* Each returns NULL past the last. Metric 0 is the one in view; parts are in natural order. */
PROFKIT_API const profkit_metric *profkit_graph_metric(const profkit_graph *graph, size_t index);
PROFKIT_API const profkit_node *profkit_graph_node(const profkit_graph *graph, size_t index);
PROFKIT_API const profkit_edge *profkit_graph_edge(const profkit_graph *graph, size_t index);
PROFKIT_API const profkit_part_total *profkit_graph_part(const profkit_graph *graph, size_t index);

/* False if the node's spread is not known. */
PROFKIT_API bool profkit_graph_spread(const profkit_graph *graph, size_t node, profkit_spread *self,
                                      profkit_spread *total);
/* Says how the profile contradicts itself, or is NULL. */
PROFKIT_API const char *profkit_graph_warning(const profkit_graph *graph);

typedef struct profkit_prune_options {
    size_t size;           /* sizeof this struct */
    double node_threshold; /* percent of the total */
    double edge_threshold;
    size_t max_nodes; /* 0 for no limit */
    const char *root; /* keep what the functions that match this pattern call */
    const char *leaf; /* keep what calls the functions that match this pattern */
    bool limit_depth; /* and only within `depth` calls of them */
    unsigned depth;
    const char *const *paths; /* keep the functions under these paths */
    size_t path_count;
} profkit_prune_options;

/* Returns a new, smaller graph, in which every node keeps its heaviest way in. */
PROFKIT_API profkit_graph *profkit_graph_prune(const profkit_graph *graph,
                                               const profkit_prune_options *options,
                                               profkit_error *error);

#endif
