#include "base/decimal.h"
#include "base/digraph.h"
#include "base/natural.h"
#include "support.h"

#include <unistd.h>

Test(decimal, parses_exactly)
{
    static const struct {
        const char *text;
        int64_t digits;
        unsigned decimals;
    } examples[] = {
        {"0", 0, 0},
        {"120", 120, 0},
        {"1.50", 15, 1},
        {"3.0", 3, 0},
        {"-.25", -25, 2},
        {"1e3", 1000, 0},
        {"1e-07", 1, 7},
        {"0.30000000000000004", 3, 1},
        {"0.0000000015", 2, 9},
        {"0.00000000149", 1, 9},
        {"1e-999999", 0, 0},
        {"9223372036854775807", INT64_MAX, 0},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        struct decimal number;
        cr_assert_eq(pk_decimal_parse(span_of(examples[i].text), &number), DECIMAL_OK);
        cr_expect(number.digits == examples[i].digits && number.decimals == examples[i].decimals,
                  "%s", examples[i].text);
    }
}

Test(decimal, refuses_the_rest)
{
    static const char *const malformed[] = {"", ".", "1e", "1,5", "1.2.3", "nan", "0x10", "5 "};
    struct decimal number;
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        cr_expect_eq(pk_decimal_parse(span_of(malformed[i]), &number), DECIMAL_MALFORMED);
    cr_expect_eq(pk_decimal_parse(span_of("9223372036854775808"), &number), DECIMAL_TOO_LARGE);
    cr_expect_eq(pk_decimal_parse(span_of("1e999999"), &number), DECIMAL_TOO_LARGE);
}

Test(natural, orders_numbers_by_value)
{
    static const char *const sorted[] = {
        "r.3.0.25.part", "r.3.0.5.part", "r.10.0.0.part", "step-2",       "step-10",
        "t.-1.part",     "t.0.0.part",   "t.1e-05.part",  "t.0.25.part",  "t.0.5.part",
        "t.02.part",     "t.2.part",     "t.10.0.part",   "t.1e+16.part", "t.all.part",
    };
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t j = 0; j < COUNT_OF(sorted); j++) {
            int order = pk_natural_compare(sorted[i], sorted[j]);
            cr_expect_eq(COMPARE(order, 0), COMPARE(i, j), "%s, %s", sorted[i], sorted[j]);
        }
    }
}

static int compare_names(const void *left, const void *right)
{
    return pk_natural_compare(left, right);
}

Test(natural, is_a_total_order)
{
    static char names[400][8];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t j = 0; j + 1 < sizeof *names; j++)
            names[i][j] = "0012..e-+a_"[random_below(&seed, 12)];
    qsort(names, COUNT_OF(names), sizeof *names, compare_names);
    size_t out_of_order = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t j = i; j < COUNT_OF(names); j++)
            out_of_order += pk_natural_compare(names[i], names[j]) > 0;
    cr_assert_eq(out_of_order, 0);
}

Test(text, spells_out_what_cannot_be_shown)
{
    char shown[64];
    pk_printable_copy(shown, sizeof shown, "é\xe9\x1b[0m\xc0\xaf\xed\xa0\x80\xc2\x9b");
    cr_expect_str_eq(shown, "é\\xe9\\x1b[0m\\xc0\\xaf\\xed\\xa0\\x80\\xc2\\x9b");
    pk_printable_copy(shown, 4, "éé");
    cr_expect_str_eq(shown, "é");
}

enum {
    NODES = 12,
    PAIRS = 18
};

static void close_transitively(bool reaches[NODES][NODES])
{
    for (size_t via = 0; via < NODES; via++)
        for (size_t i = 0; i < NODES; i++)
            for (size_t j = 0; j < NODES; j++)
                reaches[i][j] |= i == j || (reaches[i][via] && reaches[via][j]);
}

Test(digraph, components_are_mutual_reachability)
{
    for (uint64_t round = 0, seed = 1; round < 100; round++) {
        struct pair pairs[PAIRS];
        bool reaches[NODES][NODES] = {0};
        for (size_t i = 0; i < PAIRS; i++) {
            pairs[i].from = random_below(&seed, NODES);
            pairs[i].to = random_below(&seed, NODES);
            reaches[pairs[i].from][pairs[i].to] = true;
        }
        close_transitively(reaches);

        struct adjacency outgoing;
        cr_assert(pk_adjacency_build(&outgoing, pairs, PAIRS, NODES, OUTGOING));
        uint32_t *components = pk_components(pairs, &outgoing, NODES);
        for (size_t i = 0; i < NODES; i++)
            for (size_t j = 0; j < NODES; j++)
                cr_assert_eq(components[i] == components[j], reaches[i][j] && reaches[j][i]);
        free(components);
        pk_adjacency_free(&outgoing);
    }
}

static void expect_content(const char *path, const char *expected)
{
    struct bytes content = read_file(path);
    cr_expect(content.size == strlen(expected) && !memcmp(content.data, expected, content.size));
    free(content.data);
}

Test(output, changes_its_target_only_at_the_commit)
{
    char directory[] = "output-XXXXXX";
    cr_assert(mkdtemp(directory) && !chdir(directory));
    profkit_output *output = profkit_output_open("file", NULL);
    fputs("old", profkit_output_stream(output));
    cr_expect_neq(access("file", F_OK), 0);
    cr_assert(profkit_output_commit(output, NULL));

    output = profkit_output_open("file", NULL);
    fputs("new", profkit_output_stream(output));
    fflush(profkit_output_stream(output));
    expect_content("file", "old");
    profkit_output_discard(output);
    expect_content("file", "old");
    cr_expect(!unlink("file") && !chdir("..") && !rmdir(directory), "something was left behind");
}
