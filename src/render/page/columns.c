#include "render/page/columns.h"

#include "base/decimal.h"

#include <math.h>

static void start_value(struct text *json, const char *key)
{
    const size_t count = json->bytes.count;
    if (count && json->bytes.items[count - 1] != '[' && json->bytes.items[count - 1] != '{')
        text_add(json, ",");
    if (key) {
        pk_text_append_json(json, key);
        text_add(json, ":");
    }
}

void pk_emit_open(struct text *json, const char *key, const char *bracket)
{
    start_value(json, key);
    text_add(json, bracket);
}

void pk_emit_integer(struct text *json, const char *key, int64_t value)
{
    start_value(json, key);
    if (value < 0)
        text_add(json, "-1");
    else
        pk_text_append_decimal(json, value, 0);
}

void pk_emit_number(struct text *json, const char *key, double value)
{
    if (value < 0 || (value < 9e18 && value == floor(value))) {
        pk_emit_integer(json, key, value < 0 ? -1 : (int64_t)value);
        return;
    }
    start_value(json, key);
    if (value >= 1 && value < 9e12)
        pk_text_append_decimal(json, llround(value * 1e4), 4);
    else
        pk_text_printf(json, "%.*g", value < 1 ? 6 : 17, value);
}

void pk_emit_string(struct text *json, const char *key, const char *raw)
{
    start_value(json, key);
    pk_text_append_json(json, raw);
}
