/* A gauge is stored as its sum over the launches, and shown as their mean. */
#ifndef GRAPH_GAUGE_H
#define GRAPH_GAUGE_H

#include "base/decimal.h"
#include "model/profile.h"

/* A mean gets three more decimals than the values have, where they fit. */
static inline unsigned gauge_decimals(const struct measure *measure)
{
    return measure->total > INT64_MAX / 1000 ? measure->decimals
                                             : MIN(measure->decimals + 3, MAX_DECIMALS);
}

static inline int64_t gauge_value(const struct measure *measure, int64_t stored)
{
    return MIN(stored, measure->total) * power_of_ten(gauge_decimals(measure) - measure->decimals);
}

static inline int64_t gauge_mean(const struct measure *measure, const profkit_figures *figures)
{
    return value_share(gauge_value(measure, figures->self), 1,
                       figures->calls > 0 ? figures->calls : 1);
}

#endif
