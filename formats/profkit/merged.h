/* The merged file. profkit-formats(7) gives its layout. */
#ifndef FORMATS_PROFKIT_MERGED_H
#define FORMATS_PROFKIT_MERGED_H

#include "base/source.h"
#include "model/profile.h"
#include "model/stack_tree.h"

#define MERGED_MAGIC "\x89PROFKIT"

enum {
    MERGED_VERSION = 1,
    MERGED_MAGIC_BYTES = sizeof MERGED_MAGIC - 1,
    /* The offset of the body, the CRC-32 of all that precedes it, and the magic again. */
    MERGED_FOOTER_BYTES = 8 + 4 + MERGED_MAGIC_BYTES,
};

enum merged_stack_flags {
    MERGED_HAS_STACKS = 1 << 0,
    MERGED_CALLS_UNKNOWN = 1 << 1,
    MERGED_SAMPLES_UNKNOWN = 1 << 2,
    MERGED_INCOMPLETE = 1 << 3,
};

/* All but MERGED_HAS_STACKS. */
static inline unsigned stack_flags(const struct stack_weights *stacks)
{
    return (stacks->calls_unknown ? MERGED_CALLS_UNKNOWN : 0) |
           (stacks->samples_unknown ? MERGED_SAMPLES_UNKNOWN : 0) |
           (stacks->incomplete ? MERGED_INCOMPLETE : 0);
}

static inline void set_stack_flags(struct stack_weights *stacks, uint64_t flags)
{
    stacks->calls_unknown = flags & MERGED_CALLS_UNKNOWN;
    stacks->samples_unknown = flags & MERGED_SAMPLES_UNKNOWN;
    stacks->incomplete = flags & MERGED_INCOMPLETE;
}

/* `dump`, unless it is NULL, goes in front for pstats to open. */
bool pk_merged_write(const profkit_profile *profile, const profkit_profile *dump, FILE *stream,
                     profkit_error *error);

/* For a loaded source that starts as a merged file and lacks the footer. Always false. */
bool pk_merged_fail_cut(struct source *source);

#endif
