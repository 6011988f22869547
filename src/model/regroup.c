/* No sum here can overflow: each is at most its metric's total. */
#include "model/regroup.h"

#include "model/measure.h"

static bool regroup_totals(struct measure *measure, const uint32_t *groups, size_t count)
{
    int64_t *totals = allocate(count, sizeof *totals);
    if (!totals)
        return false;
    for (size_t group = 0; group < count; group++)
        totals[group] = PROFKIT_UNKNOWN;
    for (size_t part = 0; part < measure->part_totals.count; part++)
        if (measure->part_totals.items[part] != PROFKIT_UNKNOWN)
            totals[groups[part]] = MAX(totals[groups[part]], 0) + measure->part_totals.items[part];
    free(measure->part_totals.items);
    measure->part_totals.items = totals;
    measure->part_totals.count = measure->part_totals.capacity = count;
    return true;
}

/* The indexes of the points, sorted by group. To be freed. */
static uint32_t *sort_points(const struct measure *measure, const uint32_t *groups, size_t count)
{
    const struct point *points = measure->points.items;
    size_t *starts = allocate(count + 1, sizeof *starts);
    uint32_t *sorted =
        starts && measure->points.count < NO_ID ? pk_no_ids(measure->points.count) : NULL;
    for (size_t i = 0; sorted && i < measure->points.count; i++)
        starts[groups[points[i].part] + 1]++;
    for (size_t group = 0; sorted && group < count; group++)
        starts[group + 1] += starts[group];
    for (uint32_t i = 0; sorted && i < measure->points.count; i++)
        sorted[starts[groups[points[i].part]]++] = i;
    free(starts);
    return sorted;
}

/* Adds each point to the first of its function and group, and then drops the emptied ones. */
static bool regroup_points(struct measure *measure, const uint32_t *groups, size_t count)
{
    struct point *points = measure->points.items;
    uint32_t *sorted = sort_points(measure, groups, count),
             *firsts = pk_no_ids(measure->functions.count);
    bool ok = sorted && firsts;
    for (size_t i = 0; ok && i < measure->points.count; i++) {
        struct point *point = &points[sorted[i]];
        uint32_t *first = &firsts[point->function];
        point->part = groups[point->part];
        if (*first == NO_ID || points[*first].part != point->part) {
            *first = sorted[i];
            continue;
        }
        points[*first].self += point->self;
        points[*first].total += point->total;
        point->total = 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < measure->points.count; i++)
        if (points[i].total)
            points[kept++] = points[i];
    measure->points.count = kept;
    free(sorted);
    free(firsts);
    return ok;
}

static void spread_again(const profkit_profile *profile, struct measure *measure)
{
    struct function_cost *costs = measure->functions.items;
    for (size_t id = 0; id < measure->functions.count; id++)
        costs[id].self = costs[id].total = (struct spread){0};
    for (size_t i = 0; i < measure->points.count; i++) {
        const struct point *point = &measure->points.items[i];
        spread_observe(profile, &costs[point->function].self, point->part, point->self);
        spread_observe(profile, &costs[point->function].total, point->part, point->total);
    }
}

bool pk_profile_regroup(profkit_profile *profile, const uint32_t *groups,
                        const struct string_table *names)
{
    const size_t count = names->strings.count;
    uint64_t *fingerprints = allocate(count, sizeof *fingerprints);
    bool ok = fingerprints;
    for (size_t part = 0; ok && part < profile->parts.count; part++)
        fingerprints[groups[part]] += profile->parts.items[part].fingerprint;
    profile->parts.count = profile->last_part = 0;
    profile->parts_out_of_order = false;
    for (uint32_t group = 0; ok && group < count; group++)
        ok = pk_profile_add_part(profile, string_text(names, group),
                                 names->strings.items[group].length, fingerprints[group]);
    free(fingerprints);
    for (size_t i = 0; ok && i < profile->measures.count; i++) {
        struct measure *measure = &profile->measures.items[i];
        ok = regroup_totals(measure, groups, count) && regroup_points(measure, groups, count);
        if (ok)
            spread_again(profile, measure);
    }
    return ok;
}
