/* The strings and functions of a page. Metrics share them, so a selection outlasts a switch. */
#ifndef RENDER_PAGE_CATALOGUE_H
#define RENDER_PAGE_CATALOGUE_H

#include "base/text.h"
#include "graph/graph.h"

struct listing {
    uint32_t name, file, module, label, place; /* string ids */
    int32_t line;
    profkit_kind kind;
};

/* A zeroed one is empty. Running out of memory sets `failed`. */
struct catalogue {
    struct string_table strings;    /* printable */
    struct string_table identities; /* their ids are those of the listings */
    ARRAY(struct listing) listings;
    struct text raw, printable;
    bool failed;
};

uint32_t pk_catalogue_string(struct catalogue *catalogue, const char *raw);
/* By node: its function's id. To be freed; NULL when memory runs out. */
uint32_t *pk_catalogue_functions(struct catalogue *catalogue, const profkit_graph *graph);
/* Adds "strings" and "functions" to the open object. */
void pk_catalogue_write(const struct catalogue *catalogue, struct text *json);
void pk_catalogue_free(struct catalogue *catalogue);

#endif
