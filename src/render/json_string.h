#ifndef RENDER_JSON_STRING_H
#define RENDER_JSON_STRING_H

#include "base/text.h"

/* Appends text that is printable already, in quotes. */
static inline void text_add_json_string(struct text *text, const char *printable)
{
    text_add(text, "\"");
    for (const char *at = printable; *at;) {
        size_t plain = strcspn(at, "\"\\");
        pk_text_append(text, at, plain);
        at += plain;
        if (*at)
            text_add(text, *at++ == '"' ? "\\\"" : "\\\\");
    }
    text_add(text, "\"");
}

#endif
