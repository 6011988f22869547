#include "graph/stack_sums.h"

#include "graph/namesakes.h"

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
            .estimated = weights->incomplete,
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

/* Turns each frame's key from its function into the arc that leads to it. */
static bool key_by_arc(struct pair_table *arcs, const struct pair_table *tree, uint32_t *keys)
{
    for (size_t frame = tree->pairs.count; frame--;) {
        uint32_t parent = tree->pairs.items[frame].from;
        uint32_t caller = parent == NO_ID ? NO_ID : keys[parent];
        keys[frame] = pair_intern(arcs, (struct pair){caller, keys[frame]});
        if (keys[frame] == NO_ID)
            return false;
    }
    return true;
}

bool pk_stack_sums(struct stack_sums *sums, const profkit_profile *profile,
                   const struct measure *measure, const uint32_t *twins, profkit_error *error)
{
    const struct pair_table *tree = &profile->stacks;
    if (!measure->stacks.frames.count)
        return true;
    uint32_t *keys = allocate(tree->pairs.count, sizeof *keys);
    if (!keys)
        return fail_memory(error);
    for (size_t frame = 0; frame < tree->pairs.count; frame++)
        keys[frame] = shown_as(profile, twins, tree->pairs.items[frame].to);
    sums->functions = sum_by_key(tree, &measure->stacks, keys, profile->functions.count, error);
    if (sums->functions && (key_by_arc(&sums->arcs, tree, keys) || fail_memory(error)))
        sums->arc_figures = sum_by_key(tree, &measure->stacks, keys, sums->arcs.pairs.count, error);
    free(keys);
    return sums->arc_figures;
}

void pk_stack_sums_free(struct stack_sums *sums)
{
    free(sums->functions);
    pk_pair_table_free(&sums->arcs);
    free(sums->arc_figures);
}
