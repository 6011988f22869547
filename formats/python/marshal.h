/*
 * Reads the values that pstats dumps hold from Python's marshal format, versions 0 to 5, in one
 * pass and without building objects.
 *
 * Each function takes a position and returns the one after the value. On failure it fails the
 * source and returns the end. The source's padding is no valid value, so whatever is read from
 * there fails as well, and a caller need only check once per loop.
 */
#ifndef FORMATS_PYTHON_MARSHAL_H
#define FORMATS_PYTHON_MARSHAL_H

#include "base/bytes.h"
#include "formats/format.h"

enum marshal_type {
    MARSHAL_END = '0',
    MARSHAL_TRUE = 'T',
    MARSHAL_INT = 'i',
    MARSHAL_INT64 = 'I',
    MARSHAL_LONG = 'l',
    MARSHAL_FLOAT = 'g',
    MARSHAL_TEXT_FLOAT = 'f',
    MARSHAL_BYTES = 's',
    MARSHAL_INTERNED = 't',
    MARSHAL_INTERNED_REFERENCE = 'R', /* Python 2 */
    MARSHAL_UNICODE = 'u',
    MARSHAL_ASCII = 'a',
    MARSHAL_ASCII_INTERNED = 'A',
    MARSHAL_SHORT_ASCII = 'z',
    MARSHAL_SHORT_ASCII_INTERNED = 'Z',
    MARSHAL_TUPLE = '(',
    MARSHAL_SMALL_TUPLE = ')',
    MARSHAL_DICT = '{',
    MARSHAL_REFERENCE = 'r',
    MARSHAL_REFERABLE = 0x80, /* a flag: the value takes the next number for references */
};

enum {
    MARSHAL_DIGIT_BITS = 15,
    /* More than the values in any one entry or arc, short of its callers. */
    MARSHAL_RECORD_VALUES = 16,
};

#define NANOSECONDS 1000000000

/* What a reference stands for, already converted, so that following it costs no lookup. */
struct referent {
    enum {
        REFERENT_CONTAINER, /* a tuple or dict: its offset, from which it is read again */
        REFERENT_INTEGER,
        REFERENT_TIME,     /* in nanoseconds */
        REFERENT_STRING,   /* a string id */
        REFERENT_FUNCTION, /* a (file, line, name) tuple: a function id */
    } kind;
    int64_t value;
};

typedef const uint8_t *position;

struct marshal {
    struct source *source;
    profkit_part *part;
    position start, end;
    ARRAY(struct referent) referents;
    ARRAY(uint32_t) interned;
    size_t reread;      /* bytes read again through references */
    bool negative_time; /* one was met, and read as zero */
    struct text scratch;
};

position pk_marshal_fail(struct marshal *marshal, position at, const char *expected);
position pk_marshal_any_integer(struct marshal *marshal, position at, int64_t *value);
position pk_marshal_any_time(struct marshal *marshal, position at, int64_t *nanoseconds);
position pk_marshal_any_string(struct marshal *marshal, position at, int64_t *id);
void pk_marshal_free(struct marshal *marshal);

static inline uint8_t marshal_type(position at)
{
    return *at & (uint8_t)~MARSHAL_REFERABLE;
}

/* Call before each record: the functions here number referents without checking for room. */
static inline bool marshal_make_room(struct marshal *marshal)
{
    return array_reserve(&marshal->referents, marshal->referents.count + MARSHAL_RECORD_VALUES) ||
           pk_source_fail_memory(marshal->source);
}

/* Gives the value at `at` the next number, if it asks for one. */
static inline void marshal_remember(struct marshal *marshal, position at, struct referent referent)
{
    marshal->referents.items[marshal->referents.count] = referent;
    marshal->referents.count += *at / MARSHAL_REFERABLE;
}

/* True if `at` holds a reference to a referent of this kind. It is five bytes long. */
static inline bool marshal_follow(const struct marshal *marshal, position at, unsigned kind,
                                  int64_t *value)
{
    uint32_t number = load_32(at + 1);
    if (*at != MARSHAL_REFERENCE || number >= marshal->referents.count ||
        marshal->referents.items[number].kind != kind)
        return false;
    *value = marshal->referents.items[number].value;
    return true;
}

static inline position marshal_integer(struct marshal *marshal, position at, int64_t *value)
{
    if (marshal_follow(marshal, at, REFERENT_INTEGER, value))
        return at + 5;
    if (marshal_type(at) != MARSHAL_INT)
        return pk_marshal_any_integer(marshal, at, value);
    *value = (int32_t)load_32(at + 1);
    marshal_remember(marshal, at, (struct referent){REFERENT_INTEGER, *value});
    return at + 5;
}

/* False for what is negative, infinite, no number, or centuries long. */
static inline bool marshal_seconds(position at, int64_t *nanoseconds)
{
    /* Doubles that are not negative are ordered as their bits are. This is 2^33. */
    const uint64_t limit = 0x4200000000000000;
    uint64_t bits = load_64(at);
    if (bits >= limit)
        return false;
    double seconds;
    memcpy(&seconds, &bits, sizeof seconds);
    *nanoseconds = (int64_t)(seconds * NANOSECONDS + 0.5); // NOLINT(bugprone-incorrect-roundings)
    return true;
}

static inline position marshal_time(struct marshal *marshal, position at, int64_t *nanoseconds)
{
    if (*at == MARSHAL_FLOAT && marshal_seconds(at + 1, nanoseconds))
        return at + 9;
    return pk_marshal_any_time(marshal, at, nanoseconds);
}

static inline position marshal_string(struct marshal *marshal, position at, int64_t *id)
{
    if (marshal_follow(marshal, at, REFERENT_STRING, id))
        return at + 5;
    return pk_marshal_any_string(marshal, at, id);
}

/* The length of the tuple at `at`, or 0 for anything else. */
static inline uint32_t marshal_tuple_length(position at)
{
    if (marshal_type(at) == MARSHAL_SMALL_TUPLE)
        return at[1];
    return marshal_type(at) == MARSHAL_TUPLE ? load_32(at + 1) : 0;
}

/* Steps over the header of a tuple or dict. */
static inline position marshal_enter(struct marshal *marshal, position at)
{
    marshal_remember(marshal, at, (struct referent){REFERENT_CONTAINER, at - marshal->start});
    if (marshal_type(at) == MARSHAL_SMALL_TUPLE)
        return at + 2;
    return at + (marshal_type(at) == MARSHAL_TUPLE ? 5 : 1);
}

/* Reading a shared container a second time, from `begin` to `end`. */
struct detour {
    position target, resume; /* resume is NULL if there was no reference to follow */
    size_t referent_count;
};

static inline position marshal_detour_begin(const struct marshal *marshal, position at,
                                            struct detour *detour)
{
    int64_t offset;
    detour->resume = NULL;
    if (!marshal_follow(marshal, at, REFERENT_CONTAINER, &offset))
        return at;
    *detour = (struct detour){marshal->start + offset, at + 5, marshal->referents.count};
    return detour->target;
}

position pk_marshal_return(struct marshal *marshal, position at, struct detour detour);

static inline position marshal_detour_end(struct marshal *marshal, position at,
                                          const struct detour *detour)
{
    return detour->resume ? pk_marshal_return(marshal, at, *detour) : at;
}

#endif
