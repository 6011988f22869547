/*
 * What a push and a pop cost together, beside the two reads of the clock in them. Each figure is
 * the best of many short rounds. The goal is at most 30 ns above the reads.
 */
#include <profkit/region.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

enum {
    PAIRS = 20000,
    ROUNDS = 300,
    NAMES = 64,
};

static char names[NAMES][48], buffer[48];
static unsigned char shuffled[PAIRS];

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void read_clock(void)
{
    struct timespec time;
    for (int i = 0; i < 2 * PAIRS; i++)
        clock_gettime(CLOCK_MONOTONIC, &time);
}

static void one_name(void)
{
    for (int i = 0; i < PAIRS; i++) {
        profkit_region_push("solve");
        profkit_region_pop("solve");
    }
}

static void in_turn(void)
{
    for (int i = 0; i < PAIRS; i++) {
        profkit_region_push(names[i % NAMES]);
        profkit_region_pop(names[i % NAMES]);
    }
}

static void at_random(void)
{
    for (int i = 0; i < PAIRS; i++) {
        profkit_region_push(names[shuffled[i]]);
        profkit_region_pop(names[shuffled[i]]);
    }
}

static void in_one_buffer(void)
{
    for (int i = 0; i < PAIRS; i++) {
        memcpy(buffer, names[i % NAMES], sizeof buffer);
        profkit_region_push(buffer);
        profkit_region_pop(buffer);
    }
}

static void at_random_in_one_buffer(void)
{
    for (int i = 0; i < PAIRS; i++) {
        memcpy(buffer, names[shuffled[i]], sizeof buffer);
        profkit_region_push(buffer);
        profkit_region_pop(buffer);
    }
}

static void nested(void)
{
    for (int round = 0; round < PAIRS / 20; round++) {
        for (int i = 0; i < 20; i++)
            profkit_region_push(names[i]);
        for (int i = 20; i--;)
            profkit_region_pop(names[i]);
    }
}

static double best_of(void (*run)(void))
{
    double best = 1e18;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now();
        run();
        double each = (now() - start) / PAIRS;
        best = each < best ? each : best;
    }
    return best;
}

static void *disturb(void *argument)
{
    for (;; pthread_testcancel())
        one_name();
    return argument;
}

static void report(const char *title, void (*run)(void))
{
    double reads = best_of(read_clock), pair = best_of(run);
    printf("%-32s %6.1f ns = two reads (%.1f ns) %+.1f ns\n", title, pair, reads, pair - reads);
}

int main(void)
{
    for (int i = 0; i < NAMES; i++)
        snprintf(names[i], sizeof names[i], "multigrid/smooth level %d", i);
    for (unsigned i = 0, state = 1; i < PAIRS; i++, state = state * 1664525 + 1013904223)
        shuffled[i] = (unsigned char)((state >> 16) % NAMES);

    report("one name", one_name);
    report("64 names in turn", in_turn);
    report("64 names at random", at_random);
    report("64 names copied to one buffer", in_one_buffer);
    report("the same at random", at_random_in_one_buffer);
    report("nested 20 deep", nested);
    pthread_t other;
    if (pthread_create(&other, NULL, disturb, NULL))
        return 1;
    report("one name, on two threads", one_name);
    pthread_cancel(other);
    pthread_join(other, NULL);
}
