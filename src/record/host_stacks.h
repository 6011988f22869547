/* From the return addresses at a launch to a chain of functions. */
#ifndef RECORD_HOST_STACKS_H
#define RECORD_HOST_STACKS_H

#include "model/part.h"
#include "record/own_code.h"

struct host_frame {
    uint32_t function;
    bool is_known, is_of_cuda;
};

/* A zeroed one is ready. */
struct host_stacks {
    struct pair_table chains; /* as in contexts.h */
    struct own_code code;
    struct pair_table addresses;
    ARRAY(struct host_frame) frames; /* by address */
    struct string_table stacks;
    ARRAY(uint32_t) stack_chains;
};

/* The addresses are innermost first. NO_ID if none is the program's, or memory runs out. */
uint32_t pk_host_chain(struct host_stacks *stacks, profkit_part *part, void *const *addresses,
                       size_t count);

#endif
