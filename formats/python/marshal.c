/* The rarer encodings, and strings. The common ones are inline in marshal.h. */
#include "formats/python/marshal.h"

#include "base/decimal.h"

#include <ctype.h>

enum {
    HEADER_BYTES = 5,
    /* Sharing is rare in real dumps, so this only stops a small file from posing as a huge one. */
    MAX_EXPANSION = 64,
};

void pk_marshal_free(struct marshal *marshal)
{
    free(marshal->referents.items);
    free(marshal->interned.items);
    text_free(&marshal->scratch);
}

static position fail_cut(struct marshal *marshal)
{
    pk_source_fail(marshal->source, "offset %td: the pstats dump is cut short",
                   marshal->end - marshal->start);
    return marshal->end;
}

position pk_marshal_fail(struct marshal *marshal, position at, const char *expected)
{
    /* A value that straddles the end may have been misread. */
    if (marshal->end - at < HEADER_BYTES)
        return fail_cut(marshal);
    pk_source_fail(marshal->source, "offset %td: not a pstats dump, or a damaged one: expected %s",
                   at - marshal->start, expected);
    return marshal->end;
}

position pk_marshal_return(struct marshal *marshal, position at, struct detour detour)
{
    marshal->referents.count = detour.referent_count;
    marshal->reread += (size_t)(at - detour.target);
    if (marshal->reread / MAX_EXPANSION > (size_t)(marshal->end - marshal->start))
        pk_source_fail(marshal->source,
                       "offset %td: shared values expand past the limit of %d times",
                       detour.resume - marshal->start, MAX_EXPANSION);
    return marshal->source->failed ? marshal->end : detour.resume;
}

/* A sign and a count of 15-bit digits, lowest first. */
static position read_long(struct marshal *marshal, position at, int64_t *value)
{
    int64_t length = (int32_t)load_32(at + 1), digits = llabs(length);
    __int128_t magnitude = 0;
    for (int64_t i = MIN(digits, 6); i--;)
        magnitude = magnitude << MARSHAL_DIGIT_BITS | (load_32(at + 5 + 2 * i) & 0x7fff);
    if (digits > 5 || magnitude > INT64_MAX)
        return pk_marshal_fail(marshal, at, "an integer of at most 63 bits");
    *value = (int64_t)(length < 0 ? -magnitude : magnitude);
    return at + 5 + 2 * digits;
}

position pk_marshal_any_integer(struct marshal *marshal, position at, int64_t *value)
{
    position next;
    *value = 0;
    if (marshal_type(at) == MARSHAL_LONG) {
        next = read_long(marshal, at, value);
    } else if (marshal_type(at) == MARSHAL_INT64) {
        *value = (int64_t)load_64(at + 1);
        next = at + 9;
    } else {
        return pk_marshal_fail(marshal, at, "an integer");
    }
    marshal_remember(marshal, at, (struct referent){REFERENT_INTEGER, *value});
    return next;
}

static position read_float(struct marshal *marshal, position at, int64_t *nanoseconds)
{
    uint8_t magnitude[8];
    memcpy(magnitude, at + 1, sizeof magnitude);
    magnitude[7] &= 0x7f;
    if (!marshal_seconds(magnitude, nanoseconds))
        return pk_marshal_fail(marshal, at, "a finite time of less than 272 years");
    if (at[8] != magnitude[7])
        *nanoseconds = -*nanoseconds;
    return at + 9;
}

static position read_text_float(struct marshal *marshal, position at, int64_t *nanoseconds)
{
    struct span text = {(const char *)at + 2, at[1]};
    if (at[1] > marshal->end - at - 2)
        return fail_cut(marshal);
    struct decimal seconds;
    if (pk_decimal_parse(text, &seconds) != DECIMAL_OK ||
        __builtin_mul_overflow(seconds.digits, NANOSECONDS / power_of_ten(seconds.decimals),
                               nanoseconds))
        return pk_marshal_fail(marshal, at, "a time");
    return at + 2 + text.length;
}

