/* What the readers of traces and of GPU tools' tables share. */
#ifndef FORMATS_GPU_GPU_H
#define FORMATS_GPU_GPU_H

#include "formats/format.h"
#include "trace/names.h"
#include "trace/trace.h"

/* Delivers and frees the trace, and says if a GPU tool's has no kernels. False if the source has
 * failed. */
bool pk_finish_trace(const struct reading *reading, struct trace *trace, bool expects_kernels);

#endif
