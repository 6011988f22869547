#include "graph/stack_sums.h"

/* Sums the frames by their keys into a new array. */
static profkit_figures *sum_by_key(const struct pair_table *tree,
                                   const struct stack_weights *weights, const uint32_t *keys,
                                   size_t key_count, profkit_error *error)
{
    profkit_figures *sums = allocate(key_count, sizeof *sums);
    int64_t *totals = allocate(key_count, sizeof *totals);
    bool ok = (sums && totals && pk_stack_tree_totals(tree, weights, keys, key_count, totals)) ||
              fail_memory(error);
    for (size_t key = 0; ok && key < key_count; key++)
        sums[key] = (profkit_figures){
            .total = totals[key],
            .calls = weights->calls_unknown ? PROFKIT_UNKNOWN : 0,
            .primitive_calls = PROFKIT_UNKNOWN,
            .samples = weights->samples_unknown ? PROFKIT_UNKNOWN : 0,
        };
    for (size_t frame = 0; ok && frame < weights->frames.count; frame++) {
        const struct stack_weight *weight = &weights->frames.items[frame];
        profkit_figures *sum = &sums[keys[frame]];
        sum->self += weight->value;
        ok = (value_add(&sum->calls, weight->calls) && value_add(&sum->samples, weight->samples)) ||
             fail_overflow(error);
    }
    free(totals);
    if (ok)
        return sums;
    free(sums);
    return NULL;
}

static bool key_by_arc(struct pair_table *arcs, const struct pair_table *tree, uint32_t *keys)
{
    for (size_t i = 0; i < tree->pairs.count; i++) {
        struct pair frame = tree->pairs.items[i];
        uint32_t caller = frame.from == NO_ID ? NO_ID : tree->pairs.items[frame.from].to;
        keys[i] = pair_intern(arcs, (struct pair){caller, frame.to});
        if (keys[i] == NO_ID)
            return false;
    }
    return true;
}

bool pk_stack_sums(struct stack_sums *sums, const profkit_profile *profile,
                   const struct measure *measure, profkit_error *error)
{
    const struct pair_table *tree = &profile->stacks;
    if (!measure->stacks.frames.count)
        return true;
    uint32_t *keys = allocate(tree->pairs.count, sizeof *keys);
    if (!keys || !key_by_arc(&sums->arcs, tree, keys)) {
        free(keys);
        return fail_memory(error);
    }
    sums->arc_figures = sum_by_key(tree, &measure->stacks, keys, sums->arcs.pairs.count, error);
    for (size_t frame = 0; frame < tree->pairs.count; frame++)
        keys[frame] = tree->pairs.items[frame].to;
    if (sums->arc_figures)
        sums->functions = sum_by_key(tree, &measure->stacks, keys, profile->functions.count, error);
    free(keys);
    return sums->functions;
}

void pk_stack_sums_free(struct stack_sums *sums)
{
    free(sums->functions);
    pk_pair_table_free(&sums->arcs);
    free(sums->arc_figures);
}
