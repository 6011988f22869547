/* perf.data, as a file or a pipe: cutting it into records, and handing those on. */
#include "formats/perf/data/header.h"
#include "formats/perf/data/queue.h"
#include "formats/perf/data/replay.h"
#include "formats/perf/perf.h"

#include <inttypes.h>

#ifdef PROFKIT_HAVE_ZSTD
#include <zstd.h>
#endif

enum {
    UPDATE_OF_NAME = 2,
    UNPACKED_BYTES = 256 << 10, /* several records of the largest size */
};

struct recording {
    struct source *source;
    struct extent extent;
    struct replay replay;
    struct queue queue;
    struct ZSTD_DCtx_s *unpacker;
    struct buffer unpacked;
};

static bool fail_damaged(struct source *source, const char *what)
{
    return pk_source_fail(source, "offset %" PRIu64 ": %s is damaged", source_offset(source), what);
}

/* In a pipe, records say what a file's header would. */
static void read_description(struct replay *replay, struct record record)
{
    struct fields *fields = &record.fields;
    if (record.type == RECORD_ATTR) {
        size_t size = fields->rest.length >= 8 ? load_32(fields->rest.text + 4) : 0;
        struct span attributes = next_items(fields, MAX(size, 64), 1);
        if (fields->overrun)
            fail_damaged(replay->reading->source, "the description of an event");
        else
            pk_events_add(&replay->events, attributes, fields->rest);
    } else if (record.type == RECORD_FEATURE) {
        uint64_t feature = next_64(fields);
        pk_origin_add_feature(&replay->origin, &replay->events, feature, fields->rest);
    } else if (record.type == RECORD_BUILD_ID) {
        pk_origin_add_build_id(&replay->origin, record);
    } else if (record.type == RECORD_EVENT_UPDATE && next_64(fields) == UPDATE_OF_NAME) {
        const struct counter *counter = pk_counter(&replay->events, next_64(fields));
        if (counter)
            pk_event_rename(&replay->events, counter->event, before_padding(fields->rest));
    }
}

static void read_record(struct recording *recording, const char *bytes)
{
    struct replay *replay = &recording->replay;
    struct record record = record_at(bytes);
    if (record.type == RECORD_FINISHED_ROUND) {
        pk_queue_end_round(&recording->queue);
    } else if (record.type >= RECORD_ATTR) {
        read_description(replay, record);
    } else if (!replay->events.list.count) {
        fail_damaged(recording->source, "the list of events");
    } else {
        uint64_t time = pk_record_time(&replay->events, &record);
        if (!time)
            pk_replay(replay, record);
        else if (!pk_queue_add(&recording->queue, bytes, time))
            pk_source_fail_memory(recording->source);
    }
}

#ifdef PROFKIT_HAVE_ZSTD

static void read_unpacked(struct recording *recording)
{
    struct span rest = {recording->unpacked.items, recording->unpacked.count};
    while (rest.length >= RECORD_HEADER_BYTES && record_size(rest.text) <= rest.length &&
           !recording->source->failed) {
        if (record_size(rest.text) < RECORD_HEADER_BYTES)
            fail_damaged(recording->source, "a compressed record");
        else
            read_record(recording, rest.text);
        rest = span_after(rest, record_size(rest.text));
    }
    memmove(recording->unpacked.items, rest.text, rest.length);
    recording->unpacked.count = rest.length;
}

/* All compressed records form one stream, and the records in it straddle them. */
static void unpack(struct recording *recording, struct span packed)
{
    if (!recording->unpacker)
        recording->unpacker = ZSTD_createDCtx();
    if (!recording->unpacker || !array_reserve(&recording->unpacked, UNPACKED_BYTES))
        pk_source_fail_memory(recording->source);
    ZSTD_inBuffer input = {packed.text, packed.length, 0};
    for (bool is_full = true; (is_full || input.pos < input.size) && !recording->source->failed;) {
        ZSTD_outBuffer output = {recording->unpacked.items, UNPACKED_BYTES,
                                 recording->unpacked.count};
        if (ZSTD_isError(ZSTD_decompressStream(recording->unpacker, &output, &input)))
            fail_damaged(recording->source, "the compressed data");
        is_full = output.pos == output.size;
        recording->unpacked.count = output.pos;
        read_unpacked(recording);
    }
}

#else

#define ZSTD_freeDCtx free

static void unpack(struct recording *recording, struct span packed)
{
    (void)packed;
    pk_fail_without(recording->source, "libzstd-dev");
}

#endif

/* Reads the record that the source is at. False if the file ends first. */
static bool take_record(struct recording *recording)
{
    struct source *source = recording->source;
    if (!pk_source_need(source, RECORD_HEADER_BYTES))
        return false;
    size_t size = record_size(source_peek(source).text);
    if (size < RECORD_HEADER_BYTES || size > recording->extent.end - source_offset(source))
        return !recording->extent.is_cut && fail_damaged(source, "a record");
    if (!pk_source_need(source, size))
        return false;

    struct record record = record_at(source_peek(source).text);
    struct fields *fields = &record.fields;
    uint64_t payload = 0; /* that follows, outside the record's size */
    if (record.type == RECORD_COMPRESSED)
        unpack(recording, fields->rest);
    else if (record.type == RECORD_COMPRESSED2)
        unpack(recording, next_items(fields, next_64(fields), 1));
    else if (record.type == RECORD_TRACING_DATA)
        payload = next_32(fields);
    else if (record.type == RECORD_AUXTRACE)
        payload = next_64(fields);
    else
        read_record(recording, source_peek(source).text);
    source->consumed += size;
    return fields->overrun ? fail_damaged(source, "a record") : pk_source_skip(source, payload);
}

static void read_records(struct recording *recording)
{
    struct source *source = recording->source;
    struct extent *extent = &recording->extent;
    bool is_whole = true;
    while (is_whole && pk_replay_is_sound(&recording->replay) &&
           source_offset(source) < extent->end && pk_source_need(source, 1))
        is_whole = take_record(recording);
    extent->is_cut |= !is_whole || recording->unpacked.count ||
                      (extent->end != UINT64_MAX && source_offset(source) < extent->end);
    pk_queue_end_round(&recording->queue);
    pk_queue_end_round(&recording->queue);
}

static void report(const struct recording *recording)
{
    const struct replay *replay = &recording->replay;
    struct source *source = recording->source;
    if (!replay->sample_count && (recording->extent.is_cut || !replay->events.list.count))
        pk_source_fail(source,
                       "offset %" PRIu64 ": the recording is cut short before its first sample",
                       source_offset(source));
    else if (recording->extent.is_cut)
        pk_part_warn(replay->reading->part,
                     "%s: the recording is cut short; its first %" PRIu64 " samples were read",
                     source->name, replay->sample_count);
    pk_replay_warn(replay);
}

bool pk_perf_data_read(const struct reading *reading)
{
    struct recording recording = {reading->source,
                                  .queue = {.deliver = pk_replay, .context = &recording.replay}};
    struct replay *replay = &recording.replay;
    pk_replay_start(replay, reading);
    if (pk_read_header(reading->source, &replay->events, &replay->origin, &recording.extent))
        read_records(&recording);
    if (pk_replay_is_sound(replay))
        report(&recording);
    bool ok = pk_samples_deliver(&(const struct samples *){&replay->samples}, 1, reading);
    ZSTD_freeDCtx(recording.unpacker);
    free(recording.unpacked.items);
    pk_queue_free(&recording.queue);
    pk_replay_free(replay);
    return ok;
}
