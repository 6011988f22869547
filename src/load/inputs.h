/* The files that a command line names. */
#ifndef LOAD_INPUTS_H
#define LOAD_INPUTS_H

#include "base/arena.h"
#include "base/index.h"

#include <profkit/load.h>

struct input {
    const char *path;
    uint64_t device, file; /* equal for two spellings of one path */
    uint64_t bytes : 63;
    bool required : 1;
};

struct profkit_inputs {
    ARRAY(struct input) files; /* in no particular order */
    struct index index;
    struct arena paths;
    bool has_names; /* a file or a list was named, not matched */
    bool has_output;
    uint64_t output_device, output_inode;
    profkit_overlap overlap;
};

#endif
