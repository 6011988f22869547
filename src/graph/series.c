/* Costs over the parts: series, trends and outliers. */
#include "base/sort.h"
#include "graph/graph.h"
#include "model/measure.h"
#include "model/order.h"

#include <math.h>
#include <profkit/analysis.h>

enum {
    MOST_BUCKETS = 16, /* a trend is fitted to the means of this many stretches of the run */
    LEAST_PARTS = 3,
};

#define STEADY 0.4        /* Kendall's tau */
#define LEAST_GROWTH 0.05 /* of the line's last value */
#define FAR_OUT 3.5       /* Iglewicz and Hoaglin's modified z-score */
#define MAD_IN_SIGMAS 0.6745
#define LEAST_DEVIATION 0.1 /* of the median */
#define FEW_PARTS 8.0       /* fewer show too little of their own scatter, and must deviate more */

/* By the profile's part: its index among the graph's. To be freed. */
static uint32_t *place_parts(const profkit_graph *graph, profkit_error *error)
{
    if (graph->layers.count || !graph->profile->keeps_series || graph->metrics.items->is_gauge) {
        pk_error_set(error, PROFKIT_ERROR_ARGUMENT,
                     "a series needs one metric that adds up, loaded with its series");
        return NULL;
    }
    struct order order;
    uint32_t *places = pk_order_parts(&order, graph->profile) ? pk_no_ids(order.count) : NULL;
    for (uint32_t rank = 0, count = 0; places && graph->measure && rank < order.count; rank++)
        if (measure_part_total(graph->measure, order.ids[rank]) != PROFKIT_UNKNOWN)
            places[order.ids[rank]] = count++;
    pk_order_free(&order);
    return places ? places : null_memory(error);
}

static uint32_t bearer_of(const profkit_graph *graph, size_t node)
{
    return node < graph->nodes.count ? graph->nodes.items[node].bearer : NO_ID;
}

/* Sums the points into a row of `width` for each of the nodes, or for each node if that is NULL. */
static bool gather(const profkit_graph *graph, const size_t *nodes, size_t count, bool of_total,
                   int64_t *sums, size_t width, profkit_error *error)
{
    uint32_t *places = place_parts(graph, error);
    if (!places)
        return false;
    uint32_t *rows = pk_no_ids(graph->profile->functions.count);
    for (uint32_t row = 0; rows && row < count; row++) {
        uint32_t bearer = bearer_of(graph, nodes ? nodes[row] : row);
        for (size_t i = 0; i < width; i++)
            sums[row * width + i] = bearer == NO_ID ? PROFKIT_UNKNOWN : 0;
        if (bearer != NO_ID)
            rows[bearer] = row;
    }
    for (size_t part = 0; part < graph->profile->parts.count; part++)
        if (places[part] != NO_ID)
            places[part] = (uint32_t)(places[part] * width / graph->parts.count);
    for (size_t i = 0; rows && graph->measure && i < graph->measure->points.count; i++) {
        const struct point *point = &graph->measure->points.items[i];
        if (rows[point->function] != NO_ID)
            sums[rows[point->function] * width + places[point->part]] +=
                of_total ? point->total : point->self;
    }
    /* A node that was asked for twice has its sums in the last of its rows. */
    for (size_t row = 0; rows && nodes && row < count; row++) {
        uint32_t bearer = bearer_of(graph, nodes[row]);
        if (bearer != NO_ID && rows[bearer] != row)
            memcpy(&sums[row * width], &sums[rows[bearer] * width], width * sizeof *sums);
    }
    bool ok = rows || fail_memory(error);
    free(places);
    free(rows);
    return ok;
}

bool profkit_graph_series(const profkit_graph *graph, const size_t *nodes, size_t count,
                          bool of_total, int64_t *values, profkit_error *error)
{
    return gather(graph, nodes, count, of_total, values, graph->parts.count, error);
}

static bool is_less(const void *left, const void *right)
{
    return *(const double *)left < *(const double *)right;
}

/* It sorts the values. */
static double median_of(double *values, size_t count)
{
    sort_in_place(values, count, sizeof *values, is_less);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Theil and Sen's line: the median of the slopes between all pairs. */
static profkit_trend fit(const int64_t *sums, size_t width, size_t parts)
{
    double x[MOST_BUCKETS], y[MOST_BUCKETS], slopes[MOST_BUCKETS * MOST_BUCKETS / 2];
    size_t pairs = 0;
    int rises = 0;
    for (size_t i = 0; i < width; i++) {
        size_t first = (i * parts + width - 1) / width, end = ((i + 1) * parts + width - 1) / width;
        x[i] = (double)(first + end - 1) / 2;
        y[i] = (double)sums[i] / (double)(end - first);
        for (size_t j = 0; j < i; j++) {
            slopes[pairs++] = (y[i] - y[j]) / (x[i] - x[j]);
            rises += COMPARE(y[i], y[j]);
        }
    }
    if (rises < STEADY * (double)pairs)
        return (profkit_trend){0};
    double slope = median_of(slopes, pairs);
    for (size_t i = 0; i < width; i++)
        y[i] -= slope * x[i];
    double first = median_of(y, width), last = first + slope * (double)(parts - 1);
    return (profkit_trend){fmax(first, 0), last, last - first > LEAST_GROWTH * last};
}

bool profkit_graph_trends(const profkit_graph *graph, bool of_total, profkit_trend *trends,
                          profkit_error *error)
{
    const size_t parts = graph->parts.count, width = MIN(parts, MOST_BUCKETS);
    if (parts < LEAST_PARTS)
        return fail(error, PROFKIT_ERROR_INPUT, "a trend needs at least %d parts, not %zu",
                    LEAST_PARTS, parts);
    int64_t *sums = allocate(graph->nodes.count * width, sizeof *sums);
    bool ok = (sums || fail_memory(error)) &&
              gather(graph, NULL, graph->nodes.count, of_total, sums, width, error);
    for (size_t node = 0; ok && node < graph->nodes.count; node++)
        trends[node] = fit(sums + node * width, width, parts);
    free(sums);
    return ok;
}

bool profkit_find_outliers(const int64_t *values, size_t count, bool *outliers,
                           profkit_error *error)
{
    memset(outliers, 0, count * sizeof *outliers);
    if (count < LEAST_PARTS)
        return true;
    double *sorted = allocate(count, sizeof *sorted);
    if (!sorted)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (double)values[i];
    double median = median_of(sorted, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = fabs(sorted[i] - median);
    double limit = fmax(FAR_OUT * median_of(sorted, count) / MAD_IN_SIGMAS,
                        LEAST_DEVIATION * fmax(FEW_PARTS / (double)count, 1) * median);
    for (size_t i = 0; i < count; i++)
        outliers[i] = fabs((double)values[i] - median) > limit;
    free(sorted);
    return true;
}
