#ifndef GRAPH_SUMMARY_H
#define GRAPH_SUMMARY_H

#include "graph/graph.h"

/* Picks the graph's metric, by name or else the main one, and lists its metrics and parts. */
bool pk_graph_summarise(profkit_graph *graph, const char *metric, profkit_error *error);

#endif
