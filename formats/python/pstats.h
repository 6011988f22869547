/* What the pstats reader and writer share with other files. */
#ifndef FORMATS_PYTHON_PSTATS_H
#define FORMATS_PYTHON_PSTATS_H

#include "base/sink.h"
#include "model/order.h"
#include "model/part.h"

/*
 * Samplers write the pstats layout with other meanings. These correct a part's only draft, which
 * was read as if cProfile had written it, and are false when memory runs out.
 */
bool pk_pstats_correct_sampled(profkit_part *part);
bool pk_pstats_correct_pyinstrument(profkit_part *part);

static inline bool is_only_pstats(const profkit_profile *profile)
{
    return !(profile->origins & ORIGIN_OTHER);
}

/* Writes such a profile as one dump. Its order may be NULL if not at hand. False without memory. */
bool pk_pstats_write(struct sink *sink, const profkit_profile *profile,
                     const struct order *functions);

#endif
