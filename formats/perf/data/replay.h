/* Replays the kernel's records in order of time, and sums the samples among them. */
#ifndef FORMATS_PERF_DATA_REPLAY_H
#define FORMATS_PERF_DATA_REPLAY_H

#include "formats/perf/data/walker.h"

struct replay {
    const struct reading *reading;
    struct events events;
    struct origin origin;
    struct tasks tasks;
    struct libraries libraries;
    struct walker walker;
    struct samples samples;
    uint64_t sample_count, strays; /* the latter are of no known event */
    uint64_t lost_records, lost_samples, throttles;
};

void pk_replay_start(struct replay *replay, const struct reading *reading);
void pk_replay(void *replay, struct record record);
/* False after any failure, which by then is the source's. */
bool pk_replay_is_sound(const struct replay *replay);
/* Says what the figures lack. */
void pk_replay_warn(const struct replay *replay);
void pk_replay_free(struct replay *replay);

#endif
