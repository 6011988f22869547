/* The state of reading a GPU tool's tables, and the two things that a row can be. */
#ifndef FORMATS_GPU_TABLE_TABLE_H
#define FORMATS_GPU_TABLE_TABLE_H

#include "formats/gpu/gpu.h"
#include "formats/gpu/hardware.h"
#include "formats/gpu/table/dialects.h"
#include "formats/text/quantities.h"

struct column {
    uint32_t title; /* in the table's strings */
    bool is_wide;
    struct unit unit;
};

/* In Nsight Compute's details, one metric's name comes in several sections. */
struct reading_of_metric {
    uint32_t place;  /* 1 + the section and label that own the plain name */
    uint32_t launch; /* that it was last seen in */
    struct decimal value;
};

struct table {
    struct source *source;
    struct trace trace;
    struct hardware hardware;
    struct cells cells;
    struct string_table strings;
    int decimal_mark;

    struct header header;
    ARRAY(struct column) columns;
    bool is_muted;          /* within a part of nvprof's output that repeats another */
    profkit_kind last_kind; /* text names it only on a block's first row */

    /* One report's work must not be counted again from another report in the same file. */
    const struct dialect *suppliers[PROFKIT_KIND_MEMSET + 1];
    ARRAY(uint32_t) kernels;                 /* by string: 1 + its function */
    ARRAY(struct reading_of_metric) metrics; /* by string */
    uint32_t launch, timed_launch;           /* count from 1 */
    struct text launch_id;
    uint32_t rows;
    bool has_rounded_times;
};

static inline bool has_column(const struct table *table, enum role role)
{
    return table->header.columns[role] != NO_ID;
}

static inline struct span cell_at(const struct table *table, size_t column)
{
    return column < table->cells.list.count ? table->cells.list.items[column] : span_of("");
}

static inline struct span cell_of(const struct table *table, enum role role)
{
    return cell_at(table, table->header.columns[role]);
}

static inline int64_t thousand_of(const struct table *table)
{
    return table->header.dialect->is_nvprof ? 1024 : 1000;
}

/* 0 after a failure. */
uint32_t pk_table_string(struct table *table, struct span text);
uint32_t pk_table_kernel(struct table *table, struct span name);
/* How many launches or calls the row stands for. */
int64_t pk_table_count(struct table *table);

/* Each adds what the row in `cells` has of its kind. */
void pk_table_add_work(struct table *table);
void pk_table_add_metrics(struct table *table);

#endif
