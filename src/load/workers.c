/* Each worker takes the next file and reads it into its own profile; those merge in a tree. */
#include "load/workers.h"

#include "base/cpus.h"
#include "load/gate.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MAX_WORKERS = 256,
    BATCH_BYTES = 16 << 20,
};

struct job {
    struct task *tasks;
    size_t task_count;
    const struct format *format;
    const profkit_load_options *options;
    struct archive *archive; /* NULL unless the parts are kept */
    unsigned threads_per_file;
    atomic_size_t next_task;

    pthread_mutex_t lock; /* guards the rest */
    profkit_progress progress;
    size_t failed_task; /* SIZE_MAX while all is well */
    profkit_error *error;
};

/* The share of the workers that one thread starts and collects, itself included. */
struct crew {
    struct job *job;
    size_t size;
    profkit_profile *profile;
};

/* Every earlier task has been taken and will finish, so the first failure is always found. */
static void abandon(struct job *job, size_t task, const profkit_error *error)
{
    atomic_store(&job->next_task, job->task_count);
    if (job->archive)
        pk_archive_abandon(job->archive);
    pthread_mutex_lock(&job->lock);
    if (task < job->failed_task) {
        job->failed_task = task;
        if (job->error)
            *job->error = *error;
    }
    pthread_mutex_unlock(&job->lock);
}

static void advance(struct job *job, size_t files, uint64_t bytes)
{
    pthread_mutex_lock(&job->lock);
    job->progress.files_done += files;
    job->progress.bytes_done = MIN(job->progress.bytes_done + bytes, job->progress.bytes);
    job->options->progress(job->options->context, &job->progress);
    pthread_mutex_unlock(&job->lock);
}

static void on_read(void *job, uint64_t bytes)
{
    advance(job, 0, bytes);
}

/* A required input is the output of an earlier run, whose samples were selected then. */
static bool read_source(const struct job *job, const struct task *task,
                        const struct reading *reading)
{
    const struct format *format = pk_format_of(
        reading->source, reading->companions ? pk_format_named("gpu-table", NULL) : job->format);
    if (format && !format->has_threads && selects_samples(job->options) && !task->input->required)
        return pk_source_fail(reading->source,
                              "a file in the %s format has no commands, "
                              "processes or threads to select",
                              format->name);
    return format && format->read(reading);
}

static bool read_task(const struct job *job, struct task *task, struct reading *reading,
                      profkit_error *error)
{
    struct source *source = reading->source;
    profkit_part *part = reading->part;
    reading->name = task->input->path;
    reading->companions = task->companion.next;
    bool ok = pk_source_open(source, reading->name, error) && read_source(job, task, reading);
    pk_source_close(source);
    if (!ok) {
        profkit_part_discard(part);
        return false;
    }
    size_t parts_before = part->profile->parts.count;
    ok = profkit_part_commit(part, reading->name, error);
    task->is_part = part->profile->parts.count > parts_before;
    return ok;
}

static bool skip(const struct job *job, struct task *task, profkit_error *error)
{
    if (!job->options->skip_bad || error->status != PROFKIT_ERROR_INPUT || task->input->required)
        return false;
    task->left_out = true;
    if (asprintf(&task->problem, "skipped %s", error->message) >= 0)
        return true;
    task->problem = NULL;
    return fail_memory(error);
}

/* Kept parts are packed in batches, whose bounds must not depend on the threads. */
static bool take_batch(struct job *job, size_t *first, size_t *end)
{
    *first = atomic_load(&job->next_task);
    do {
        if (*first >= job->task_count)
            return false;
        uint64_t bytes = job->tasks[*first].input->bytes;
        for (*end = *first + 1; job->archive && bytes < BATCH_BYTES && *end < job->task_count;
             ++*end)
            bytes += job->tasks[*end].input->bytes;
    } while (!atomic_compare_exchange_weak(&job->next_task, first, *end));
    return true;
}

static bool read_batches(struct job *job, struct reading *reading, struct packer *packer)
{
    profkit_error error;
    for (size_t next, end; take_batch(job, &next, &end);) {
        for (packer->turn = next; next < end; next++) {
            struct task *task = &job->tasks[next];
            bool ok = task->left_out || task->is_companion ||
                      read_task(job, task, reading, &error) || skip(job, task, &error);
            if (job->options->progress)
                advance(job, 1, 0);
            if (!ok ||
                (job->archive && next + 1 == end && !pk_packer_end_turn(packer, end, &error))) {
                abandon(job, next, &error);
                return false;
            }
        }
    }
    return true;
}

/* NULL if this worker failed, which may have left its profile half changed. */
static profkit_profile *work(struct job *job)
{
    profkit_error error;
    profkit_profile *profile = profkit_profile_new(&error);
    profkit_part *part = profile ? profkit_part_new(profile, &error) : NULL;
    if (!part) {
        abandon(job, 0, &error);
        profkit_profile_free(profile);
        return NULL;
    }
    struct source source = {.on_read = job->options->progress ? on_read : NULL, .context = job};
    struct reader_cache cache = {0};
    struct reading reading = {&source,        part, NULL, job->options, job->threads_per_file,
                              .cache = &cache};
    struct load_gate gate;
    pk_gate_install(&gate, part, job->options, job->archive);
    part->paths = (struct path_map){.rules = job->options->path_maps,
                                    .rule_count = job->options->path_map_count};
    bool ok = read_batches(job, &reading, &gate.packer);
    if (cache.data)
        cache.release(cache.data);
    pk_gate_free(&gate);
    pk_source_free(&source);
    profkit_part_free(part);
    if (ok)
        return profile;
    profkit_profile_free(profile);
    return NULL;
}

/* Hands half of the crew to a new thread. If none can be had, the others take its files. */
static void *run_crew(void *argument) // NOLINT(misc-no-recursion): halves at each level
{
    struct crew *crew = argument;
    if (crew->size == 1) {
        crew->profile = work(crew->job);
        return NULL;
    }
    struct crew half = {crew->job, crew->size / 2, NULL};
    crew->size -= half.size;
    pthread_t thread;
    bool started = pk_thread_start(&thread, run_crew, &half);
    run_crew(crew);
    if (started)
        pthread_join(thread, NULL);

    profkit_error error;
    if (crew->profile && half.profile &&
        !profkit_profile_merge(crew->profile, half.profile, &error)) {
        abandon(crew->job, crew->job->task_count, &error);
        profkit_profile_free(crew->profile);
        crew->profile = NULL;
    }
    profkit_profile_free(half.profile);
    return NULL;
}

profkit_profile *pk_run_tasks(struct task *tasks, size_t count, const struct format *format,
                              const profkit_load_options *options, struct archive *archive,
                              profkit_error *error)
{
    struct job job = {tasks,
                      count,
                      format,
                      options,
                      archive,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .progress.files = count,
                      .failed_task = SIZE_MAX,
                      .error = error};
    for (size_t i = 0; i < count; i++)
        job.progress.bytes += tasks[i].input->bytes;

    size_t threads = MIN(options->threads ? options->threads : pk_usable_cpus(), MAX_WORKERS);
    struct crew crew = {&job, MAX(MIN(threads, count), 1), NULL};
    job.threads_per_file = (unsigned)(threads / crew.size);
    run_crew(&crew);
    pthread_mutex_destroy(&job.lock);
    if (job.failed_task == SIZE_MAX)
        return crew.profile;
    profkit_profile_free(crew.profile);
    return NULL;
}
