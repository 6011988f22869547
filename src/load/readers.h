/* The readers that a caller brings. */
#ifndef LOAD_READERS_H
#define LOAD_READERS_H

#include "formats/format.h"

#include <profkit/reader.h>

struct own_format {
    struct format format; /* has no functions */
    profkit_reader reader;
};

/* As pk_format_named and pk_format_of, but the caller's formats come first. */
const struct format *pk_any_format_named(const profkit_inputs *inputs, const char *name,
                                         profkit_error *error);
const struct format *pk_any_format_of(const profkit_inputs *inputs, struct source *source,
                                      const struct format *named);
bool pk_any_format_read(const struct format *format, const struct reading *reading);

#endif
