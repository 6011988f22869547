#include "load/repeats.h"

#include "filter/filter.h"
#include "model/order.h"

/* What one run has turned up. The names are the profile's, and NULL if there is no such part. */
struct findings {
    const char *repeat;   /* its task has been left out */
    const char *namesake; /* there is another of its name, with other figures */
};

/* Inputs in memory, and those of several machines, can share a name. */
static bool follows_namesake(const struct load *load, const struct task *task)
{
    return task > load->tasks && task < load->tasks + load->count &&
           !strcmp(task[-1].input->path, task->input->path);
}

/* Leaves out the last input that made a part which is there twice. */
static bool leave_out(const struct load *load, const struct part_record *part)
{
    struct task key = {.input = &(struct input){.path = part->name}};
    struct task *task = bsearch(&key, load->tasks, load->count, sizeof key, compare_task_names);
    while (task && follows_namesake(load, task + 1))
        task++;
    while (task && !(task->is_part && task->fingerprint == part->fingerprint))
        task = follows_namesake(load, task) ? task - 1 : NULL;
    if (!task)
        return fail(load->error, PROFKIT_ERROR_MERGE,
                    "%s is in two of the merged inputs and would count twice; leave one out",
                    part->name);
    task->is_part = false;
    task->left_out = true;
    return true;
}

static bool find_repeats(const struct load *load, const profkit_profile *profile,
                         struct findings *found)
{
    size_t sure_parts = 0;
    for (size_t i = 0; i < load->count; i++)
        sure_parts += load->tasks[i].is_part && !follows_namesake(load, &load->tasks[i]);
    *found = (struct findings){0};
    if (load->count == 1 || sure_parts == profile->parts.count)
        return true;

    struct order parts;
    bool ok = pk_order_parts(&parts, profile) || fail_memory(load->error);
    for (size_t rank = 1; ok && rank < parts.count; rank++) {
        const struct part_record *part = &profile->parts.items[parts.ids[rank]];
        if (pk_names_a_stream(part->name))
            continue;
        if (parts.ranks[parts.ids[rank]] != rank) {
            found->repeat = part->name;
            ok = leave_out(load, part);
        } else if (!strcmp(part->name, profile->parts.items[parts.ids[rank - 1]].name)) {
            found->namesake = part->name;
        }
    }
    pk_order_free(&parts);
    return ok;
}

/* A pipe would come up empty the second time, or wait for ever. */
static bool can_run_again(const struct load *load, const char *part)
{
    for (size_t i = 0; i < load->count; i++) {
        const struct task *task = &load->tasks[i];
        const struct input *input = task->input;
        const bool is_stdin = !strcmp(input->path, "-");
        if (!task->left_out && !task->is_companion && !input->memory && (is_stdin || !input->bytes))
            return fail(load->error, PROFKIT_ERROR_MERGE,
                        "%s is among the inputs twice, and %s cannot be read again to count it "
                        "once; save that to a file first",
                        part, is_stdin ? "standard input" : input->path);
    }
    return true;
}

/* A sum cannot be taken apart, so once repeats show, it is made again without them. */
static profkit_profile *run_without_repeats(const struct load *load, struct findings *found)
{
    for (;;) {
        if (load->archive && !pk_archive_start(load->archive, load->error))
            return NULL;
        profkit_profile *profile = load->run(load);
        bool ok = profile && find_repeats(load, profile, found);
        if (ok && !found->repeat)
            return profile;
        ok = ok && can_run_again(load, found->repeat);
        profkit_profile_free(profile);
        if (!ok)
            return NULL;
    }
}

/*
 * A filter changes the fingerprint of a part that is read whole, and cannot change that of a part
 * within a sum. Whether two such namesakes are one part shows only in a run without filters.
 */
profkit_profile *pk_load_once_each(const struct load *load)
{
    struct findings found;
    profkit_profile *profile = run_without_repeats(load, &found);
    if (!profile || !found.namesake || !filters_parts(&load->options.filters) ||
        !(profile->origins & ORIGIN_FILTERED_SUM))
        return profile;
    bool ok = can_run_again(load, found.namesake);
    profkit_profile_free(profile);

    struct load unfiltered = *load;
    unfiltered.options.filters = (profkit_filters){0};
    profile = ok ? run_without_repeats(&unfiltered, &found) : NULL;
    if (!profile)
        return NULL;
    profkit_profile_free(profile);
    return run_without_repeats(load, &found);
}

bool pk_describe_repeats(const struct load *load, profkit_error *notice)
{
    size_t count = 0;
    const struct task *first = NULL;
    for (size_t i = 0; i < load->count; i++)
        if (load->tasks[i].left_out && !load->tasks[i].problem && !count++)
            first = &load->tasks[i];
    if (first)
        pk_error_set(notice, PROFKIT_OK, "%s %s and counts once (%zu in all)", first->input->path,
                     follows_namesake(load, first) ? "is there twice with the same figures"
                                                   : "is in a merged input already",
                     count);
    return first;
}
