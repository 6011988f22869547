/* Reading a list of files on several threads. */
#ifndef LOAD_WORKERS_H
#define LOAD_WORKERS_H

#include "load/load.h"

/* Reads the tasks in order and merges them. The error is that of the first that fails. */
profkit_profile *pk_run_tasks(const struct load *load);

/* The end of the tasks that one thread takes together with `first`. */
size_t pk_batch_end(const struct load *load, size_t first);

#endif
