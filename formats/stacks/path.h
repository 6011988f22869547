/* Stacks that are spelled on one line, from the outermost frame, with a separator between. */
#ifndef FORMATS_STACKS_PATH_H
#define FORMATS_STACKS_PATH_H

#include "formats/stacks/chain.h"

/* One frame of the stack before. The next often repeats most of it. */
struct path_step {
    size_t end; /* the offset of the separator after it */
    uint32_t frame;
};

/* Set the first three, and zero the rest. Failures are kept in the part. */
struct paths {
    profkit_part *part;
    size_t (*frame_length)(struct span rest);
    uint32_t (*parse_frame)(profkit_part *part, struct span frame);
    struct spellings spellings;
    struct text previous;
    ARRAY(struct path_step) steps;
};

uint32_t pk_path_function(struct paths *paths, struct span frame);
/* The innermost frame, or NO_ID. Only what differs from the stack before is looked up. */
uint32_t pk_path_descend(struct paths *paths, struct span stack);
void pk_paths_free(struct paths *paths);

#endif
