#include "graph/summary.h"

#include "base/options.h"
#include "model/measure.h"
#include "model/order.h"

static int64_t count_samples(const struct measure *measure)
{
    int64_t samples = measure->stacks.samples_unknown ? PROFKIT_UNKNOWN : 0;
    bool ok = true;
    for (size_t i = 0; i < measure->functions.count; i++)
        ok &= value_add(&samples, measure->functions.items[i].figures.samples);
    for (size_t i = 0; i < measure->stacks.frames.count; i++)
        ok &= value_add(&samples, measure->stacks.frames.items[i].samples);
    return ok ? samples : PROFKIT_UNKNOWN;
}

/* Time is what users come for. Among the rest, the most samples say the most. */
static bool is_more_telling(const profkit_metric *metric, const profkit_metric *other)
{
    bool is_time = !strcmp(metric->unit, "ns"), other_is_time = !strcmp(other->unit, "ns");
    return is_time != other_is_time ? is_time : metric->samples > other->samples;
}

static bool list_metrics(profkit_graph *graph, const struct order *order)
{
    const profkit_profile *profile = graph->profile;
    for (size_t rank = 0; rank < order->count; rank++) {
        const struct measure *measure = &profile->measures.items[order->ids[rank]];
        profkit_metric metric = {profile_string(profile, measure->name),
                                 profile_string(profile, measure->unit), measure->decimals,
                                 measure->total, count_samples(measure)};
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
    const profkit_metric *picked =
        pk_choose(metrics, graph->metrics.count, sizeof *metrics, name, "metric", error);
    if (!picked)
        return false;
    for (size_t i = 1; !name && i < graph->metrics.count; i++)
        if (is_more_telling(&metrics[i], picked))
            picked = &metrics[i];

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
