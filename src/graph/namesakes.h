/*
 * Some inputs give a function by its name alone, as perf report's call chains do. The view counts
 * such a function as the one of that name in a library, if there is exactly one.
 */
#ifndef GRAPH_NAMESAKES_H
#define GRAPH_NAMESAKES_H

#include "model/order.h"

/*
 * By function: the other one of such a pair, or NO_ID. The caller frees the result, which is NULL
 * when memory runs out.
 */
uint32_t *pk_pair_namesakes(const profkit_profile *profile, const struct order *functions);

/* The function that stands for `function` in the view. */
static inline uint32_t shown_as(const profkit_profile *profile, const uint32_t *twins,
                                uint32_t function)
{
    bool joins = twins[function] != NO_ID && !profile->functions.items[function].module;
    return joins ? twins[function] : function;
}

#endif
