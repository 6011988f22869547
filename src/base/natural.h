#ifndef BASE_NATURAL_H
#define BASE_NATURAL_H

#include "base/text.h"

/*
 * Orders names by the value of the numbers in them: t.1e-05 < t.0.25 < t.0.5 < t.10.0.
 * Like strcmp it is a total order, and 0 only for equal strings.
 */
int pk_natural_compare(const char *left, const char *right);

/* Moves `found`, which starts zeroed, to the name's next number. False after the last. */
bool pk_next_number(const char *name, struct span *found, long double *value);

#endif
