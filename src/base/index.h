/*
 * A hash index over items that live in someone else's array. It maps a hash to the ids that may
 * match, and the owner compares the items:
 *
 *     struct probe probe = index_probe(&index, hash);
 *     for (uint32_t id; (id = probe_next(&probe)) != NO_ID;)
 *         if (equal(items[id], wanted)) ...
 */
#ifndef BASE_INDEX_H
#define BASE_INDEX_H

#include "base/array.h"

struct slot {
    uint32_t hash;
    uint32_t id; /* NO_ID in a free slot */
};

/* A zeroed index is empty; free its `slots` when done. */
struct index {
    struct slot *slots;
    uint32_t mask, count;
};

struct probe {
    const struct index *index;
    uint32_t hash, position;
};

/* Spreads every bit of `key` over the result. */
static inline uint32_t hash_integer(uint64_t key)
{
    __uint128_t product = (__uint128_t)(key ^ 0x2d358dccaa6c78a5) * 0x9e3779b97f4a7c15;
    return (uint32_t)(product >> 64) ^ (uint32_t)(product >> 32);
}

static inline struct probe index_probe(const struct index *index, uint32_t hash)
{
    return (struct probe){index, hash, hash};
}

static inline uint32_t probe_next(struct probe *probe)
{
    if (!probe->index->slots)
        return NO_ID;
    for (;;) {
        struct slot slot = probe->index->slots[probe->position++ & probe->index->mask];
        if (slot.hash == probe->hash || slot.id == NO_ID)
            return slot.id;
    }
}

/* Makes room for `count` items in all, which spares the rehashing on the way there. */
bool pk_index_reserve(struct index *index, size_t count);
/* Files the next id, `index->count`, under `hash`. */
bool pk_index_append(struct index *index, uint32_t hash);

#endif
