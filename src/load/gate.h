/* What a worker does to each part before it counts: selecting, filtering and keeping it. */
#ifndef LOAD_GATE_H
#define LOAD_GATE_H

#include "filter/filter.h"
#include "formats/profkit/archive.h"
#include "load/part_keys.h"

struct load_gate {
    struct gate gate;
    const profkit_load_options *options;
    struct selection selection;
    struct filter filter;
    struct packer packer;
};

/* The options have been checked. `archive` may be NULL. */
void pk_gate_install(struct load_gate *gate, profkit_part *part,
                     const profkit_load_options *options, struct archive *archive);
void pk_gate_free(struct load_gate *gate);

#endif
