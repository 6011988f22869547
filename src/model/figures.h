/* Arithmetic on figures. Unknown absorbs, and overflow is reported: each is false on it. */
#ifndef MODEL_FIGURES_H
#define MODEL_FIGURES_H

#include "base/error.h"

#include <profkit/profile.h>

#define fail_overflow(error) \
    fail(error, PROFKIT_ERROR_MERGE, "the figures add up to more than 63 bits can hold")

/* Adds without a branch. The result is negative on overflow, so several can be or-ed. */
static inline int64_t value_accumulate(int64_t *sum, int64_t value)
{
    int64_t unknown = (*sum | value) >> 63;
    int64_t result = (int64_t)((uint64_t)*sum + (uint64_t)value);
    *sum = result | unknown;
    return result & ~unknown;
}

static inline bool value_add(int64_t *sum, int64_t value)
{
    return value_accumulate(sum, value) >= 0;
}

static inline bool value_scale(int64_t *value, int64_t factor)
{
    return *value == PROFKIT_UNKNOWN || !__builtin_mul_overflow(*value, factor, value);
}

/* The share `part / whole` of `value`, at most all of it. */
static inline int64_t value_share(int64_t value, int64_t part, int64_t whole)
{
    return part < whole ? (int64_t)(((__int128_t)value * part + whole / 2) / whole) : value;
}

static inline bool figures_add(profkit_figures *sum, const profkit_figures *figures)
{
    sum->estimated |= figures->estimated;
    return (value_accumulate(&sum->self, figures->self) |
            value_accumulate(&sum->total, figures->total) |
            value_accumulate(&sum->calls, figures->calls) |
            value_accumulate(&sum->primitive_calls, figures->primitive_calls) |
            value_accumulate(&sum->samples, figures->samples)) >= 0;
}

static inline bool figures_scale(profkit_figures *figures, int64_t factor)
{
    return value_scale(&figures->self, factor) && value_scale(&figures->total, factor);
}

/* Figures of which only the total is known. */
static inline profkit_figures figures_of_total(int64_t total, bool estimated)
{
    return (profkit_figures){PROFKIT_UNKNOWN, total,           PROFKIT_UNKNOWN,
                             PROFKIT_UNKNOWN, PROFKIT_UNKNOWN, estimated};
}

#endif
