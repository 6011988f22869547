/* Adds perf's stacks to a part, with inlined code counted as perf report counts it. */
#ifndef FORMATS_PERF_STACK_WRITER_H
#define FORMATS_PERF_STACK_WRITER_H

#include "model/part.h"

/* A frame is the id of a function, and this bit if it was inlined into its caller. */
#define FRAME_INLINED (UINT32_C(1) << 31)

/* Set `part` and zero the rest. Empty the path after each commit, and free it at the end. */
struct stack_writer {
    profkit_part *part;
    ARRAY(struct pair) path; /* the stack before: each function, and its frame in the part */
};

/* The frames are innermost first, and at least one. */
void pk_write_stack(struct stack_writer *writer, uint32_t metric, const uint32_t *frames,
                    size_t depth, int64_t value, int64_t samples);

#endif
