/* One lock guards it all: a launch holds it for far less time than the launch itself takes. */
#include "record/recorder.h"

#include "record/destination.h"
#include "record/host_stacks.h"
#include "record/steps.h"
#include "region/own_file.h"
#include "trace/lane.h"
#include "trace/names.h"

#include <execinfo.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum {
    DEEPEST_STACK = 512,
    MOST_OPEN_RANGES = 1024,
    MOST_REMEMBERED_NAMES = 1 << 16,
};

/* A span's tag is the domain that pushed it, or one of these. */
#define TAG_CALL INT64_C(-1)
#define FIRST_RANGE_ID (INT64_C(1) << 32)

struct thread {
    struct lane lane;
    struct thread *next;
    bool is_in_use;
    size_t ignored_pushes;
};

static struct {
    pthread_mutex_t lock;
    pthread_once_t once;
    pthread_key_t thread_key;
    atomic_bool is_off;
    void (*flush)(void); /* NULL until CUDA is in use */

    profkit_profile *profile;
    struct destination destination;
    struct steps *steps;
    struct host_stacks stacks;
    struct thread *threads;
    struct string_table names; /* as they came */
    ARRAY(uint32_t) functions; /* by name */
    const char *split_at;
    bool has_split;
    int64_t last_range_id;
} recorder = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_ONCE_INIT, .last_range_id = FIRST_RANGE_ID};

static _Thread_local unsigned call_depth;

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000 + time.tv_nsec;
}

static void lock(void)
{
    pthread_mutex_lock(&recorder.lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&recorder.lock);
}

/* A child cannot use its parent's CUDA, and flushing there would hang. */
static void after_fork(void)
{
    if (recorder.flush)
        recorder.is_off = true;
    unlock();
}

static void close_all(struct thread *thread)
{
    for (int64_t time = now(); thread->lane.open.count;)
        pk_lane_close(&thread->lane, time, thread->lane.open.count - 1);
}

static void release_thread(void *argument)
{
    struct thread *thread = argument;
    lock();
    close_all(thread);
    thread->is_in_use = false;
    unlock();
}

static void set_up(void)
{
    recorder.profile = profkit_profile_new(NULL);
    recorder.steps = calloc(1, sizeof *recorder.steps);
    profkit_part *part = recorder.profile ? profkit_part_new(recorder.profile, NULL) : NULL;
    if (!part || !recorder.steps || pthread_key_create(&recorder.thread_key, release_thread) ||
        pthread_atfork(lock, unlock, after_fork)) {
        pk_record_say("out of memory, so nothing is recorded");
        recorder.is_off = true;
        return;
    }
    const char *split_at = getenv(RECORD_SPLIT);
    recorder.split_at = split_at && *split_at ? strdup(split_at) : NULL;
    recorder.steps->part = part;
    recorder.steps->chains = &recorder.stacks.chains;
    recorder.steps->are_numbered = recorder.split_at;
    pk_step_begin(recorder.steps);
}

bool pk_is_recording(void)
{
    pthread_once(&recorder.once, set_up);
    return !recorder.is_off;
}

/* Takes the lock, unless it is false. */
static bool enter(void)
{
    if (!pk_is_recording())
        return false;
    lock();
    if (!recorder.is_off)
        return true;
    unlock();
    return false;
}

/* Takes the lock, unless it is NULL. */
static struct thread *enter_thread(void)
{
    if (!enter())
        return NULL;
    struct thread *thread = pthread_getspecific(recorder.thread_key);
    if (thread)
        return thread;
    for (thread = recorder.threads; thread && thread->is_in_use;)
        thread = thread->next;
    if (!thread && (thread = calloc(1, sizeof *thread))) {
        *thread = (struct thread){{current_step(recorder.steps), .base = NO_ID},
                                  .next = recorder.threads};
        recorder.threads = thread;
    }
    if (thread && !pthread_setspecific(recorder.thread_key, thread)) {
        thread->is_in_use = true;
        return thread;
    }
    pk_part_fail_memory(recorder.steps->part);
    unlock();
    return NULL;
}

static uint32_t function_of(profkit_kind kind, const char *name)
{
    if (recorder.functions.count == MOST_REMEMBERED_NAMES) {
        pk_string_table_free(&recorder.names);
        recorder.functions.count = 0;
    }
    profkit_part *part = recorder.steps->part;
    uint32_t id = pk_string_intern(&recorder.names, name, strlen(name));
    if (id == NO_ID || !array_extend(&recorder.functions, (size_t)id + 1))
        return pk_trace_function(part, kind, span_of(name));
    uint32_t *known = &recorder.functions.items[id]; /* 1 + the function */
    if (!*known || recorder.profile->functions.items[*known - 1].kind != kind)
        *known = 1 + pk_trace_function(part, kind, span_of(name));
    return *known - 1;
}

static size_t find_open(const struct lane *lane, int64_t tag)
{
    for (size_t i = lane->open.count; i--;)
        if (lane->open.items[i].tag == tag)
            return i;
    return SIZE_MAX;
}

static bool close_tagged(struct lane *lane, int64_t tag)
{
    size_t index = find_open(lane, tag);
    if (index != SIZE_MAX)
        pk_lane_close(lane, now(), index);
    return index != SIZE_MAX;
}

void pk_record_enter(const char *name, uint32_t correlation)
{
    bool is_outermost = !call_depth++;
    if (!is_outermost && !correlation)
        return;
    void *addresses[DEEPEST_STACK];
    int depth = correlation && is_outermost ? backtrace(addresses, DEEPEST_STACK) : 0;
    struct thread *thread = enter_thread();
    if (!thread)
        return;
    if (is_outermost) {
        uint32_t chain = depth > 0 ? pk_host_chain(&recorder.stacks, recorder.steps->part,
                                                   addresses, (size_t)depth)
                                   : NO_ID;
        uint32_t function = function_of(PROFKIT_KIND_API, name);
        pk_lane_open(&thread->lane, now(), (struct open_span){function, chain, .tag = TAG_CALL});
    }
    if (correlation)
        pk_step_launch(recorder.steps, correlation, pk_lane_launch(&thread->lane));
    unlock();
}

