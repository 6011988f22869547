/* The start of a recording, and its end in a file. */
#include "record/recording.h"
#include "region/own_file.h"

#include <execinfo.h>
#include <inttypes.h>

void pk_record_begin(void (*flush)(void))
{
    void *address;
    backtrace(&address, 1); /* its first call loads a library */
    if (!pk_recording_enter())
        return;
    if (!pk_choose_destination(&pk_recording.destination))
        pk_part_fail_memory(pk_recording.steps->part);
    pk_recording.flush = flush;
    pk_recording_unlock();
}

void pk_record_end(uint64_t dropped, uint64_t unfinished)
{
    if (!pk_recording_enter())
        return;
    struct steps *steps = pk_recording.steps;
    const char *name = text_string(&pk_recording.destination.name);
    pk_recording.is_off = true;
    for (struct thread *thread = pk_recording.threads; thread; thread = thread->next)
        pk_close_all(thread);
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
    for (size_t i = 0; (warning = profkit_profile_warning(pk_recording.profile, i)); i++)
        pk_record_say("%s", warning);
    if (pk_recording.split_at && !pk_recording.has_split)
        pk_record_say("no NVTX range matched '%s', and no region, so there is one part",
                      pk_recording.split_at);
    if (!steps->kernels)
        pk_record_say("no CUDA work was seen: it used CUDA, but ran no kernel");
    if (steps->error.status != PROFKIT_OK ||
        (pk_recording.profile->parts.count &&
         !pk_write_profile_file(pk_recording.profile, text_string(&pk_recording.destination.path),
                                &steps->error)))
        pk_record_say("no profile was written: %s", steps->error.message);
    pk_recording_unlock();
}
