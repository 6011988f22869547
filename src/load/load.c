/* Loading a set of inputs so that every part counts once. */
#include "load/load.h"

#include "base/natural.h"
#include "base/options.h"
#include "filter/filter.h"
#include "load/part_keys.h"
#include "load/runs.h"
#include "load/workers.h"
#include "model/order.h"

static int compare_names(const void *left, const void *right)
{
    const struct task *a = left, *b = right;
    return pk_natural_compare(a->input->path, b->input->path);
}

static int compare_tasks(const void *left, const void *right)
{
    const struct task *a = left, *b = right;
    int order = compare_names(a, b);
    return order ? order : COMPARE(a->input, b->input);
}

bool pk_names_a_stream(const char *name)
{
    struct span path = span_of(name);
    return !strcmp(name, "-") || !strcmp(name, "/dev/stdin") ||
           span_starts_with(path, "/dev/fd/") || span_starts_with(path, "/proc/self/fd/");
}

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
    struct task *task = bsearch(&key, load->tasks, load->count, sizeof key, compare_names);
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

/* A part with the same name and figures as another is the same part. */
static bool find_repeats(const struct load *load, const profkit_profile *profile, bool *found)
{
    size_t sure_parts = 0;
    for (size_t i = 0; i < load->count; i++)
        sure_parts += load->tasks[i].is_part && !follows_namesake(load, &load->tasks[i]);
    *found = false;
    if (load->count == 1 || sure_parts == profile->parts.count)
        return true;

    struct order parts;
    bool ok = pk_order_parts(&parts, profile) || fail_memory(load->error);
    for (size_t rank = 0; ok && rank < parts.count; rank++) {
        const struct part_record *part = &profile->parts.items[parts.ids[rank]];
        if (parts.ranks[parts.ids[rank]] != rank && !pk_names_a_stream(part->name)) {
            *found = true;
            ok = leave_out(load, part);
        }
    }
    pk_order_free(&parts);
    return ok;
}

/* A sum cannot be taken apart, so once repeats show, it is made again without them. */
static profkit_profile *load_once_each(const struct load *load)
{
    for (;;) {
        if (load->archive && !pk_archive_start(load->archive, load->error))
            return NULL;
        profkit_profile *profile = load->run(load);
        bool repeats = false;
        bool ok = profile && find_repeats(load, profile, &repeats);
        if (ok && !repeats)
            return profile;
        profkit_profile_free(profile);
        if (!ok)
            return NULL;
    }
}

static void notify(const struct load *load, const char *message)
{
    if (load->options.notice)
        load->options.notice(load->options.context, message);
}

/* Tells the caller what was left out. False if nothing could be read. */
static bool report(const struct load *load)
{
    size_t skipped = 0, repeats = 0, companions = 0;
    const struct task *first_repeat = NULL;
    for (size_t i = 0; i < load->count; i++) {
        const struct task *task = &load->tasks[i];
        skipped += task->problem != NULL;
        companions += task->is_companion;
        if (task->problem)
            notify(load, task->problem);
        else if (task->left_out && !repeats++)
            first_repeat = task;
    }
    if (repeats) {
        profkit_error notice;
        pk_error_set(&notice, PROFKIT_OK, "%s %s and counts once (%zu in all)",
                     first_repeat->input->path,
                     follows_namesake(load, first_repeat) ? "is there twice with the same figures"
                                                          : "is in a merged input already",
                     repeats);
        notify(load, notice.message);
    }
    return !skipped || skipped + companions < load->count ||
           fail(load->error, PROFKIT_ERROR_INPUT, "none of the inputs could be read");
}

static bool check_selection(const struct load *load, const profkit_profile *profile)
{
    if (!profile->parts.count && load->options.parts)
        return fail(load->error, PROFKIT_ERROR_INPUT, "no part is in %s", load->options.parts);
    return profile->parts.count || !selects_samples(&load->options) ||
           fail(load->error, PROFKIT_ERROR_INPUT,
                "no sample has the command, process or thread that was asked for");
}

static bool check_part_options(profkit_load_options *options, profkit_error *error)
{
    options->keep_series |= options->group_parts != NULL;
    options->filters.on_sum &=
        !options->keep_series && !options->prefer_series && !options->keep_parts;
    struct selection selection;
    if (options->keep_parts && options->group_parts)
        return fail(error, PROFKIT_ERROR_ARGUMENT,
                    "parts are kept as they are; group them when you read the file");
    return (!options->parts || pk_selection_parse(&selection, options->parts, error)) &&
           pk_filters_check(&options->filters, error);
}

/* What can be done only once all is read. It may replace the profile. */
static bool finish(const struct load *load, profkit_profile **profile)
{
    const profkit_load_options *options = &load->options;
    bool ok = report(load) && check_selection(load, *profile);
    if (ok && options->filters.on_sum && has_filters(&options->filters))
        ok = pk_filter_sum(profile, &options->filters, load->error);
    if (ok && options->group_parts)
        ok = pk_group_parts(*profile, options->group_parts, load->error);
    for (size_t i = 0; ok && i < options->label_count; i++)
        ok = profkit_profile_set_label(*profile, options->labels[i], load->error);
    return ok && (!load->archive || pk_archive_finish(load->archive, *profile, load->error));
}

bool pk_load_take_options(struct load *load, const profkit_load_options *given)
{
    profkit_load_options *options = &load->options;
    if (!pk_options_copy(options, sizeof *options, given, load->error) ||
        !pk_path_rules_check(options->path_maps, options->path_map_count, load->error) ||
        !check_part_options(options, load->error))
        return false;
    if (options->format)
        load->format = pk_any_format_named(load->inputs, options->format, load->error);
    return !options->format || load->format;
}

static bool make_tasks(struct load *load)
{
    const profkit_inputs *inputs = load->inputs;
    load->tasks = allocate(inputs->files.count, sizeof *load->tasks);
    if (!load->tasks)
        return fail_memory(load->error);
    for (; load->count < inputs->files.count; load->count++)
        load->tasks[load->count].input = &inputs->files.items[load->count];
    qsort(load->tasks, load->count, sizeof *load->tasks, compare_tasks);
    return pk_join_runs(load->tasks, load->count) || fail_memory(load->error);
}

profkit_profile *pk_load(struct load load, const profkit_load_options *given)
{
    bool ok = pk_load_take_options(&load, given) && make_tasks(&load);
    struct archive archive = {load.options.keep_parts, .lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER};
    load.archive = archive.stream ? &archive : NULL;
    profkit_profile *profile = ok ? load_once_each(&load) : NULL;
    if (profile && !finish(&load, &profile)) {
        profkit_profile_free(profile);
        profile = NULL;
    }
    for (size_t i = 0; i < load.count; i++)
        free(load.tasks[i].problem);
    free(load.tasks);
    return profile;
}

profkit_profile *profkit_load(const profkit_inputs *inputs, const profkit_load_options *options,
                              profkit_error *error)
{
    return pk_load((struct load){inputs, .error = error, .run = pk_run_tasks}, options);
}

const char *profkit_detect(const char *path)
{
    struct source source = {0};
    const struct format *format =
        pk_source_open(&source, path, NULL) ? pk_format_of(&source, NULL) : NULL;
    pk_source_free(&source);
    return format ? format->name : NULL;
}
