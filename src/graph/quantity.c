#include "graph/quantity.h"

#include "base/decimal.h"
#include "model/figures.h"

#include <math.h>

/* Each step is a thousand times the one before. */
static const struct scale {
    const char *unit;
    double least; /* smaller values are written in full */
    const char *steps[8];
} scales[] = {
    {"ns", 0, {"ns", "µs", "ms", "s"}},
    {"bytes", 0, {"B", "kB", "MB", "GB", "TB", "PB"}},
    {"count", 1e6, {"", "k", "M", "G", "T", "P"}},
};

/* Three significant digits, or more where the steps run out. */
static void append_scaled(struct text *text, const struct scale *scale, double value)
{
    size_t step = 0;
    for (; value >= 999.5 && scale->steps[step + 1]; step++)
        value /= 1000;
    unsigned decimals = step ? (unsigned)(value < 99.95) + (unsigned)(value < 9.995) : 0;
    pk_text_append_fixed(text, llround(value * (double)power_of_ten(decimals)), decimals);
    text_add(text, " ");
    text_add(text, scale->steps[step]);
}

void pk_text_append_quantity(struct text *text, const profkit_metric *metric, int64_t value)
{
    double size = (double)value / (double)power_of_ten(metric->decimals);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        if (!strcmp(metric->unit, scales[i].unit) && size >= scales[i].least) {
            append_scaled(text, &scales[i], size);
            return;
        }
    }
    pk_text_append_decimal(text, value, metric->decimals);
    if (*metric->unit && strcmp(metric->unit, "count") != 0) {
        text_add(text, " ");
        pk_text_append_printable(text, metric->unit);
    }
}

void pk_text_append_percent(struct text *text, const profkit_metric *metric, int64_t value)
{
    pk_text_append_fixed(text, metric->total ? value_share(10000, value, metric->total) : 0, 2);
}

void pk_text_append_count(struct text *text, size_t count, const char *noun)
{
    pk_text_printf(text, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}