position pk_marshal_any_time(struct marshal *marshal, position at, int64_t *nanoseconds)
{
    position next = at + 5;
    *nanoseconds = 0;
    if (marshal_type(at) == MARSHAL_FLOAT || marshal_type(at) == MARSHAL_TEXT_FLOAT) {
        next = marshal_type(at) == MARSHAL_FLOAT ? read_float(marshal, at, nanoseconds)
                                                 : read_text_float(marshal, at, nanoseconds);
        marshal_remember(marshal, at, (struct referent){REFERENT_TIME, *nanoseconds});
    } else if (!marshal_follow(marshal, at, REFERENT_TIME, nanoseconds)) {
        next = marshal_integer(marshal, at, nanoseconds);
        if (__builtin_mul_overflow(*nanoseconds, NANOSECONDS, nanoseconds))
            next = pk_marshal_fail(marshal, at, "a time of less than 272 years");
    }
    /* The profile module's calibration can overshoot. */
    if (*nanoseconds < 0) {
        marshal->negative_time = true;
        *nanoseconds = 0;
    }
    return next;
}

/* Python stores a path's byte NN that is not UTF-8 as U+DCNN. Python 2 stored the byte itself. */
static struct span restore_bytes(struct text *scratch, struct span text)
{
    text_clear(scratch);
    for (size_t i = 0; i < text.length; i++) {
        const uint8_t *bytes = (const uint8_t *)text.text + i;
        char byte = text.text[i];
        if (i + 2 < text.length && bytes[0] == 0xed && (bytes[1] | 1) == 0xb3) {
            byte = (char)(bytes[1] << 6 | (bytes[2] & 0x3f));
            i += 2;
        }
        pk_text_append(scratch, &byte, 1);
    }
    return text_span(scratch);
}

/* The address in "<built-in method __new__ of type object at 0x7f12>" differs per process. */
static struct span drop_address(struct text *scratch, struct span name)
{
    static const char marker[] = " at 0x";
    struct span before = name;
    while (span_ends_with(before, ">"))
        before.length--;
    struct span closers = span_between(before.text + before.length, name.text + name.length);
    while (before.length && isxdigit((uint8_t)before.text[before.length - 1]))
        before.length--;
    if (!span_ends_with(before, marker))
        return name;
    before.length -= strlen(marker);
    if (name.text == text_string(scratch))
        scratch->bytes.count = before.length;
    else
        pk_text_append(text_clear(scratch), before.text, before.length);
    for (size_t i = 0; i < closers.length; i++)
        text_add(scratch, ">");
    return text_span(scratch);
}

static position read_literal(struct marshal *marshal, position at, size_t header, int64_t *id)
{
    struct span text = {(const char *)at + header, header == 2 ? at[1] : load_32(at + 1)};
    if ((ptrdiff_t)(header + text.length) > marshal->end - at)
        return fail_cut(marshal);
    position next = at + header + text.length;
    if (header != 2 && span_has(text, '\xed'))
        text = restore_bytes(&marshal->scratch, text);
    if (span_ends_with(text, ">"))
        text = drop_address(&marshal->scratch, text);

    *id = pk_part_string(marshal->part, text);
    marshal_remember(marshal, at, (struct referent){REFERENT_STRING, *id});
    if (marshal->scratch.failed ||
        (*at == MARSHAL_INTERNED && !array_push(&marshal->interned, (uint32_t)*id)))
        pk_part_fail_memory(marshal->part);
    return next;
}

position pk_marshal_any_string(struct marshal *marshal, position at, int64_t *id)
{
    uint8_t type = marshal_type(at);
    *id = EMPTY_STRING;
    if (type == MARSHAL_SHORT_ASCII || type == MARSHAL_SHORT_ASCII_INTERNED)
        return read_literal(marshal, at, 2, id);
    if (type == MARSHAL_UNICODE || type == MARSHAL_BYTES || type == MARSHAL_INTERNED ||
        type == MARSHAL_ASCII || type == MARSHAL_ASCII_INTERNED)
        return read_literal(marshal, at, 5, id);
    if (type != MARSHAL_INTERNED_REFERENCE || load_32(at + 1) >= marshal->interned.count)
        return pk_marshal_fail(marshal, at, "a string");
    *id = marshal->interned.items[load_32(at + 1)];
    return at + 5;
}
