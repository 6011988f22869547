/* Numbers and units as profilers, locales and spreadsheets write them. */
#ifndef FORMATS_TEXT_QUANTITIES_H
#define FORMATS_TEXT_QUANTITIES_H

#include "base/decimal.h"

struct unit {
    char name[48];  /* without a prefix: "ns", "bytes", "B/s", "hz", "percent", "count", ... */
    int64_t factor; /* how many of those one of it is */
};

/* `thousand` is what K stands for before bytes. */
struct unit pk_unit(struct span text, int64_t thousand);

/* The decimal mark that a number shows its file to have, or 0: "1,234" could have either. */
int pk_decimal_mark(struct span number);

/*
 * Reads "21,058,944", "1.5e3", "304.41ms" or "Low (1)". `unit` gets what follows the number.
 * `mark` is the decimal mark to assume where the number does not show it.
 */
bool pk_quantity(struct span text, int mark, struct decimal *number, struct span *unit);

#endif
