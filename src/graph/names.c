#include "graph/names.h"

#include "base/c_locale.h"
#include "base/scan.h"

enum {
    LONGEST_TYPE = 24
};

typedef void speller(struct text *text, const profkit_function *function);

static void append_qualified_name(struct text *text, const profkit_function *function)
{
    const char *base = base_name(function->file);
    const char *dot = strrchr(base, '.');
    pk_text_append(text, base, dot && dot > base ? (size_t)(dot - base) : strlen(base));
    pk_text_printf(text, ":%d:%s", function->line, function->name);
}

static void append_bare_name(struct text *text, const profkit_function *function)
{
    text_add(text, function->name);
}

void pk_text_append_listed_name(struct text *text, const profkit_function *function)
{
    if (function->line || is_built_in(function))
        append_qualified_name(text, function);
    else
        append_bare_name(text, function);
}

/* Narrows `name` to what stands between a prefix and a suffix, if it has both. */
static bool unwrap(struct span *name, const char *prefix, const char *suffix)
{
    size_t wrapping = strlen(prefix) + strlen(suffix);
    if (name->length <= wrapping || !span_starts_with(*name, prefix) ||
        !span_ends_with(*name, suffix))
        return false;
    *name = (struct span){name->text + strlen(prefix), name->length - wrapping};
    return true;
}

void pk_text_append_short_name(struct text *text, const profkit_function *function)
{
    static const char of[] = "' of '";
    struct span name = span_of(function->name);
    const char *middle = is_built_in(function) ? strstr(name.text, of) : NULL;
    if (middle && unwrap(&name, "<method '", "' objects>") && middle > name.text &&
        middle + strlen(of) < name.text + name.length) {
        struct span type = span_between(middle + strlen(of), name.text + name.length);
        pk_text_append(text, type.text, type.length);
        text_add(text, ".");
        name = span_between(name.text, middle);
    } else if (is_built_in(function) && !unwrap(&name, "<built-in method builtins.", ">") &&
               !unwrap(&name, "<built-in function ", ">") &&
               unwrap(&name, "<built-in method ", ">")) {
        /* PyTorch adds the type, which for an extension can be longer than all the rest. */
        struct span type = name, method = take_until(&type, " of ");
        name = take_suffix(&type, " object") && type.length > LONGEST_TYPE ? method : name;
    }
    pk_text_append(text, name.text, name.length);
}

/* Names are full of brackets and stars, so one that is spelled out matches too. */
static size_t mark(const profkit_graph *graph, const char *pattern, speller *spell,
                   struct text *name, bool *matches)
{
    size_t count = 0;
    for (size_t node = 0; node < graph->nodes.count; node++) {
        spell(text_clear(name), node_function(graph, node));
        matches[node] |=
            !strcmp(pattern, text_string(name)) || matches_wildcards(pattern, text_string(name));
        count += matches[node];
    }
    return count;
}

bool *pk_match_nodes(const profkit_graph *graph, const char *pattern, size_t *count)
{
    bool *matches = allocate(graph->nodes.count, sizeof *matches);
    if (!matches)
        return NULL;
    struct text name = {0};
    *count = mark(graph, pattern, pk_text_append_listed_name, &name, matches);
    if (!*count) {
        mark(graph, pattern, append_bare_name, &name, matches);
        mark(graph, pattern, pk_text_append_short_name, &name, matches);
        *count = mark(graph, pattern, append_qualified_name, &name, matches);
    }
    if (name.failed) {
        free(matches);
        matches = NULL;
    }
    text_free(&name);
    return matches;
}
