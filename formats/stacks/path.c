#include "formats/stacks/path.h"

#include "base/scan.h"

uint32_t pk_path_function(struct paths *paths, struct span frame)
{
    return spelled_function(&paths->spellings, paths->part, frame, paths->parse_frame);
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

uint32_t pk_path_descend(struct paths *paths, struct span stack)
{
    profkit_part *part = paths->part;
    size_t common = common_length(stack, text_span(&paths->previous));
    while (paths->steps.count && paths->steps.items[paths->steps.count - 1].end >= common)
        paths->steps.count--;
    struct path_step step = {SIZE_MAX, NO_ID};
    if (paths->steps.count)
        step = paths->steps.items[paths->steps.count - 1];

    for (size_t start = step.end + 1; start < stack.length; start = step.end + 1) {
        step.end = start + paths->frame_length(span_after(stack, start));
        if (step.end == start)
            continue;
        if (paths->steps.count == MAX_STACK_DEPTH) {
            pk_part_fail(part, PROFKIT_ERROR_INPUT, TOO_DEEP);
            break;
        }
        uint32_t function =
            pk_path_function(paths, (struct span){stack.text + start, step.end - start});
        step.frame = profkit_part_frame(part, step.frame, function);
        if (!array_push(&paths->steps, step))
            pk_part_fail_memory(part);
    }
    paths->previous.bytes.count = common;
    pk_text_append(&paths->previous, stack.text + common, stack.length - common);
    if (paths->previous.failed)
        pk_part_fail_memory(part);
    return step.frame;
}

void pk_paths_free(struct paths *paths)
{
    pk_spellings_free(&paths->spellings);
    text_free(&paths->previous);
    free(paths->steps.items);
}
