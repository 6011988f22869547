/* Figures as people read them, the same in every locale. */
#ifndef GRAPH_QUANTITY_H
#define GRAPH_QUANTITY_H

#include "base/text.h"

#include <profkit/graph.h>

/* "6.00 s", "412 ms", "1.50 GB", "90". */
void pk_text_append_quantity(struct text *text, const profkit_metric *metric, int64_t value);
/* The same for a mean or the like, which is not negative. */
void pk_text_append_rounded(struct text *text, const profkit_metric *metric, double value);
/* In full, with three more decimals than the values have where they fit. */
void pk_text_append_statistic(struct text *text, double value, unsigned decimals);
/* "75.00", without the sign. */
void pk_text_append_percent(struct text *text, const profkit_metric *metric, int64_t value);
/* "1 part", "3 parts". */
void pk_text_append_count(struct text *text, size_t count, const char *noun);

#endif
