#include "formats/perf/script/runs.h"

#include "base/scan.h"
#include "formats/perf/script/line.h"

#include <inttypes.h>
#include <unistd.h>

enum {
    RUN_BYTES = 128 << 10,
    BLOCK_BYTES = 512 << 10, /* it is parsed while it is still in the processor's cache */
    LOOK_BACK_BYTES = 32 << 10,
};

void pk_runs_start(struct runs *runs, struct source *source)
{
    struct span head = source_peek(source);
    *runs = (struct runs){source, span_has(head, '\n') || !span_has(head, '\r') ? '\n' : '\r',
                          PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
                          .size = source->ended ? 0 : pk_source_plain_size(source)};
}

/* ThreadSanitizer's memrchr would check the whole run for each line, which takes minutes. */
static const char *line_end_before(const char *start, const char *at, char line_end)
{
    while (at > start)
        if (*--at == line_end)
            return at;
    return NULL;
}

/* Where the last header with a whole line after it starts, or 0. */
static size_t last_header(struct span text, char line_end)
{
    const char *end = memrchr(text.text, line_end, text.length);
    struct span whole = span_between(text.text, end ? end : text.text);
    for (const char *start; end && (start = line_end_before(text.text, end, line_end));
         end = start) {
        struct span line = span_between(start + 1, end);
        struct script_header header;
        take_suffix(&line, "\r");
        if (end < span_end(whole) &&
            pk_script_header(line, span_between(end + 1, span_end(whole)), &header))
            return (size_t)(line.text - text.text);
    }
    return 0;
}

static bool fail_too_long(struct source *source, uint64_t offset)
{
    return pk_source_fail(source, "offset %" PRIu64 ": no sample starts within the limit of %d MiB",
                          offset, MAX_LINE_BYTES >> 20);
}

/* Buffers whole samples, and returns their length. 0 at the end, or after a failure. */
static size_t find_run(struct source *source, char line_end)
{
    for (size_t wanted = RUN_BYTES; wanted <= MAX_LINE_BYTES; wanted *= 2) {
        pk_source_need(source, wanted);
        if (source->failed || source->ended)
            return source->failed ? 0 : source_peek(source).length;
        size_t length = last_header(source_peek(source), line_end);
        if (length)
            return length;
    }
    return fail_too_long(source, source_offset(source));
}

static bool take_from_stream(struct runs *runs, struct run *run)
{
    struct source *source = runs->source;
    size_t length = find_run(source, runs->line_end);
    run->text = (struct span){source_peek(source).text, length};
    run->offset = source_offset(source);
    run->is_last = source->ended;
    return length && pk_source_hand_over(source, length, &run->buffer);
}

/*
 * A block's run goes from the last header before its start to the last before its end, so
 * neighbours agree without waiting for each other. Called with the lock, which it lets go to read.
 */
static bool take_block(struct runs *runs, struct run *run)
{
    struct source *source = runs->source;
    const uint64_t start = runs->next_block, end = MIN(start + BLOCK_BYTES, runs->size);
    runs->next_block = end;
    run->is_last = end == runs->size;
    if (start == end || source->failed)
        return false;
    for (uint64_t reach = LOOK_BACK_BYTES; reach <= MAX_LINE_BYTES; reach *= 2) {
        size_t before = MIN(reach, start), length = before + (end - start);
        if (!array_reserve(&run->buffer, length))
            return pk_source_fail_memory(source);
        pthread_mutex_unlock(&runs->lock);
        ssize_t count =
            pread(source->descriptor, run->buffer.items, length, (off_t)(start - before));
        struct span text = {run->buffer.items, (size_t)MAX(count, 0)};
        size_t first =
            last_header((struct span){text.text, MIN(before, text.length)}, runs->line_end);
        size_t last = run->is_last ? length : last_header(text, runs->line_end);
        pthread_mutex_lock(&runs->lock);
        if (text.length != length)
            return pk_source_fail(source, "offset %" PRIu64 ": the file shrank, or cannot be read",
                                  start);
        if (first || before == start) {
            run->text = (struct span){text.text + first, MAX(last, first) - first};
            run->offset = start - before + first;
            return pk_source_report_progress(source, end);
        }
    }
    return fail_too_long(source, start);
}

bool pk_take_run(struct runs *runs, struct run *run)
{
    pthread_mutex_lock(&runs->lock);
    bool found = runs->size ? take_block(runs, run) : take_from_stream(runs, run);
    pthread_mutex_unlock(&runs->lock);
    return found;
}
