#include "formats/perf/stack_writer.h"

enum {
    MOST_INLINED_LEAVES = 256
};

static uint32_t function_at(const uint32_t *frames, size_t index)
{
    return frames[index] & ~FRAME_INLINED;
}

/* One stack after another mostly starts the same, so only the rest is looked up. */
static uint32_t descend(struct stack_writer *writer, const uint32_t *frames, size_t depth)
{
    if (!array_reserve(&writer->path, depth)) {
        pk_part_fail_memory(writer->part);
        return NO_ID;
    }
    struct pair *path = writer->path.items;
    size_t level = 0, known = MIN(writer->path.count, depth);
    while (level < known && path[level].from == function_at(frames, depth - 1 - level))
        level++;
    if (level < depth)
        writer->path.count = depth;
    for (; level < depth; level++) {
        uint32_t function = function_at(frames, depth - 1 - level);
        uint32_t parent = level ? path[level - 1].to : NO_ID;
        path[level] = (struct pair){function, profkit_part_frame(writer->part, parent, function)};
    }
    return path[depth - 1].to;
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
    uint32_t frame = descend(writer, frames + real, depth - real);
    profkit_part_add_stack(writer->part, metric, frame, value, PROFKIT_UNKNOWN, samples);
}
