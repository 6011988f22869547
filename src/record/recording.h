/* What the recorder's files share. One lock guards it, for far less time than a launch takes. */
#ifndef RECORD_RECORDING_H
#define RECORD_RECORDING_H

#include "record/destination.h"
#include "record/host_stacks.h"
#include "record/recorder.h"
#include "record/steps.h"
#include "trace/lane.h"

#include <stdatomic.h>
#include <time.h>

/* A span's tag is the domain that pushed it, or one of these. */
#define TAG_CALL INT64_C(-1)
#define FIRST_RANGE_ID (INT64_C(1) << 32)

struct thread {
    struct lane lane;
    struct thread *next;
    bool is_in_use;
    size_t ignored_pushes;
};

struct recording {
    atomic_bool is_off;
    void (*flush)(void); /* NULL until CUDA is in use */

    profkit_profile *profile;
    struct destination destination;
    struct steps *steps;
    struct host_stacks stacks;
    struct thread *threads;
    const char *split_at;
    bool has_split;
};

extern struct recording pk_recording;

void pk_recording_lock(void);
void pk_recording_unlock(void);
/* Both take the lock, unless they are false or NULL. */
bool pk_recording_enter(void);
struct thread *pk_recording_enter_thread(void);

/* These need the lock. */
uint32_t pk_recorded_function(profkit_kind kind, const char *name);
/* Closes the innermost span with the tag. False if there is none. */
bool pk_close_tagged(struct lane *lane, int64_t tag);
void pk_close_all(struct thread *thread);

static inline int64_t recording_clock(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

#endif
