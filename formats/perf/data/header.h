/* The header of perf.data, and the sections that it points to. */
#ifndef FORMATS_PERF_DATA_HEADER_H
#define FORMATS_PERF_DATA_HEADER_H

#include "base/source.h"
#include "formats/perf/data/origin.h"

struct extent {
    uint64_t end; /* of the records; UINT64_MAX if they go on to the end of the file */
    bool is_cut;
};

/* Leaves the source at the first record. A pipe's header says nothing: records do instead. */
bool pk_read_header(struct source *source, struct events *events, struct origin *origin,
                    struct extent *extent);

#endif
