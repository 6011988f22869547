/* One function for what GPU tools spell in several ways, or anew at each call. */
#ifndef TRACE_NAMES_H
#define TRACE_NAMES_H

#include "model/part.h"

/* A kernel is demangled, an API call loses its version, and a range loses its running number. */
uint32_t pk_trace_function(profkit_part *part, profkit_kind kind, struct span name);
/* "Memcpy HtoD" and so on, by CUPTI's number for the direction. */
uint32_t pk_copy_function(profkit_part *part, int64_t direction);
/* PyTorch's "path(line): name", or its name for a built-in function or a module. */
uint32_t pk_python_function(profkit_part *part, struct span frame);

/* A frame of a host stack. The symbol may be mangled or empty. */
uint32_t pk_native_function(profkit_part *part, struct span symbol, struct span path);
/* Whether a frame at the inner end of a stack is only the way into the API call. */
bool pk_is_cuda_frame(struct span symbol, struct span path);

#endif
