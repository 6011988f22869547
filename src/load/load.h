/* One call of profkit_load, open to those who read its tasks on other machines. */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "base/natural.h"
#include "formats/profkit/archive.h"
#include "load/inputs.h"

struct task {
    const struct input *input;
    char *problem;              /* why it was skipped, to be freed */
    uint64_t fingerprint;       /* of its part */
    bool left_out;              /* it is not to be read */
    bool is_part;               /* it was read, and made one part under its own name */
    bool is_companion;          /* another task reads it */
    struct companion companion; /* `next` starts the list of this task's own */
};

static inline int compare_task_names(const void *left, const void *right)
{
    const struct task *a = left, *b = right;
    return pk_natural_compare(a->input->path, b->input->path);
}

struct load {
    const profkit_inputs *inputs;
    struct task *tasks; /* in natural order */
    size_t count;
    profkit_load_options options;
    const struct format *format; /* NULL detects each input's */
    struct archive *archive;     /* NULL unless the parts are kept */
    profkit_error *error;

    /* Reads the tasks and merges them. It is called again if some must be left out. */
    profkit_profile *(*run)(const struct load *load);
    void *context;
};

/* Checks the options, which may be NULL, and sets `options` and `format`. */
bool pk_load_take_options(struct load *load, const profkit_load_options *given);
/* Set `inputs`, `error`, `run` and `context`, and zero the rest. */
profkit_profile *pk_load(struct load load, const profkit_load_options *given);

/* One stream after another has the same name, and says nothing about where it came from. */
bool pk_names_a_stream(const char *name);

#endif
