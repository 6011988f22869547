#include "graph/namesakes.h"

struct bearers {
    uint32_t bare, placed; /* 1 + the function without a library, and with one */
    bool several;
};

static bool is_only_a_symbol(const struct function *function)
{
    return !function->file && !function->line && function->kind == PROFKIT_KIND_FUNCTION;
}

uint32_t *pk_pair_namesakes(const profkit_profile *profile, const struct order *functions)
{
    const struct function *all = profile->functions.items;
    uint32_t *twins = pk_no_ids(profile->functions.count);
    struct bearers *names = twins ? allocate(profile->strings.strings.count, sizeof *names) : NULL;
    if (!names) {
        free(twins);
        return NULL;
    }
    for (size_t rank = 0; rank < functions->count; rank++) {
        uint32_t id = functions->ids[rank];
        if (!is_only_a_symbol(&all[id]))
            continue;
        struct bearers *bearers = &names[all[id].name];
        bearers->several |= all[id].module && bearers->placed;
        *(all[id].module ? &bearers->placed : &bearers->bare) = id + 1;
    }
    for (size_t rank = 0; rank < functions->count; rank++) {
        uint32_t id = functions->ids[rank];
        const struct bearers *bearers = &names[all[id].name];
        if (is_only_a_symbol(&all[id]) && !bearers->several)
            twins[id] = (all[id].module ? bearers->bare : bearers->placed) - 1;
    }
    free(names);
    return twins;
}
