#include "support.h"

#include <math.h>

static profkit_profile *profile;
static profkit_part *part;
static profkit_graph *graph;
static profkit_error error;

static void set_up(void)
{
    profile = profkit_profile_new(NULL);
    part = profkit_part_new(profile, NULL);
}

static void tear_down(void)
{
    profkit_graph_free(graph);
    profkit_part_free(part);
    profkit_profile_free(profile);
}

TestSuite(model, .init = set_up, .fini = tear_down);

static void view(const char *metric)
{
    profkit_graph_free(graph);
    graph = profkit_graph_new(profile, metric, &error);
    cr_assert_not_null(graph, "%s", error.message);
}

static bool commit_one(const char *name, const char *stack, int64_t value, unsigned decimals)
{
    add_stack(part, profkit_part_metric(part, "time", "ns", decimals), stack, value);
    return profkit_part_commit(part, name, &error);
}

Test(model, metrics_sit_side_by_side)
{
    add_stack(part, profkit_part_metric(part, "bytes", "bytes", 0), "ac", 1000);
    cr_assert(commit_one("0", "ab", 7, 0));
    cr_assert(commit_one("1", "ab", 3, 0));

    view(NULL);
    cr_expect_str_eq(profkit_graph_metric(graph, 0)->name, "time");
    cr_expect_eq(profkit_graph_metric(graph, 1)->total, 1000);
    cr_expect_eq(figures_of(graph, "a")->total, 10);
    cr_expect_eq(find_node(graph, "c"), SIZE_MAX);
    view("bytes");
    cr_expect_eq(figures_of(graph, "a")->total, 1000);
    cr_expect_null(profkit_graph_part(graph, 1), "the second part has no bytes");
}

Test(model, both_stores_make_one_view)
{
    uint32_t time = profkit_part_metric(part, "time", "ns", 0);
    uint32_t a = named(part, "a"), b = named(part, "b");
    profkit_part_add_function(part, time, a, &(profkit_figures){.self = 1, .total = 4});
    profkit_part_add_function(part, time, b, &(profkit_figures){.self = 3, .total = 3});
    profkit_part_add_arc(part, time, a, b, &(profkit_figures){.self = 3, .total = 3});
    cr_assert(commit_one("both", "ab", 10, 0));

    view(NULL);
    cr_expect_eq(figures_of(graph, "a")->total, 14);
    cr_expect_eq(figures_of(graph, "b")->self, 13);
    cr_expect_eq(profkit_graph_edge(graph, 0)->figures.total, 13);
    cr_expect_null(profkit_graph_edge(graph, 1));
}

Test(model, spread_counts_an_absent_function_as_zero)
{
    cr_assert(commit_one("t.10", "ab", 6, 0) && commit_one("t.2", "ab", 6, 0) &&
              commit_one("t.3", "a", 3, 0));
    view(NULL);
    profkit_spread self, total;
    cr_assert(profkit_graph_spread(graph, find_node(graph, "b"), &self, &total));
    cr_expect(self.min == 0 && self.max == 6 && self.mean == 4 && !self.min_part);
    cr_expect_float_eq(self.stddev, sqrt(8), 1e-12);
    cr_expect_str_eq(self.max_part, "t.2", "a tie goes to the earlier part");
    cr_assert(profkit_graph_spread(graph, find_node(graph, "a"), &self, &total));
    cr_expect(total.min == 3 && total.mean == 5);
    cr_expect_str_eq(total.min_part, "t.3");
}

Test(model, spread_is_exact_for_large_values)
{
    int64_t large = INT64_C(1) << 61;
    cr_assert(commit_one("0", "a", large - 1, 0) && commit_one("1", "a", large + 1, 0));
    view(NULL);
    profkit_spread self, total;
    cr_assert(profkit_graph_spread(graph, 0, &self, &total));
    cr_expect_eq(self.stddev, 1);
}

Test(model, decimals_grow_to_fit)
{
    cr_assert(commit_one("0", "a", 2, 0) && commit_one("1", "a", 125, 2) &&
              commit_one("2", "a", 5, 1));
    view(NULL);
    cr_expect_eq(profkit_graph_metric(graph, 0)->decimals, 2);
    cr_expect_eq(figures_of(graph, "a")->self, 200 + 125 + 50);
    profkit_spread self, total;
    cr_assert(profkit_graph_spread(graph, 0, &self, &total));
    cr_expect(self.min == 50 && self.max == 200);
    cr_expect_float_eq(self.stddev, 75 * sqrt(2.0 / 3), 1e-9);
}

