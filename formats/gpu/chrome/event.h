/* One event of the Trace Event Format, and what PyTorch's profiler means by its categories. */
#ifndef FORMATS_GPU_CHROME_EVENT_H
#define FORMATS_GPU_CHROME_EVENT_H

#include "formats/gpu/chrome/marks.h"

enum text_field {
    FIELD_NAME,
    FIELD_CATEGORY,
    FIELD_PROCESS,
    FIELD_THREAD,
    FIELD_STACK,
    TEXT_FIELDS,
};

enum number_field {
    FIELD_TIME, /* the first three are in nanoseconds */
    FIELD_DURATION,
    FIELD_THREAD_DURATION,
    FIELD_ID,
    FIELD_CORRELATION,
    FIELD_BYTES,
    FIELD_ORDER,
    FIELD_FORWARD_THREAD,
    NUMBER_FIELDS,
};

struct event {
    char phase;
    unsigned present;            /* a bit for each number */
    uint32_t texts[TEXT_FIELDS]; /* ids in the collector's strings; 0 is "" */
    int64_t numbers[NUMBER_FIELDS];
};

/* What was made of a string, each as 1 + an id. */
struct meaning {
    uint32_t role, function, site, chain;
    uint8_t function_role;
};

struct collector {
    struct trace trace;
    struct string_table strings;
    ARRAY(struct meaning) meanings; /* by string */
    struct marks marks;
    struct pair_table
        flow_ids; /* of the trace's handovers, which may lack an end until the finish */
    uint32_t count;
    bool is_from_pytorch;
};

void pk_collect(struct collector *collector, const struct event *event);
/* Hands what was waiting for its other end to the trace, and frees all but that. */
void pk_collector_finish(struct collector *collector);

#endif
