/* What went wrong with regions. The first of each kind is printed, and each part warns of its own.
 */
#ifndef REGION_TROUBLE_H
#define REGION_TROUBLE_H

#include "base/error.h"

#include <profkit/profile.h>

enum trouble {
    TROUBLE_MISMATCH,
    TROUBLE_DEPTH,
    TROUBLE_MEMORY,
    TROUBLE_KINDS,
};

/* To the program's standard error. */
PRINTF_LIKE(1) void pk_region_say(const char *format, ...);
PRINTF_LIKE(2) void pk_trouble(enum trouble kind, const char *format, ...);

/* Warns the part of the troubles since the last call, and returns their set. */
unsigned pk_troubles_take(profkit_part *part);
/* For a part that was not written after all. */
void pk_troubles_put_back(unsigned set);
void pk_troubles_forget(void);

#endif
