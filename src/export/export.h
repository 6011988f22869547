/* The writers for other viewers. Each gets the view of the metric that was asked for. */
#ifndef EXPORT_EXPORT_H
#define EXPORT_EXPORT_H

#include "base/decimal.h"
#include "graph/graph.h"

typedef bool exporter(const profkit_graph *graph, FILE *stream, profkit_error *error);

exporter pk_export_pstats, pk_export_merged_with_pstats, pk_export_callgrind;
exporter pk_export_pprof, pk_export_collapse, pk_export_speedscope;

/* For formats that hold only integers: `unit` after the size of a step, as in "0.01count". */
void pk_text_append_step(struct text *text, unsigned decimals, const char *unit);

/* The cost that --focus left out, which a view counts in its total and does not show. */
static inline int64_t outside_the_focus(const profkit_graph *graph)
{
    int64_t rest = graph_total(graph);
    for (size_t node = 0; node < graph->nodes.count; node++)
        rest -= node_figures(graph, node)->self;
    return rest;
}

/* Writes the text out and empties it, once it is long enough to be worth a call. */
static inline void text_spill(struct text *text, FILE *stream, size_t least)
{
    if (text->bytes.count >= least) {
        fwrite(text_string(text), 1, text->bytes.count, stream);
        text_clear(text);
    }
}

enum {
    SPILL_BYTES = 64 << 10
};

#endif
