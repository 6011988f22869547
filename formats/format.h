/* The formats that can be read. A new one is two functions in a file, and a row in table.c. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "base/source.h"
#include "model/part.h"

#include <profkit/load.h>

/* What a reader keeps from one file of a thread to the next. */
struct reader_cache {
    void *data;
    void (*release)(void *data);
};

/* A further file of the same run, which belongs in the same part. */
struct companion {
    const char *path;
    const struct companion *next;
};

struct reading {
    struct source *source;
    profkit_part *part; /* the caller commits or discards it, under `name` */
    const char *name;
    const profkit_load_options *options; /* a format named there settles what is ambiguous */
    unsigned threads;                    /* that this one file may use */
    struct reader_cache *cache;
    const struct companion *companions;
};

static inline bool selects_samples(const profkit_load_options *options)
{
    return options->command_count || options->pid_count || options->tid_count;
}

/* Looks at the source, and takes nothing from it. */
typedef bool recogniser(struct source *source);
/* On failure the source's error is set. */
typedef bool format_reader(const struct reading *reading);

recogniser pk_merged_recognise, pk_pstats_recognise, pk_perf_recognise, pk_collapse_recognise;
recogniser pk_archive_recognise, pk_chrome_recognise, pk_gpu_sqlite_recognise,
    pk_gpu_table_recognise;
recogniser pk_cupti_text_recognise, pk_timemory_recognise, pk_closed_report_recognise;
format_reader pk_chrome_read, pk_gpu_sqlite_read, pk_gpu_table_read;
format_reader pk_cupti_text_read, pk_timemory_read, pk_closed_report_read;
format_reader pk_archive_read, pk_merged_read, pk_pstats_read, pk_perf_read, pk_collapse_read;

struct format {
    const char *name; /* gprof2dot's, where it has one */
    recogniser *recognise;
    format_reader *read;
    bool has_threads; /* its reader can select samples */
};

const struct format *pk_format_named(const char *name, profkit_error *error);
/* The format of an open source. `named` may be NULL. Fails the source if it returns NULL. */
const struct format *pk_format_of(struct source *source, const struct format *named);

#endif
