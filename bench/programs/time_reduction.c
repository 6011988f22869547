/*
 * time_reduction INPUT...: what it costs to pass the sum of the inputs up one edge of the tree.
 * Prints the bytes of the message, and the least CPU seconds to encode, decode and merge it.
 */
#include "mpi/annex.h"

#include <profkit/profkit.h>
#include <stdlib.h>
#include <time.h>

enum {
    RUNS = 9
};

static profkit_error error;

static void check(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* Keeps the least time that any step has taken. */
static void lap(double *least, double *start)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    if (least && (*least == 0 || now - *start < *least))
        *least = now - *start;
    *start = now;
}

int main(int argc, char **argv)
{
    profkit_inputs *inputs = profkit_inputs_new(NULL, &error);
    check(inputs);
    for (int i = 1; i < argc; i++)
        check(profkit_inputs_add(inputs, argv[i], &error));
    profkit_profile *profile = profkit_load(inputs, NULL, &error);
    check(profile);

    struct message message = {0};
    double encode = 0, decode = 0, merge = 0, start = 0;
    for (int run = 0; run < RUNS; run++) {
        message.size = 0;
        lap(NULL, &start);
        check(pk_annexed_codec.encode(profile, &message, &error) && !message.failed);
        lap(&encode, &start);
        profkit_profile *sum = pk_annexed_codec.decode(&message, &error);
        lap(&decode, &start);
        check(sum && profkit_profile_merge(sum, profile, &error));
        lap(&merge, &start);
        profkit_profile_free(sum);
    }
    printf("%zu %g %g %g\n", message.size, encode, decode, merge);
    free(message.bytes);
    profkit_profile_free(profile);
    profkit_inputs_free(inputs);
    return EXIT_SUCCESS;
}
