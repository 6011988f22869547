/* JSON that is mostly long arrays of numbers, which compress and parse best. */
#ifndef RENDER_PAGE_COLUMNS_H
#define RENDER_PAGE_COLUMNS_H

#include "base/text.h"

/* Each starts a member with that key, or an item of an array if the key is NULL. */
void pk_emit_open(struct text *json, const char *key, const char *bracket);
/* Any negative number is written as -1, which stands for unknown. */
void pk_emit_integer(struct text *json, const char *key, int64_t value);
void pk_emit_number(struct text *json, const char *key, double value);
void pk_emit_string(struct text *json, const char *key, const char *raw);

/* An array of what `expression` gives for each `i` below `count`. */
#define JSON_COLUMN(json, key, write, count, expression) \
    do {                                                 \
        pk_emit_open(json, key, "[");                    \
        for (size_t i = 0; i < (count); i++)             \
            write(json, NULL, expression);               \
        text_add(json, "]");                             \
    } while (0)

#define JSON_INTEGERS(json, key, count, expression) \
    JSON_COLUMN(json, key, pk_emit_integer, count, (int64_t)(expression))
#define JSON_NUMBERS(json, key, count, expression) \
    JSON_COLUMN(json, key, pk_emit_number, count, expression)

#endif
