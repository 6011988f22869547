/* What a recording says of its machine and its binaries. Old and unfinished ones say nothing. */
#ifndef FORMATS_PERF_DATA_ORIGIN_H
#define FORMATS_PERF_DATA_ORIGIN_H

#include "base/string_table.h"
#include "formats/perf/data/events.h"
#include "symbols/binary/image.h"

#include <time.h>

/* The parts of a header that are of use here, by their bits in its list. */
enum feature {
    FEATURE_BUILD_IDS = 2,
    FEATURE_HOST = 3,
    FEATURE_RELEASE = 4,
    FEATURE_ARCHITECTURE = 6,
    FEATURE_EVENT_NAMES = 12,
    FEATURE_DIRECTORY = 24,
};

struct origin {
    struct text host, release, architecture;
    struct timespec written; /* when the file was last changed */
    struct string_table paths;
    ARRAY(struct build_id) build_ids; /* by path */
    bool out_of_memory;
};

void pk_origin_add_feature(struct origin *origin, struct events *events, uint64_t feature,
                           struct span content);
void pk_origin_add_build_id(struct origin *origin, struct record record);
struct build_id pk_origin_build_id(const struct origin *origin, struct span path);
void pk_origin_free(struct origin *origin);

#endif