Test(model, overflow_is_an_error)
{
    add_stack(part, profkit_part_metric(part, "time", "ns", 0), "b", 1);
    cr_expect_not(commit_one("within", "a", INT64_MAX, 0));
    cr_expect_eq(error.status, PROFKIT_ERROR_INPUT);
    cr_expect(commit_one("0", "a", INT64_MAX, 0), "the bad part added nothing");
    cr_expect_not(commit_one("1", "b", 1, 0));
    cr_expect_eq(error.status, PROFKIT_ERROR_MERGE);
}

Test(model, a_metric_has_one_unit)
{
    cr_assert(commit_one("0", "a", 1, 0));
    add_stack(part, profkit_part_metric(part, "time", "cycles", 0), "a", 1);
    cr_expect_not(profkit_part_commit(part, "1", &error));
    cr_expect_eq(error.status, PROFKIT_ERROR_MERGE);
}

Test(model, a_wrong_id_fails_the_commit)
{
    profkit_part_add_function(part, 5, 9, &(profkit_figures){0});
    cr_expect_not(commit_one("0", "a", 1, 0));
    cr_expect_eq(error.status, PROFKIT_ERROR_ARGUMENT);
    view(NULL);
    cr_expect_null(profkit_graph_node(graph, 0));
}

enum {
    PARTS = 12,
    GROUPS = 3
};

/* The same content for the same number. Small values make many ties in the spread. */
static void add_numbered_part(profkit_profile *into, uint64_t number)
{
    profkit_part *builder = profkit_part_new(into, NULL);
    uint64_t seed = number;
    add_random_stacks(builder, &seed, 6, 5);
    uint32_t time = profkit_part_metric(builder, "time", "ns", number % 3);
    for (uint64_t i = 0; i < number % 4; i++) {
        uint32_t function = named(builder, (char[]){(char)('a' + random_below(&seed, 8)), 0});
        profkit_figures figures = {.self = random_below(&seed, 3), .total = 3, .calls = 1};
        profkit_part_add_function(builder, time, function, &figures);
        profkit_part_add_arc(builder, time, named(builder, "a"), function, &figures);
    }
    char name[16];
    snprintf(name, sizeof name, "t.%u", (unsigned)number % 10);
    cr_assert(profkit_part_commit(builder, name, NULL));
    profkit_part_free(builder);
}

/* Shuffles the parts into groups, and passes each group through the merged format. */
static profkit_profile *merge_at_random(uint64_t *seed)
{
    uint64_t order[PARTS] = {0};
    for (uint32_t i = 0; i < PARTS; i++) {
        uint32_t place = random_below(seed, i + 1);
        order[i] = order[place];
        order[place] = i;
    }
    profkit_profile *groups[GROUPS], *whole = profkit_profile_new(NULL);
    for (size_t i = 0; i < GROUPS; i++)
        groups[i] = profkit_profile_new(NULL);
    for (size_t i = 0; i < PARTS; i++)
        add_numbered_part(groups[random_below(seed, GROUPS)], order[i]);
    for (size_t i = 0; i < GROUPS; i++) {
        struct bytes stored = merged_bytes(groups[i]);
        profkit_profile *loaded = load_bytes(stored.data, stored.size, &error);
        cr_assert(loaded && profkit_profile_merge(whole, loaded, &error), "%s", error.message);
        profkit_profile_free(loaded);
        profkit_profile_free(groups[i]);
        free(stored.data);
    }
    return whole;
}

Test(model, any_order_and_grouping_gives_the_same_bytes)
{
    for (uint64_t number = 0; number < PARTS; number++)
        add_numbered_part(profile, number);
    struct bytes expected = merged_bytes(profile);
    for (uint64_t round = 0, seed = 7; round < 100; round++) {
        profkit_profile *whole = merge_at_random(&seed);
        struct bytes actual = merged_bytes(whole);
        cr_assert(actual.size == expected.size && !memcmp(actual.data, expected.data, actual.size));
        free(actual.data);
        profkit_profile_free(whole);
    }
    free(expected.data);
}