/* The call that made CUDA load us began before we did, so its end has no start. */
void pk_record_leave(void)
{
    struct thread *thread = call_depth && !--call_depth ? enter_thread() : NULL;
    if (!thread)
        return;
    close_tagged(&thread->lane, TAG_CALL);
    unlock();
}

void pk_record_device(const struct device_record *record)
{
    if (!enter())
        return;
    uint32_t function = record->kind == PROFKIT_KIND_MEMCPY
                            ? pk_copy_function(recorder.steps->part, record->direction)
                            : function_of(record->kind, record->name);
    pk_step_add_work(recorder.steps, record->correlation,
                     (struct device_work){function, record->time, record->bytes, 1});
    unlock();
}

/* The first step has what came before it, and each has what follows it up to the next. */
static void split(void)
{
    struct steps *steps = recorder.steps;
    if (!recorder.has_split) {
        recorder.has_split = true;
        return;
    }
    if (steps->next - steps->oldest == MOST_OPEN_STEPS && recorder.flush) {
        unlock();
        recorder.flush();
        lock();
    }
    if (steps->next - steps->oldest == MOST_OPEN_STEPS)
        pk_steps_commit(steps, MOST_OPEN_STEPS / 2, text_string(&recorder.destination.name));
    struct contexts *step = pk_step_begin(steps);
    for (struct thread *thread = recorder.threads; thread; thread = thread->next)
        pk_lane_move(&thread->lane, now(), step);
}

/* Ranges such as "step 12" are all called by the pattern that they match. */
static bool open_range(struct thread *thread, const char *name, int64_t tag)
{
    if (thread->lane.open.count >= MOST_OPEN_RANGES)
        return false;
    if (recorder.split_at &&
        (!strcmp(recorder.split_at, name) || !fnmatch(recorder.split_at, name, FNM_NOESCAPE))) {
        name = recorder.split_at;
        split();
    }
    if (!recorder.is_off)
        pk_lane_open(&thread->lane, now(),
                     (struct open_span){function_of(PROFKIT_KIND_RANGE, name), NO_ID, .tag = tag});
    return true;
}

static int depth_in(const struct thread *thread, uint32_t domain)
{
    size_t depth = thread->ignored_pushes;
    for (size_t i = 0; i < thread->lane.open.count; i++)
        depth += thread->lane.open.items[i].tag == domain;
    return (int)depth;
}

int pk_record_push(uint32_t domain, const char *name)
{
    struct thread *thread = enter_thread();
    if (!thread)
        return 0;
    int depth = depth_in(thread, domain);
    thread->ignored_pushes += thread->ignored_pushes || !open_range(thread, name, domain);
    unlock();
    return depth;
}

int pk_record_pop(uint32_t domain)
{
    struct thread *thread = enter_thread();
    if (!thread)
        return 0;
    int depth = depth_in(thread, domain) - 1;
    if (thread->ignored_pushes)
        thread->ignored_pushes--;
    else
        close_tagged(&thread->lane, domain);
    unlock();
    return depth;
}

uint64_t pk_record_start(const char *name)
{
    struct thread *thread = enter_thread();
    if (!thread)
        return 0;
    int64_t id = ++recorder.last_range_id;
    open_range(thread, name, id);
    unlock();
    return (uint64_t)id;
}

void pk_record_stop(uint64_t id)
{
    if ((int64_t)id <= FIRST_RANGE_ID || !enter())
        return;
    for (struct thread *thread = recorder.threads;
         thread && !close_tagged(&thread->lane, (int64_t)id);)
        thread = thread->next;
    unlock();
}

void pk_record_begin(void (*flush)(void))
{
    void *address;
    backtrace(&address, 1); /* its first call loads a library */
    if (!enter())
        return;
    if (!pk_choose_destination(&recorder.destination))
        pk_part_fail_memory(recorder.steps->part);
    recorder.flush = flush;
    unlock();
}

void pk_record_end(uint64_t dropped, uint64_t unfinished)
{
    if (!enter())
        return;
    struct steps *steps = recorder.steps;
    const char *name = text_string(&recorder.destination.name);
    recorder.is_off = true;
    for (struct thread *thread = recorder.threads; thread; thread = thread->next)
        close_all(thread);
    if (dropped)
        pk_part_warn(steps->part, "%s: CUPTI dropped %" PRIu64 " records, so GPU time is missing",
                     name, dropped);
    if (unfinished)
        pk_part_warn(steps->part,
                     "%s: %" PRIu64
                     " kernels or copies had not finished at the exit, and have no time",
                     name, unfinished);
    pk_steps_commit(steps, 0, name);

    const char *warning;
    for (size_t i = 0; (warning = profkit_profile_warning(recorder.profile, i)); i++)
        pk_record_say("%s", warning);
    if (recorder.split_at && !recorder.has_split)
        pk_record_say("no NVTX range matched '%s', and no region, so there is one part",
                      recorder.split_at);
    if (!steps->kernels)
        pk_record_say("no CUDA work was seen: it used CUDA, but ran no kernel");
    if (steps->error.status != PROFKIT_OK ||
        (recorder.profile->parts.count &&
         !pk_write_profile_file(recorder.profile, text_string(&recorder.destination.path),
                                &steps->error)))
        pk_record_say("no profile was written: %s", steps->error.message);
    unlock();
}
