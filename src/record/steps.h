/*
 * The parts that are being recorded. The device reports its work long after the launch, so recent
 * steps stay open and recent launches are remembered; both have a bound, and so has memory.
 */
#ifndef RECORD_STEPS_H
#define RECORD_STEPS_H

#include "trace/contexts.h"

enum {
    MOST_OPEN_STEPS = 2048
};

struct launch {
    uint64_t step;
    uint32_t context;
};

struct launches {
    struct pair_table correlations;
    ARRAY(struct launch) list;
};

/* Set the first three, and zero the rest. */
struct steps {
    profkit_part *part;
    const struct pair_table *chains;
    bool are_numbered;

    struct contexts open[MOST_OPEN_STEPS]; /* a ring */
    uint64_t oldest, next;
    struct launches newer, older;
    int64_t kernels;
    profkit_error error; /* the first */
};

/* There must be room. The new one is the current one. */
struct contexts *pk_step_begin(struct steps *steps);
/* Commits the oldest steps until `kept` are left. Parts are named after `name`. */
void pk_steps_commit(struct steps *steps, size_t kept, const char *name);

void pk_step_launch(struct steps *steps, uint32_t correlation, uint32_t context);
void pk_step_add_work(struct steps *steps, uint32_t correlation, struct device_work work);

static inline struct contexts *current_step(struct steps *steps)
{
    return &steps->open[(steps->next - 1) % MOST_OPEN_STEPS];
}

#endif
