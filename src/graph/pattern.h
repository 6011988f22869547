/* What a filter's pattern matches, and the file, module and package that a function is in. */
#ifndef GRAPH_PATTERN_H
#define GRAPH_PATTERN_H

#include "base/text.h"
#include "graph/graph.h"

/* Running out of memory shows in `scratch`. */
bool pk_pattern_matches(const char *pattern, const profkit_function *function,
                        struct text *scratch);
/* By node, to be freed. NULL if the pattern matches none. */
bool *pk_pattern_select(const profkit_graph *graph, const char *pattern, size_t *count,
                        profkit_error *error);

/* The function that stands for its "file", "module" or "package". Its name is in `scratch`. */
profkit_function pk_group_of(const profkit_function *function, const char *grouping,
                             struct text *scratch);

#endif
