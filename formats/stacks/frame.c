#include "formats/stacks/frame.h"

/* Takes ":123" off the end, if it is there. */
static bool drop_line(struct span *text)
{
    size_t length = text->length;
    while (length && is_digit(text->text[length - 1]))
        length--;
    if (length == text->length || length < 2 || text->text[length - 1] != ':')
        return false;
    text->length = length - 1;
    return true;
}

/* Such as "<frozen runpy>" and "<string>". */
static bool is_pseudo_file(struct span text)
{
    return span_starts_with(text, "<") && span_ends_with(text, ">");
}

/* The parenthesis that the last byte closes. Both names and paths can hold others. */
static const char *matching_parenthesis(struct span text)
{
    size_t depth = 0;
    for (size_t i = text.length; i--;) {
        depth += text.text[i] == ')';
        if (text.text[i] == '(' && !--depth)
            return text.text + i;
    }
    return NULL;
}

static bool split_py_spy(struct span frame, struct frame_text *split)
{
    const char *open = span_ends_with(frame, ")") ? matching_parenthesis(frame) : NULL;
    if (!open || open - frame.text < 2 || open[-1] != ' ')
        return false;
    split->name = span_between(frame.text, open - 1);
    split->file = span_between(open + 1, frame.text + frame.length - 1);
    /* Without a line it could be a parameter list or a thread id, so it must look like a path. */
    return drop_line(&split->file) || is_pseudo_file(split->file) ||
           (span_has(split->file, '.') && !span_has(split->file, ',') &&
            !span_ends_with(split->file, "."));
}

static bool split_python(struct span frame, struct frame_text *split)
{
    const char *colon = drop_line(&frame) ? memrchr(frame.text, ':', frame.length) : NULL;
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
