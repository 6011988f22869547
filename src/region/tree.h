/*
 * One thread's regions, as a calling-context tree. Only its thread changes the figures, and they
 * only grow, so a flush reads them while the thread runs and writes the difference from last time.
 */
#ifndef REGION_TREE_H
#define REGION_TREE_H

#include "base/text.h"

#include <stdatomic.h>
#include <time.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    GUESS_BITS = 10
};

struct region_figures {
    int64_t time, calls;
};

struct region {
    /*
     * Twice the self time. While this is the innermost region: twice (self time - clock), plus 1.
     * Being one word, it is true at any moment without a lock.
     */
    _Atomic int64_t timer;
    _Atomic int64_t calls;
    struct region *parent;
    struct region *successor; /* the sibling whose name last took this one's place in a buffer */
    size_t length;            /* of the name */
    uint32_t hash, depth;

    /* The session's lock guards these, once the region is in the list. */
    struct region *older;
    struct region_figures written;
    uint32_t frame;
    bool is_needed; /* false between walks */

    _Alignas(16) char name[];
};

struct region_tree {
    struct region *current;
    _Atomic(struct region *) newest; /* a list, in which children come before their parent */
    struct region **slots;           /* a hash table of the list, by parent and name */
    size_t mask, count, prune_at;
    struct region *root; /* stands for no region, and is not in the list */
    struct region *guesses[1 << GUESS_BITS];
};

/* False when memory runs out. */
bool pk_region_tree_init(struct region_tree *tree);
/* A new child of the current region. NULL when memory runs out. */
struct region *pk_region_add(struct region_tree *tree, struct span name);
/* Frees the closed regions that have nothing left to write. For its own thread, with the lock. */
void pk_region_tree_prune(struct region_tree *tree);

static inline int64_t region_clock(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

/* There is one writer, so this needs no locked instruction. */
static inline void region_add(_Atomic int64_t *figure, int64_t more)
{
    int64_t sum = atomic_load_explicit(figure, memory_order_relaxed) + more;
    atomic_store_explicit(figure, sum, memory_order_relaxed);
}

static inline void region_move(struct region_tree *tree, struct region *to)
{
    int64_t stamp = 2 * region_clock() - 1;
    region_add(&tree->current->timer, stamp);
    region_add(&to->timer, -stamp);
    tree->current = to;
}

static inline bool region_is(const struct region *region, struct span name)
{
    return region->length == name.length && !memcmp(region->name, name.text, name.length);
}

ALWAYS_INLINE uint32_t region_hash(const struct region *parent, struct span name)
{
    return (uint32_t)XXH3_64bits(name.text, name.length) + parent->hash * 31;
}

/* The child of the current region, or NULL. */
ALWAYS_INLINE struct region *region_find(const struct region_tree *tree, struct span name)
{
    for (size_t position = region_hash(tree->current, name);; position++) {
        struct region *region = tree->slots[position & tree->mask];
        if (!region || (region->parent == tree->current && region_is(region, name)))
            return region;
    }
}

/* Where the region is that a name at this address last meant here. Most names are literals. */
static inline struct region **region_guess(struct region_tree *tree, const char *name)
{
    uint64_t key = (uintptr_t)name + tree->current->hash;
    return &tree->guesses[key * 0x9e3779b97f4a7c15 >> (64 - GUESS_BITS)];
}

/* What it has gathered up to `now` that no part holds yet. */
static inline struct region_figures region_unwritten(const struct region *region, int64_t now)
{
    int64_t timer = atomic_load_explicit(&region->timer, memory_order_relaxed);
    int64_t calls = atomic_load_explicit(&region->calls, memory_order_relaxed);
    int64_t time = timer & 1 ? (timer - 1) / 2 + now : timer / 2;
    return (struct region_figures){MAX(time - region->written.time, 0),
                                   calls - region->written.calls};
}

static inline void region_mark_written(struct region *region, struct region_figures figures)
{
    region->written.time += figures.time;
    region->written.calls += figures.calls;
}

#endif
