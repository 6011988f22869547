#include "base/sink.h"

#include <zlib.h>

void pk_sink_flush(struct sink *sink)
{
    sink->checksum = (uint32_t)crc32_z(sink->checksum, sink->bytes, sink->count);
    fwrite(sink->bytes, 1, sink->count, sink->stream);
    sink->flushed += sink->count;
    sink->count = 0;
}

void pk_sink_bytes(struct sink *sink, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        if (sink->count == sizeof sink->bytes)
            pk_sink_flush(sink);
        size_t step = MIN(length - done, sizeof sink->bytes - sink->count);
        memcpy(sink->bytes + sink->count, (const char *)bytes + done, step);
        sink->count += step;
        done += step;
    }
}
