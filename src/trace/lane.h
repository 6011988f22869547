/*
 * What is open on one host thread as time goes by. The time between two events goes to the
 * innermost span. The recorder drives a lane live, and trace.h drives one from sorted events.
 */
#ifndef TRACE_LANE_H
#define TRACE_LANE_H

#include "trace/contexts.h"

struct open_span {
    uint32_t function;
    uint32_t chain; /* the host stack at its start, or NO_ID */
    int64_t tag;    /* the driver's own */

    uint32_t context;
    uint32_t last_chain; /* its own, or the innermost around it */
    bool has_launched;
};

struct lane {
    struct contexts *contexts;
    uint32_t base; /* the context around the outermost span, or NO_ID */
    int64_t now;
    ARRAY(struct open_span) open;
};

static inline uint32_t lane_context(const struct lane *lane)
{
    return lane->open.count ? lane->open.items[lane->open.count - 1].context : lane->base;
}

/* Takes the span's first three fields. Time never runs backwards: an earlier one counts as now. */
void pk_lane_open(struct lane *lane, int64_t time, struct open_span span);
/* Those that were opened after it stay open. */
void pk_lane_close(struct lane *lane, int64_t time, size_t index);
/* Notes that the open spans have launched something, and returns the context to hang it under. */
uint32_t pk_lane_launch(struct lane *lane);
/* Goes on in another tree, in which the open spans count as called again. */
void pk_lane_move(struct lane *lane, int64_t time, struct contexts *contexts);

#endif
