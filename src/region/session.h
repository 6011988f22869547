/* What a process's regions share: the settings, the threads, and the lock that a flush holds. */
#ifndef REGION_SESSION_H
#define REGION_SESSION_H

#include "region/tree.h"

/* A thread that ends leaves this to the next new one, so they are never freed. */
struct region_thread {
    struct region_tree tree;
    bool is_mirrored; /* its regions are profrec's ranges too */
    atomic_bool is_in_use;
    bool is_lost; /* in a fork, perhaps in the middle of a change */
    struct region_thread *next;
};

struct region_local {
    struct region_thread *thread; /* NULL before the first push, and where regions are off */
    size_t unrecorded;            /* open regions, inside the current one */
    bool is_off, has_lock;
};

extern _Thread_local struct region_local pk_region_local;

/* The first call reads the environment. */
bool pk_regions_are_on(void);
/* Sets pk_region_local.thread, unless memory runs out. */
void pk_region_join(void);
struct region_thread *pk_region_threads(void);

void pk_region_lock(void);
bool pk_region_try_lock(void);
void pk_region_unlock(void);

/* For a thread that is mirrored. */
void pk_region_mirror_push(const char *name);
void pk_region_mirror_pop(void);

#endif
