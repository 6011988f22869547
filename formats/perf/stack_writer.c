#include "formats/perf/stack_writer.h"

enum {
    MOST_INLINED_LEAVES = 256
};

static uint32_t function_at(const uint32_t *frames, size_t index)
{
    return frames[index] & ~FRAME_INLINED;
}

/* Adds to the totals of frame 0 and of the call to it, unless either is on the stack again. */
static void add_inlined(profkit_part *part, uint32_t metric, const uint32_t *frames, size_t depth,
                        int64_t value)
{
    uint32_t callee = function_at(frames, 0), caller = function_at(frames, 1);
    bool function_repeats = false, call_repeats = false;
    for (size_t i = 1; i < depth; i++) {
        bool same = function_at(frames, i) == callee;
        function_repeats |= same;
        call_repeats |= same && i + 1 < depth && function_at(frames, i + 1) == caller;
    }
    profkit_figures figures = figures_of_total(value, false);
    figures.self = figures.samples = 0;
    if (!function_repeats)
        profkit_part_add_function(part, metric, callee, &figures);
    if (!call_repeats)
        profkit_part_add_arc(part, metric, caller, callee, &figures);
}

/*
 * Self cost goes to the function that holds the code, and those inlined there get only a total.
 * A stack cannot say that, so they go into the tables, which the view adds to the stacks.
 */
void pk_write_stack(struct stack_writer *writer, uint32_t metric, const uint32_t *frames,
                    size_t depth, int64_t value, int64_t samples)
{
    size_t real = 0;
    while (real + 1 < depth && frames[real] & FRAME_INLINED)
        real++;
    for (size_t i = real - MIN(real, MOST_INLINED_LEAVES); i < real; i++)
        add_inlined(writer->part, metric, frames + i, depth - i, value);
    for (size_t i = real; i < depth; i++)
        chain_add(&writer->chain, writer->part, function_at(frames, i));
    uint32_t frame =
        pk_chain_end(&writer->chain, writer->part, &writer->part->stacks, INNERMOST_FIRST);
    profkit_part_add_stack(writer->part, metric, frame, value, PROFKIT_UNKNOWN, samples);
}
