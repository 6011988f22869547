/* Storage for strings that never move and are freed together. A zeroed arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stddef.h>

struct arena {
    struct arena_block *newest;
    size_t used, capacity; /* of the newest block */
};

/* A terminated copy, or NULL when memory runs out. */
const char *pk_arena_copy(struct arena *arena, const char *text, size_t length);
void pk_arena_free(struct arena *arena);

#endif
