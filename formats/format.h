/* The formats that can be read. A new one is two functions in a file, and a row in table.c. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "base/source.h"
#include "model/part.h"

struct reading {
    struct source *source;
    profkit_part *part; /* the caller commits or discards it */
    bool format_named;  /* the user named the format, which settles what is ambiguous */
};

/* Looks at the source, and takes nothing from it. */
typedef bool recogniser(struct source *source);
/* On failure the source's error is set. */
typedef bool reader(const struct reading *reading);

recogniser pk_merged_recognise, pk_pstats_recognise, pk_collapse_recognise;
reader pk_merged_read, pk_pstats_read, pk_collapse_read;

struct format {
    const char *name; /* gprof2dot's, where it has one */
    recogniser *recognise;
    reader *read;
};

const struct format *pk_format_named(const char *name, profkit_error *error);
/* The format of an open source. `named` may be NULL. Fails the source if it returns NULL. */
const struct format *pk_format_of(struct source *source, const struct format *named);

#endif
