/* Reading the numbers and texts of profcat's files, within bounds. */
#ifndef FORMATS_PROFKIT_DECODER_H
#define FORMATS_PROFKIT_DECODER_H

#include "base/source.h"
#include "base/varint.h"

#include <inttypes.h>
#include <profkit/profile.h>

struct decoder {
    struct source *source;
    const uint8_t *start, *at, *end; /* after a failure `at` is `end`, and every number is 0 */
    uint64_t offset;                 /* of `start` in the file */
    profkit_profile *profile;
    ARRAY(uint32_t) strings;
};

static inline bool require(struct decoder *decoder, bool condition)
{
    if (!condition) {
        pk_source_fail(decoder->source, "offset %" PRIu64 ": the merged file is damaged",
                       decoder->offset + (uint64_t)(decoder->at - decoder->start));
        decoder->at = decoder->end;
    }
    return !decoder->source->failed;
}

static inline bool require_memory(struct decoder *decoder, bool allocated)
{
    return require(decoder, allocated || pk_source_fail_memory(decoder->source));
}

static inline uint64_t read_varint(struct decoder *decoder)
{
    const size_t left = (size_t)(decoder->end - decoder->at);
    struct span rest = {(const char *)decoder->at, left};
    uint64_t value;
    if (!take_varint(&rest, &value))
        return require(decoder, false);
    decoder->at += left - rest.length;
    return value;
}

static inline uint64_t read_below(struct decoder *decoder, uint64_t limit)
{
    uint64_t value = read_varint(decoder);
    return value < limit ? value : require(decoder, false);
}

static inline uint32_t read_id(struct decoder *decoder, size_t count)
{
    return (uint32_t)read_below(decoder, count);
}

/* No count can be larger than the rest of the file can back. */
static inline size_t read_count(struct decoder *decoder, size_t least_bytes_each)
{
    uint64_t count = read_varint(decoder);
    return require(decoder, count <= (size_t)(decoder->end - decoder->at) / least_bytes_each)
               ? count
               : 0;
}

static inline int64_t read_value(struct decoder *decoder)
{
    return (int64_t)(read_below(decoder, (uint64_t)INT64_MAX + 2) - 1);
}

static inline struct span read_text(struct decoder *decoder)
{
    size_t length = read_count(decoder, 1);
    struct span text = {(const char *)decoder->at, length};
    decoder->at += length;
    require(decoder, !span_has(text, '\0'));
    return text;
}

#endif
