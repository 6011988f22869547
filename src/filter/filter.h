/* Rewriting drafts: --exclude, --focus, --hide and --group-by. */
#ifndef FILTER_FILTER_H
#define FILTER_FILTER_H

#include "model/part.h"

#include <profkit/load.h>

enum mark {
    MARK_EXCLUDED = 1 << 0,
    MARK_FOCUSED = 1 << 1,
    MARK_HIDDEN = 1 << 2,
};

/* What the filters make of one function. */
struct verdict {
    uint32_t group; /* the function that stands for it, which is itself without grouping */
    uint32_t node;  /* 1 + its number in the web that is being built, or 0 */
    unsigned marks;
};

/* Serves the parts of one profile. Set `options` and zero the rest. */
struct filter {
    const profkit_filters *options;
    ARRAY(struct verdict) verdicts; /* by function */
};

static inline bool has_filters(const profkit_filters *filters)
{
    return filters->exclude.count || filters->focus.count || filters->hide.count ||
           filters->group_by;
}

static inline bool filters_parts(const profkit_filters *filters)
{
    return has_filters(filters) && !filters->on_sum;
}

bool pk_filters_check(const profkit_filters *filters, profkit_error *error);

/* A failure stays with the part. */
void pk_filter_part(struct filter *filter, profkit_part *part);
/* Frees what it knows of the profile. It can be used again. */
void pk_filter_forget(struct filter *filter);
/* Replaces a profile with its filtered sum. */
bool pk_filter_sum(profkit_profile **profile, const profkit_filters *filters, profkit_error *error);

/* The steps of pk_filter_part. Each is false when memory runs out. */
bool pk_filter_stacks(const struct filter *filter, profkit_part *part, uint32_t outside);
bool pk_cut_arcs(struct filter *filter, struct draft *draft, enum mark mark);
bool pk_hide_arcs(struct filter *filter, struct draft *draft);
bool pk_group_arcs(struct filter *filter, struct draft *draft);

#endif
