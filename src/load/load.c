/* The steps of a load, from its options to the finished profile. */
#include "load/load.h"

#include "base/options.h"
#include "filter/filter.h"
#include "load/part_keys.h"
#include "load/repeats.h"
#include "load/runs.h"
#include "load/workers.h"

static int compare_tasks(const void *left, const void *right)
{
    const struct task *a = left, *b = right;
    int order = compare_task_names(a, b);
    return order ? order : COMPARE(a->input, b->input);
}

bool pk_names_a_stream(const char *name)
{
    struct span path = span_of(name);
    return !strcmp(name, "-") || !strcmp(name, "/dev/stdin") ||
           span_starts_with(path, "/dev/fd/") || span_starts_with(path, "/proc/self/fd/");
}

static void notify(const struct load *load, const char *message)
{
    if (load->options.notice)
        load->options.notice(load->options.context, message);
}

/* Tells the caller what was left out. False if nothing could be read. */
static bool report(const struct load *load)
{
    size_t skipped = 0, companions = 0;
    for (size_t i = 0; i < load->count; i++) {
        const struct task *task = &load->tasks[i];
        skipped += task->problem != NULL;
        companions += task->is_companion;
        if (task->problem)
            notify(load, task->problem);
    }
    profkit_error notice;
    if (pk_describe_repeats(load, &notice))
        notify(load, notice.message);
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
    profkit_profile *profile = ok ? pk_load_once_each(&load) : NULL;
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
