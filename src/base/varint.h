/* LEB128 in memory: seven bits a byte, lowest first; the top bit says that more follow. */
#ifndef BASE_VARINT_H
#define BASE_VARINT_H

#include "base/scan.h"

enum {
    LONGEST_VARINT = 10
};

static inline void put_varint(struct text *bytes, uint64_t value)
{
    if (UNLIKELY(!array_reserve(&bytes->bytes, bytes->bytes.count + LONGEST_VARINT))) {
        bytes->failed = true;
        return;
    }
    char *start = bytes->bytes.items, *at = start + bytes->bytes.count;
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    bytes->bytes.count = (size_t)(at - start);
}

static inline bool take_varint(struct span *bytes, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < bytes->length && i < LONGEST_VARINT; i++) {
        sum |= (uint64_t)(bytes->text[i] & 0x7f) << 7 * i;
        if (!(bytes->text[i] & 0x80)) {
            *bytes = span_after(*bytes, i + 1);
            *value = sum;
            return true;
        }
    }
    return false;
}

#endif
