/* A callgrind file as callgrind.c parses it, and callgrind_parts.c hands it on. */
#ifndef FORMATS_ARCS_CALLGRIND_H
#define FORMATS_ARCS_CALLGRIND_H

#include "formats/format.h"

/* Our writer's header line for calls=1 that are there only because the format needs a count. */
#define CALLGRIND_UNKNOWN_CALLS "desc: Calls: unknown"

/* What one header and the lines under it hold: one dump of one thread. */
struct dump {
    uint32_t events; /* the string of their names */
    size_t event_count;
    int64_t number, thread; /* may be unknown */
    bool calls_unknown;
    struct pair_table entries; /* from a function to a callee, or to NO_ID for its own cost */
    ARRAY(int64_t) values;     /* for each entry its calls, and a cost for each event */
};

struct dumps {
    struct dump *items;
    size_t count, capacity;
};

/* Makes a part of each dump. A single one is left for the caller to commit. */
bool pk_callgrind_deliver(const struct reading *reading, const struct dumps *dumps);

#endif
