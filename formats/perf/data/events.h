/* The events of a recording. Each decides which fields its samples have. */
#ifndef FORMATS_PERF_DATA_EVENTS_H
#define FORMATS_PERF_DATA_EVENTS_H

#include "base/pair_table.h"
#include "formats/perf/data/record.h"

struct event {
    uint64_t sample_fields, read_fields, branch_flags, user_registers;
    uint64_t fixed_period;
    bool has_periods;
    bool times_all_records;
    struct text name;
    uint32_t metric; /* its id among the samples, or NO_ID before the first */
};

/* An event is opened once for each CPU or thread, under an id. */
struct counter {
    uint32_t event;
    uint64_t last_value;
};

/* A zeroed set is empty. */
struct events {
    ARRAY(struct event) list;
    struct pair_table ids;
    ARRAY(struct counter) counters; /* by id */
    bool out_of_memory;
};

struct sample {
    struct event *event;
    enum cpu_mode mode;
    uint64_t address, period;
    uint32_t pid, tid;  /* NO_ID if they were not recorded */
    struct span values; /* of the counters that were read with it */
    struct span chain;  /* addresses and markers, innermost first */
    struct span calls;  /* the processor's own call stack: from, to and flags of each */
    struct span registers, stack;
    bool has_64_bit_registers;
};

/* `attributes` is a perf_event_attr of any version. */
void pk_events_add(struct events *events, struct span attributes, struct span ids);
/* NULL if there is no such counter. */
struct counter *pk_counter(const struct events *events, uint64_t id);
void pk_event_rename(struct events *events, size_t event, struct span name);
void pk_events_free(struct events *events);

/* 0 for a record without a time. There must be an event, for this and the next. */
uint64_t pk_record_time(const struct events *events, const struct record *record);
/* False if the record is too short. The sample's event is NULL if its id is unknown. */
bool pk_sample_parse(const struct events *events, struct record record, struct sample *sample);
/* Takes one of the values. Returns its counter or NULL, and how far that has advanced. */
struct counter *pk_next_value(struct events *events, struct sample *sample, uint64_t *advance);

#endif
