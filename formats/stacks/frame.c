#include "formats/stacks/frame.h"

#include "base/scan.h"

/* Such as "<frozen runpy>" and "<string>". */
static bool is_pseudo_file(struct span text)
{
    return span_starts_with(text, "<") && span_ends_with(text, ">");
}

static bool split_py_spy(struct span frame, struct frame_text *split)
{
    const char *open = matching_parenthesis(frame);
    if (!open || open - frame.text < 2 || open[-1] != ' ')
        return false;
    split->name = span_between(frame.text, open - 1);
    split->file = span_between(open + 1, frame.text + frame.length - 1);
    /* Without a line it could be a parameter list or a thread id, so it must look like a path. */
    return take_line_number(&split->file) || is_pseudo_file(split->file) ||
           (span_has(split->file, '.') && !span_has(split->file, ',') &&
            !span_ends_with(split->file, "."));
}

static bool split_python(struct span frame, struct frame_text *split)
{
    const char *colon = take_line_number(&frame) ? memrchr(frame.text, ':', frame.length) : NULL;
    if (!colon)
        return false;
    split->file = span_between(frame.text, colon);
    split->name = span_between(colon + 1, frame.text + frame.length);
    return span_ends_with(split->file, ".py") || is_pseudo_file(split->file);
}

struct frame_text pk_frame_split(struct span frame)
{
    struct frame_text split;
    if (split_py_spy(frame, &split) || split_python(frame, &split))
        return split;
    return (struct frame_text){frame, span_of("")};
}
