/*
 * The file of profcat --keep-parts; profkit-formats(7) gives its layout. Each block stands alone,
 * so threads pack side by side, and memory does not grow with the file.
 */
#ifndef FORMATS_PROFKIT_ARCHIVE_H
#define FORMATS_PROFKIT_ARCHIVE_H

#include "model/part.h"

#include <pthread.h>

#define ARCHIVE_MAGIC "\x89PROFPTS"

enum {
    ARCHIVE_VERSION = 1,
    ARCHIVE_MAGIC_BYTES = sizeof ARCHIVE_MAGIC - 1,
    /* The sizes of the shape, of the shape deflated and of the times, and their checksum. */
    BLOCK_HEADER_BYTES = 16,
};

enum archive_record {
    RECORD_PART,
    RECORD_LABEL,
    RECORD_END,
};

/* An entry is a function or an arc. Its tag says how it differs from what the block predicts. */
enum entry_tag {
    TAG_JUMP = 1 << 0,   /* it is not the one that followed the entry before it last time */
    TAG_COUNTS = 1 << 1, /* its calls or samples are not those of last time */
    TAG_ESTIMATED = 1 << 2,
    TAG_LEAF = 1 << 3,  /* its total is its self value */
    TAG_SUM = 1 << 4,   /* it is a function whose times are those of the arcs into it */
    TAG_CALLS = 1 << 5, /* of its counts only the calls are new, and all are primitive */
};

struct entry {
    struct pair ends; /* from NO_ID for a function */
    uint32_t next;
    int64_t calls, primitive_calls, samples;
};

/* A function's figures are stored less those of the arcs into it, which mostly leaves nothing. */
struct inflow {
    uint64_t self, total, calls, primitive_calls;
};

static inline void inflow_add(struct inflow *inflow, const profkit_figures *arc)
{
    inflow->self += (uint64_t)arc->self;
    inflow->total += (uint64_t)arc->total;
    inflow->calls += (uint64_t)arc->calls;
    inflow->primitive_calls += (uint64_t)arc->primitive_calls;
}

static inline uint64_t zigzag(uint64_t difference)
{
    return difference << 1 ^ (0 - (difference >> 63));
}

static inline uint64_t unzigzag(uint64_t coded)
{
    return coded >> 1 ^ (0 - (coded & 1));
}

/* The file that is being written. Batches of tasks take turns at it, in order. */
struct archive {
    FILE *stream;
    pthread_mutex_t lock; /* guards the stream and the rest */
    pthread_cond_t changed;
    size_t turn;
    off_t bytes;
    bool abandoned;
};

/* Fills one block after another. Set `archive` and zero the rest. */
struct packer {
    struct archive *archive;
    size_t turn;                  /* of its current batch */
    struct text shape;            /* what repeats from part to part, and is deflated */
    struct text times;            /* what does not */
    ARRAY(uint32_t) numbers;      /* by function: 1 + its number in the block, or 0 */
    ARRAY(struct inflow) inflows; /* by function; all zero between metrics */
    uint32_t function_count, last_entry;
    struct pair_table entry_ids;
    ARRAY(struct entry) entries;
};

/* Writes the header. A second call starts the file afresh. */
bool pk_archive_start(struct archive *archive, profkit_error *error);
/* Writes the profile's labels, and the end. */
bool pk_archive_finish(struct archive *archive, const profkit_profile *profile,
                       profkit_error *error);
/* Releases those who wait for a turn that will not come. */
void pk_archive_abandon(struct archive *archive);
/* Appends a block once it is the packer's turn. */
bool pk_archive_write(struct archive *archive, size_t turn, struct span shape, struct span times,
                      profkit_error *error);
void pk_archive_pass_turn(struct archive *archive, size_t turn, size_t next);

bool pk_pack(struct packer *packer, const profkit_part *part, const char *name,
             profkit_error *error);
bool pk_packer_end_turn(struct packer *packer, size_t next, profkit_error *error);
void pk_packer_free(struct packer *packer);

#endif
