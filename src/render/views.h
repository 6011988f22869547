/* The views of a table: what each needs, which functions it lists, and how it ranks them. */
#ifndef RENDER_VIEWS_H
#define RENDER_VIEWS_H

#include "render/table.h"

struct view {
    const char *name;
    bool (*write)(struct table *table); /* all but JSON */
    /* The rest may be NULL. */
    bool (*prepare)(struct table *table, profkit_error *error);
    double (*score)(const struct table *table, uint32_t node);   /* negative leaves the node out */
    bool (*complete)(struct table *table, profkit_error *error); /* once the rows are chosen */
};

/* A comparison has a view of its own. */
const struct view *pk_choose_view(const profkit_graph *graph, const char *name,
                                  profkit_error *error);

#endif
