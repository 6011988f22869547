#include "graph/summary.h"

#include "base/options.h"
#include "model/measure.h"
#include "model/order.h"

/* Measured time is what users come for. Among the rest, the most samples say the most. */
static bool is_more_telling(const profkit_profile *profile, const struct measure *measure,
                            const struct measure *other)
{
    bool is_time = !strcmp(profile_string(profile, measure->unit), "ns");
    bool other_is_time = !strcmp(profile_string(profile, other->unit), "ns");
    int64_t samples = measure->samples.count, other_samples = other->samples.count;
    if (is_time && samples == PROFKIT_UNKNOWN)
        samples = INT64_MAX;
    if (other_is_time && other_samples == PROFKIT_UNKNOWN)
        other_samples = INT64_MAX;
    return samples != other_samples ? samples > other_samples : is_time > other_is_time;
}

static size_t main_rank(const profkit_profile *profile, const struct order *order)
{
    const struct measure *measures = profile->measures.items;
    size_t best = 0;
    for (size_t rank = 1; rank < order->count; rank++)
        if (is_more_telling(profile, &measures[order->ids[rank]], &measures[order->ids[best]]))
            best = rank;
    return best;
}

/* "cycles" is short for perf's "cycles:ppp", unless there are other cycles too. */
static const char *full_name(const profkit_graph *graph, const char *name)
{
    const char *found = NULL;
    size_t length = strlen(name), count = 0;
    for (size_t i = 0; i < graph->metrics.count; i++) {
        const char *candidate = graph->metrics.items[i].name;
        if (!strncmp(candidate, name, length) && (!candidate[length] || candidate[length] == ':')) {
            found = candidate;
            count++;
        }
    }
    return count == 1 ? found : name;
}

static bool list_metrics(profkit_graph *graph, const struct order *order)
{
    const profkit_profile *profile = graph->profile;
    for (size_t rank = 0; rank < order->count; rank++) {
        const struct measure *measure = &profile->measures.items[order->ids[rank]];
        profkit_metric metric = {
            profile_string(profile, measure->name), profile_string(profile, measure->unit),
            measure->decimals, measure->total,
            measure->samples.rounded ? PROFKIT_UNKNOWN : measure->samples.count};
        if (!array_push(&graph->metrics, metric))
            return false;
    }
    return order->count ||
           array_push(&graph->metrics, (profkit_metric){"time", "ns", 0, 0, PROFKIT_UNKNOWN});
}

static bool pick_metric(profkit_graph *graph, const struct order *order, const char *name,
                        profkit_error *error)
{
    profkit_metric *metrics = graph->metrics.items;
    const profkit_metric *picked = name ? pk_choose(metrics, graph->metrics.count, sizeof *metrics,
                                                    full_name(graph, name), "metric", error)
                                        : &metrics[main_rank(graph->profile, order)];
    if (!picked)
        return false;

    size_t rank = (size_t)(picked - metrics);
    if (order->count)
        graph->measure = &graph->profile->measures.items[order->ids[rank]];
    profkit_metric first = *picked;
    memmove(metrics + 1, metrics, rank * sizeof *metrics);
    metrics[0] = first;
    return true;
}

static bool list_parts(profkit_graph *graph)
{
    struct order order;
    bool ok = pk_order_parts(&order, graph->profile);
    for (size_t rank = 0; ok && graph->measure && rank < order.count; rank++) {
        profkit_part_total part = {graph->profile->parts.items[order.ids[rank]].name,
                                   measure_part_total(graph->measure, order.ids[rank])};
        ok = part.total == PROFKIT_UNKNOWN || array_push(&graph->parts, part);
    }
    pk_order_free(&order);
    return ok;
}

bool pk_graph_summarise(profkit_graph *graph, const char *metric, profkit_error *error)
{
    struct order order;
    bool ok = ((pk_order_measures(&order, graph->profile) && list_metrics(graph, &order)) ||
               fail_memory(error)) &&
              pick_metric(graph, &order, metric, error) &&
              (list_parts(graph) || fail_memory(error));
    pk_order_free(&order);
    return ok;
}
