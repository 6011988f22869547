#ifndef MODEL_REGROUP_H
#define MODEL_REGROUP_H

#include "model/profile.h"

/*
 * Replaces the parts of a profile that keeps series with `names`, part i going to groups[i].
 * False when memory runs out, after which the profile is good only to be freed.
 */
bool pk_profile_regroup(profkit_profile *profile, const uint32_t *groups,
                        const struct string_table *names);

#endif
