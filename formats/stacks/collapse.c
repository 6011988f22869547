/* Folded stacks, as from stackcollapse, py-spy and async-profiler: "main;solve;flux 12". */
#include "base/scan.h"
#include "formats/format.h"
#include "formats/stacks/chain.h"
#include "formats/stacks/folded_line.h"
#include "formats/stacks/frame.h"

enum {
    QUOTED_BYTES = 60
};

/* One frame of the line before. Sorted files repeat most of it. */
struct step {
    size_t end; /* the offset of the semicolon after it */
    uint32_t frame;
};

/* A line above the first stack that may be a program's own output. */
struct doubt {
    size_t line;
    uint32_t function;
};

struct folder {
    struct source *source;
    profkit_part *part;
    uint32_t metric;
    struct spellings spellings; /* from the text of a frame to its function */
    struct text previous;
    ARRAY(struct step) steps;
    ARRAY(struct doubt) doubts;
    size_t weighed, stacks, with_two_weights;
    size_t skipped, first_skipped;
};

static uint32_t function_of(struct folder *folder, struct span frame)
{
    uint32_t *function = pk_spelling(&folder->spellings, folder->part, frame);
    if (function && *function == NO_ID) {
        struct frame_text split = pk_frame_split(span_trim(frame));
        *function = pk_named_function(folder->part, split.name, split.file, NO_TEXT);
    }
    return function ? *function : NO_ID;
}

static size_t common_length(struct span left, struct span right)
{
    size_t limit = MIN(left.length, right.length), length = 0;
    while (length + 8 <= limit && !memcmp(left.text + length, right.text + length, 8))
        length += 8;
    while (length < limit && left.text[length] == right.text[length])
        length++;
    return length;
}

/* The innermost frame of a stack. Only what differs from the line before is looked up. */
static uint32_t descend(struct folder *folder, struct span stack)
{
    size_t common = common_length(stack, text_span(&folder->previous));
    while (folder->steps.count && folder->steps.items[folder->steps.count - 1].end >= common)
        folder->steps.count--;
    struct step step = {SIZE_MAX, NO_ID};
    if (folder->steps.count)
        step = folder->steps.items[folder->steps.count - 1];

    for (size_t start = step.end + 1; start < stack.length; start = step.end + 1) {
        const char *semicolon = memchr(stack.text + start, ';', stack.length - start);
        step.end = semicolon ? (size_t)(semicolon - stack.text) : stack.length;
        if (step.end == start)
            continue;
        if (folder->steps.count == MAX_STACK_DEPTH) {
            pk_source_fail(folder->source, "line %zu: deeper than the limit of %d frames",
                           folder->source->line, MAX_STACK_DEPTH);
            break;
        }
        uint32_t function =
            function_of(folder, (struct span){stack.text + start, step.end - start});
        step.frame = profkit_part_frame(folder->part, step.frame, function);
        if (!array_push(&folder->steps, step))
            pk_part_fail_memory(folder->part);
    }
    folder->previous.bytes.count = common;
    pk_text_append(&folder->previous, stack.text + common, stack.length - common);
    return step.frame;
}

static bool ends_in_number(struct span stack)
{
    return take_last_while(&stack, is_digit).length && take_last_while(&stack, is_blank).length;
}

static void add_line(struct folder *folder, const struct folded_line *line)
{
    profkit_part *part = folder->part;
    struct decimal weight = line->weight;
    int64_t value = pk_scale_value(part, (struct scaled_metric){folder->metric, 1}, weight);
    pk_weigh(part, folder->metric, descend(folder, line->stack), value,
             weight.decimals ? PROFKIT_UNKNOWN : weight.digits);

    folder->weighed++;
    folder->stacks += line->kind == LINE_STACK;
    folder->with_two_weights += ends_in_number(line->stack);
    if (!folder->stacks && pk_reads_as_prose(line->stack) &&
        !array_push(&folder->doubts,
                    (struct doubt){folder->source->line, function_of(folder, line->stack)}))
        pk_part_fail_memory(part);
}

static void read_line(struct folder *folder, struct span text, bool terminated)
{
    struct source *source = folder->source;
    struct folded_line line = pk_folded_line(text);
    if (line.kind == LINE_STACK || line.kind == LINE_FRAME)
        add_line(folder, &line);
    else if (line.kind != LINE_NOTHING && !terminated)
        pk_source_fail(source, "line %zu: the file is cut short: its last line has no weight",
                       source->line);
    else if (line.kind == LINE_DAMAGED)
        pk_source_fail(source, "line %zu: a stack must end in a weight like 12 or 0.5, not '%.*s'",
                       source->line, (int)MIN(line.last_word.length, QUOTED_BYTES),
                       line.last_word.text);
    else if (line.kind == LINE_CHATTER && folder->weighed && !folder->skipped++)
        folder->first_skipped = source->line;
}

/* A doubtful line is a frame after all if the same frame calls something further down. */
static void settle_doubts(struct folder *folder)
{
    const struct pair_table *tree = &folder->part->stacks;
    bool *in_stack = allocate(folder->part->profile->functions.count, sizeof *in_stack);
    if (!in_stack) {
        pk_source_fail_memory(folder->source);
        return;
    }
    for (size_t i = 0; i < tree->pairs.count; i++) {
        struct pair frame = tree->pairs.items[i];
        if (frame.from != NO_ID)
            in_stack[frame.to] = in_stack[tree->pairs.items[frame.from].to] = true;
    }
    for (size_t i = 0; i < folder->doubts.count; i++)
        if (!in_stack[folder->doubts.items[i].function])
            pk_source_fail(folder->source,
                           "line %zu: this could be a stack or a program's own output; delete it, "
                           "or give -f collapse to count it",
                           folder->doubts.items[i].line);
    free(in_stack);
}

static void check_whole(struct folder *folder, bool format_named)
{
    if (!format_named && folder->stacks && folder->doubts.count)
        settle_doubts(folder);
    if (!format_named && folder->stacks > 1 && folder->with_two_weights == folder->weighed)
        pk_source_fail(folder->source,
                       "every line ends in two numbers, as in a differential file; give -f "
                       "collapse if the first is part of a name");
    if (!folder->weighed)
        pk_source_fail(folder->source, "offset 0: no line is a folded stack");
    if (folder->skipped) {
        pk_part_warn(folder->part, "%s: line %zu is no stack and was skipped (%zu in all)",
                     folder->source->name, folder->first_skipped, folder->skipped);
    }
}

bool pk_collapse_read(const struct reading *reading)
{
    struct folder folder = {.source = reading->source, .part = reading->part};
    folder.metric = profkit_part_metric(folder.part, "samples", "count", 0);
    struct span text;
    bool terminated;
    while (folder.part->status == PROFKIT_OK && !folder.source->failed &&
           pk_source_line(folder.source, &text, &terminated)) {
        read_line(&folder, text, terminated);
        if (folder.previous.failed)
            pk_part_fail_memory(folder.part);
    }
    if (folder.part->status == PROFKIT_OK)
        check_whole(&folder, reading->options->format);

    pk_spellings_free(&folder.spellings);
    text_free(&folder.previous);
    free(folder.steps.items);
    free(folder.doubts.items);
    return !folder.source->failed;
}
