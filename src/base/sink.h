/* Buffered binary output, little-endian, that keeps a running checksum. */
#ifndef BASE_SINK_H
#define BASE_SINK_H

#include "base/array.h"

#include <stdio.h>

/* Set `stream` and zero the rest. Write errors stay in the stream. */
struct sink {
    FILE *stream;
    uint64_t flushed;
    uint32_t checksum; /* CRC-32 of the flushed bytes */
    size_t count;
    uint8_t bytes[32 << 10];
};

void pk_sink_flush(struct sink *sink);
void pk_sink_bytes(struct sink *sink, const void *bytes, size_t length);

static inline void sink_byte(struct sink *sink, uint8_t byte)
{
    if (sink->count == sizeof sink->bytes)
        pk_sink_flush(sink);
    sink->bytes[sink->count++] = byte;
}

static inline void sink_fixed(struct sink *sink, uint64_t value, size_t width)
{
    for (; width; width--, value >>= 8)
        sink_byte(sink, (uint8_t)value);
}

/* LEB128: seven bits a byte, lowest first; the top bit says that more follow. */
static inline void sink_varint(struct sink *sink, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        sink_byte(sink, (uint8_t)(value | 0x80));
    sink_byte(sink, (uint8_t)value);
}

#endif
