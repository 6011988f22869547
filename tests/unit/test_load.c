#include "support.h"

#include <zlib.h>

static const char *const binary_files[] = {
    DATA "/pstats/python2.7-profile.pstats",   DATA "/pstats/python3.13-cProfile.pstats",
    DATA "/pstats/python3.15-sampling.pstats", DATA "/pstats/pyinstrument-5.1.pstats",
    DATA "/merged/version1-mixed.dat",         DATA "/merged/version1-pstats.dat",
};

enum {
    FILES = sizeof binary_files / sizeof *binary_files
};

static bool starts_body(struct bytes file, size_t offset)
{
    return offset && offset + 8 <= file.size && !memcmp(file.data + offset, "\x89PROFKIT", 8) &&
           offset + 8 < file.size;
}

Test(load, a_file_cut_anywhere_is_an_error_with_an_offset)
{
    for (size_t i = 0; i < FILES; i++) {
        struct bytes file = read_file(binary_files[i]);
        for (size_t size = 0; size <= file.size; size++) {
            profkit_error error;
            profkit_profile *profile = load_bytes(file.data, size, &error);
            /* Cut just after its pstats dump, a merged file is that dump, with all its figures. */
            if (size == file.size || starts_body(file, size))
                cr_assert_not_null(profile, "%s: %s", binary_files[i], error.message);
            else
                cr_assert(!profile && strstr(error.message, ": offset "), "%s cut at %zu",
                          binary_files[i], size);
            profkit_profile_free(profile);
        }
        free(file.data);
    }
}

Test(load, any_changed_byte_of_a_merged_file_is_noticed)
{
    struct bytes file = read_file(DATA "/merged/version1-pstats.dat");
    for (size_t i = 0; i < file.size; i++) {
        file.data[i] ^= 4;
        cr_assert_null(load_bytes(file.data, file.size, NULL), "byte %zu", i);
        file.data[i] ^= 4;
    }
    free(file.data);
}

/* Makes the checksum of a merged file fit, so that the damage gets past it. */
static void reseal(struct bytes file)
{
    if (memcmp(file.data + file.size - 8, "\x89PROFKIT", 8) != 0)
        return;
    unsigned long checksum = crc32_z(0, (const Bytef *)file.data, file.size - 12);
    for (size_t i = 0; i < 4; i++)
        file.data[file.size - 12 + i] = (char)(checksum >> 8 * i);
}

static void expect_sound(const profkit_profile *profile)
{
    profkit_graph *graph = profkit_graph_new(profile, NULL, NULL);
    const profkit_node *node;
    for (size_t i = 0; graph && (node = profkit_graph_node(graph, i)); i++)
        cr_assert(node->figures.total == PROFKIT_UNKNOWN ||
                  (0 <= node->figures.self && node->figures.self <= node->figures.total &&
                   node->figures.total <= profkit_graph_metric(graph, 0)->total));
    profkit_graph_free(graph);
}

Test(load, a_damaged_file_is_refused_or_gives_a_sound_graph)
{
    uint64_t seed = 11;
    for (size_t round = 0; round < 3000; round++) {
        struct bytes file = read_file(binary_files[round % FILES]);
        file.data[random_below(&seed, (uint32_t)file.size)] = (char)random_below(&seed, 256);
        reseal(file);
        profkit_error error;
        profkit_profile *profile = load_bytes(file.data, file.size, &error);
        if (profile)
            expect_sound(profile);
        else
            cr_assert_neq(error.status, PROFKIT_ERROR_MEMORY, "%s", error.message);
        profkit_profile_free(profile);
        free(file.data);
    }
}

Test(load, a_newer_format_version_says_so)
{
    struct bytes file = read_file(DATA "/merged/version1-mixed.dat");
    file.data[8] = 99;
    reseal(file);
    profkit_error error;
    cr_expect_null(load_bytes(file.data, file.size, &error));
    cr_expect_not_null(strstr(error.message, "version 99 needs a newer profkit"));
    free(file.data);
}
