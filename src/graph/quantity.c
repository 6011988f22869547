#include "graph/quantity.h"

#include "base/decimal.h"
#include "model/figures.h"

#include <math.h>

/* Each step is a thousand times the one before. Rates are spelled as their tools spell them. */
static const struct scale {
    const char *unit;
    double least;    /* smaller values are written in full */
    unsigned digits; /* significant ones, or more where the steps run out */
    const char *steps[8];
} scales[] = {
    {"ns", 0, 3, {" ns", " µs", " ms", " s"}},
    {"bytes", 0, 3, {" B", " kB", " MB", " GB", " TB", " PB"}},
    {"count", 1e6, 3, {"", " k", " M", " G", " T", " P"}},
    {"B/s", 0, 4, {"B/s", "KB/s", "MB/s", "GB/s", "TB/s"}},
    {"hz", 0, 4, {" Hz", " kHz", " MHz", " GHz"}},
};

static void append_scaled(struct text *text, const struct scale *scale, double value, double base)
{
    size_t step = 0;
    for (; value >= base - 0.5 && scale->steps[step + 1]; step++)
        value /= base;
    unsigned decimals = step ? scale->digits - 3 + (value < 99.95) + (value < 9.995) : 0;
    pk_text_append_fixed(text, llround(value * (double)power_of_ten(decimals)), decimals);
    text_add(text, scale->steps[step]);
}

/* A mean to two decimals, or to three digits if it is small. */
static void append_mean(struct text *text, int64_t value, unsigned decimals)
{
    unsigned dropped = 0;
    while (decimals - dropped > 2 && value / power_of_ten(dropped) >= 1000)
        dropped++;
    pk_text_append_decimal(text, value_share(value, 1, power_of_ten(dropped)), decimals - dropped);
}

void pk_text_append_quantity(struct text *text, const profkit_metric *metric, int64_t value)
{
    double size = (double)value / (double)power_of_ten(metric->decimals);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        if (!strcmp(metric->unit, scales[i].unit) && size >= scales[i].least) {
            append_scaled(text, &scales[i], size, metric->is_binary ? 1024 : 1000);
            return;
        }
    }
    bool is_level = !strcmp(metric->unit, "level"); /* nvprof's, from 0 to 10 */
    if (is_level)
        text_add(text, size < 0.5   ? "Idle ("
                       : size < 3.5 ? "Low ("
                       : size < 6.5 ? "Mid ("
                       : size < 9.5 ? "High ("
                                    : "Max (");
    (metric->is_gauge ? append_mean : pk_text_append_decimal)(text, value, metric->decimals);
    if (is_level || !strcmp(metric->unit, "percent")) {
        text_add(text, is_level ? ")" : "%");
    } else if (*metric->unit && strcmp(metric->unit, "count") != 0) {
        text_add(text, " ");
        pk_text_append_printable(text, metric->unit);
    }
}

void pk_text_append_rounded(struct text *text, const profkit_metric *metric, double value)
{
    profkit_metric finer = *metric;
    if (value < 1000 && value != floor(value)) {
        finer.decimals += 2;
        value *= 100;
    }
    pk_text_append_quantity(text, &finer, llround(fmin(value, 9.2e18)));
}

/* printf would take most of a table's time. */
void pk_text_append_statistic(struct text *text, double value, unsigned decimals)
{
    unsigned more = value < 9e15 ? 3 : 0;
    pk_text_append_decimal(text, llroundl(fminl((long double)value * power_of_ten(more), 9.2e18L)),
                           decimals + more);
}

void pk_text_append_percent(struct text *text, const profkit_metric *metric, int64_t value)
{
    pk_text_append_fixed(text, metric->total ? value_share(10000, value, metric->total) : 0, 2);
}

void pk_text_append_count(struct text *text, size_t count, const char *noun)
{
    pk_text_printf(text, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}
