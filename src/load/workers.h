/* Reading a list of files on several threads. */
#ifndef LOAD_WORKERS_H
#define LOAD_WORKERS_H

#include "formats/format.h"
#include "formats/profkit/archive.h"
#include "load/inputs.h"

struct task {
    const struct input *input;
    char *problem;              /* why it was skipped, to be freed */
    bool left_out;              /* it is not to be read */
    bool is_part;               /* it was read, and made one part under its own name */
    bool is_companion;          /* another task reads it */
    struct companion companion; /* `next` starts the list of this task's own */
};

/* Reads the tasks in order and merges them. The error is that of the first that fails. */
profkit_profile *pk_run_tasks(struct task *tasks, size_t count, const struct format *format,
                              const profkit_load_options *options, struct archive *archive,
                              profkit_error *error);

#endif
