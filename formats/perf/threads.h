/* Selecting samples by their thread, and making parts of threads. */
#ifndef FORMATS_PERF_THREADS_H
#define FORMATS_PERF_THREADS_H

#include "formats/format.h"

struct thread {
    struct span command; /* its text is NULL if the input does not say */
    int64_t pid, tid;    /* or unknown */
};

/* What the options need to know of a thread and the input does not say, or NULL. */
const char *pk_thread_lacks(const profkit_load_options *options, const struct thread *thread);
bool pk_thread_is_selected(const profkit_load_options *options, const struct thread *thread);

/* Text gives one number for a thread by default, which then has to stand for its process too. */
void pk_warn_of_single_ids(const struct reading *reading);

/* Commits the drafted part as "NAME:TID COMMAND". On failure the source's error is set. */
bool pk_commit_thread(const struct reading *reading, const struct thread *thread);

#endif
