/* The recording of this process. Any thread may call these, at any time. */
#ifndef RECORD_RECORDER_H
#define RECORD_RECORDER_H

#include "base/text.h"

#include <profkit/profile.h>

/* Says that CUDA is in use, so that there will be a profile. `flush` fetches what the device has
 * done. */
void pk_record_begin(void (*flush)(void));
/* False in a process that has written its profile, or that was forked from one that records. */
bool pk_is_recording(void);
/* Writes the profile. The counts are of device records that were lost, or had no times. */
void pk_record_end(uint64_t dropped, uint64_t unfinished);

/* A call within another one is part of it. A correlation id of 0 means that it launches nothing. */
void pk_record_enter(const char *name, uint32_t correlation);
void pk_record_leave(void);

struct device_record {
    profkit_kind kind;
    const char *name; /* of a kernel */
    int direction;    /* of a copy */
    uint32_t correlation;
    int64_t time, bytes;
};

void pk_record_device(const struct device_record *record);

/* A range ends at the pop of its domain, or at the end of its id. Pushes and pops give the depth.
 */
int pk_record_push(uint32_t domain, const char *name);
int pk_record_pop(uint32_t domain);
uint64_t pk_record_start(const char *name);
void pk_record_stop(uint64_t id);

#endif
