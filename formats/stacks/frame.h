/* Frames as samplers spell them in text. */
#ifndef FORMATS_STACKS_FRAME_H
#define FORMATS_STACKS_FRAME_H

#include "base/text.h"

struct frame_text {
    struct span name, file; /* the file is empty if the frame has none */
};

/*
 * Splits py-spy's "name (file:line)" and Python's "file:name:line". The line is dropped: it is
 * the one being executed, and would make several functions of one.
 */
struct frame_text pk_frame_split(struct span frame);

#endif
