/* The names by which users refer to functions. */
#ifndef GRAPH_NAMES_H
#define GRAPH_NAMES_H

#include "base/text.h"
#include "graph/graph.h"

/* cProfile gives built-in functions the file "~". */
static inline bool is_built_in(const profkit_function *function)
{
    return !strcmp(function->file, "~");
}

static inline bool runs_on_device(const profkit_function *function)
{
    return function->kind >= PROFKIT_KIND_KERNEL;
}

/* gprof2dot's name for it: "tide:10:solve" if it has a line, otherwise just the name. */
void pk_text_append_listed_name(struct text *text, const profkit_function *function);
/* The name without Python's wrapping: "list.append" for "<method 'append' of 'list' objects>". */
void pk_text_append_short_name(struct text *text, const profkit_function *function);

/*
 * Marks the nodes whose listed name matches a shell pattern. If there are none, it marks those
 * that match by their bare, short or "module:line:name" name. The result is to be freed.
 */
bool *pk_match_nodes(const profkit_graph *graph, const char *pattern, size_t *count);

#endif
