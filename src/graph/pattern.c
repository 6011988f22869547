#include "graph/pattern.h"

#include "base/c_locale.h"
#include "base/scan.h"
#include "graph/names.h"

#include <profkit/load.h>

enum {
    MOST_SUGGESTIONS = 3,
    LONGEST_COMPARED = 64,
};

/* The path from where Python imports it, or NULL if it is in no library. */
static const char *import_path(const char *file)
{
    const char *found = strstr(file, "-packages/");
    if (found)
        return found + strlen("-packages/");
    if (span_starts_with(span_of(file), "<frozen "))
        return file + strlen("<frozen ");
    found = strstr(file, "/lib/python");
    found = found ? strchr(found + strlen("/lib/"), '/') : NULL;
    return found ? found + 1 : NULL;
}

static void append_dotted(struct text *text, const char *path, bool only_first)
{
    struct span rest = span_of(path);
    if (!take_suffix(&rest, "/__init__.py") && !take_suffix(&rest, ".py"))
        take_suffix(&rest, ">");
    for (size_t i = 0; i < rest.length && !(only_first && strchr("/.", rest.text[i])); i++)
        pk_text_append(text, rest.text[i] == '/' ? "." : &rest.text[i], 1);
}

/* "numpy.linalg" or "libm.so.6"; as a package, "numpy" or "libm". False if it is in no library. */
static bool append_library(struct text *text, const profkit_function *function, bool as_package)
{
    const char *path = import_path(function->file), *binary = base_name(function->module);
    if (path)
        append_dotted(text, path, as_package);
    else
        pk_text_append(text, binary,
                       as_package && *binary != '[' ? strcspn(binary, ".") : strlen(binary));
    return path || *binary;
}

static const char *homeless_name(const profkit_function *function)
{
    return is_built_in(function)                  ? "(built-in)"
           : runs_on_device(function)             ? "(GPU)"
           : function->kind == PROFKIT_KIND_API   ? "(GPU API)"
           : function->kind == PROFKIT_KIND_RANGE ? "(ranges)"
                                                  : "(unknown)";
}

profkit_function pk_group_of(const profkit_function *function, const char *grouping,
                             struct text *scratch)
{
    const char *file = is_built_in(function) ? "" : function->file, *base = base_name(file);
    profkit_function group = {.file = "",
                              .module = "",
                              .kind = runs_on_device(function) ? PROFKIT_KIND_KERNEL
                                                               : PROFKIT_KIND_FUNCTION};
    bool as_package = !strcmp(grouping, "package");
    text_clear(scratch);
    if (*file && !strcmp(grouping, "file")) {
        text_add(scratch, base);
        group.file = base > file ? file : "";
    } else if (!append_library(scratch, function, as_package)) {
        struct span folder = span_base_name(span_between(file, base > file ? base - 1 : file));
        if (folder.length && (as_package || !strcmp(base, "__init__.py")))
            pk_text_append(scratch, folder.text, folder.length);
        else if (*base)
            pk_text_append(scratch, base,
                           strlen(base) - (span_ends_with(span_of(base), ".py") ? 3 : 0));
        else
            text_add(scratch, homeless_name(function));
    }
    group.name = text_string(scratch);
    return group;
}

static bool fits(const char *pattern, const char *name)
{
    return *name && (!strcmp(pattern, name) ||
                     (strpbrk(pattern, "*?[") && matches_wildcards(pattern, name)));
}

/* "solve" for "solve(Grid&, int)". */
static bool names_overload(const char *pattern, const char *name)
{
    size_t length = strlen(pattern);
    return length && !strncmp(name, pattern, length) &&
           (name[length] == '(' || name[length] == '<');
}

bool pk_pattern_matches(const char *pattern, const profkit_function *function, struct text *scratch)
{
    const char *name = function->name;
    if (!strcmp(name, OUTSIDE_THE_FOCUS))
        return false;
    if (fits(pattern, name) ||
        names_overload(pattern, name + (span_starts_with(span_of(name), "void ") ? 5 : 0)) ||
        fits(pattern, function->file) || fits(pattern, base_name(function->file)) ||
        fits(pattern, function->module) || fits(pattern, base_name(function->module)))
        return true;
    pk_text_append_short_name(text_clear(scratch), function);
    if (fits(pattern, text_string(scratch)))
        return true;
    if (strchr(pattern, ':')) {
        pk_text_append_listed_name(text_clear(scratch), function);
        if (fits(pattern, text_string(scratch)))
            return true;
    }
    if (append_library(text_clear(scratch), function, false) && fits(pattern, text_string(scratch)))
        return true;
    return append_library(text_clear(scratch), function, true) &&
           fits(pattern, text_string(scratch));
}

/* Levenshtein's distance, but a name that holds the pattern is always near. */
static size_t distance(const char *pattern, const char *name)
{
    if (strcasestr(name, pattern))
        return 1;
    size_t length = strnlen(name, LONGEST_COMPARED), row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; pattern[i] && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t best = MIN(diagonal + (pattern[i] != name[j - 1]), MIN(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[length];
}

struct suggestion {
    const char *name;
    size_t distance;
};

static bool is_nearer(struct suggestion a, struct suggestion b)
{
    if (!b.name || a.distance != b.distance)
        return !b.name || a.distance < b.distance;
    return strlen(a.name) != strlen(b.name) ? strlen(a.name) < strlen(b.name)
                                            : strcmp(a.name, b.name) < 0;
}

static void consider(struct suggestion *best, const char *pattern, const char *name)
{
    struct suggestion next = {name, distance(pattern, name)};
    if (!*name || next.distance > MAX(strlen(pattern) / 3, 2) || !strcmp(name, OUTSIDE_THE_FOCUS))
        return;
    for (size_t i = 0;
         i < MOST_SUGGESTIONS && next.name && !(best[i].name && !strcmp(best[i].name, next.name));
         i++) {
        if (is_nearer(next, best[i])) {
            struct suggestion displaced = best[i];
            best[i] = next;
            next = displaced;
        }
    }
}

bool profkit_pattern_check(const profkit_profile *profile, const char *pattern,
                           profkit_error *error)
{
    struct text text = {0};
    bool found = false;
    for (uint32_t id = 0; !found && id < profile->functions.count; id++) {
        profkit_function function = pk_describe_function(profile, id);
        found = pk_pattern_matches(pattern, &function, &text);
    }
    struct suggestion best[MOST_SUGGESTIONS] = {0};
    for (uint32_t id = 0; !found && id < profile->functions.count; id++) {
        profkit_function function = pk_describe_function(profile, id);
        consider(best, pattern, function.name);
        consider(best, pattern, base_name(function.file));
        consider(best, pattern, base_name(function.module));
    }
    text_clear(&text);
    for (size_t i = 0; i < MOST_SUGGESTIONS && best[i].name; i++)
        pk_text_printf(&text, "%s'%.200s'", i ? ", " : "; near names are ", best[i].name);
    bool ok = text.failed ? fail_memory(error)
                          : found || fail(error, PROFKIT_ERROR_ARGUMENT,
                                          "no function, file or module matches '%s'%s", pattern,
                                          text_string(&text));
    text_free(&text);
    return ok;
}

bool *pk_pattern_select(const profkit_graph *graph, const char *pattern, size_t *count,
                        profkit_error *error)
{
    struct text scratch = {0};
    bool *matches = allocate(graph->nodes.count, sizeof *matches);
    *count = 0;
    for (size_t node = 0; matches && node < graph->nodes.count; node++)
        *count += matches[node] = pk_pattern_matches(pattern, node_function(graph, node), &scratch);
    bool ok = (matches && !scratch.failed) || fail_memory(error);
    text_free(&scratch);
    if (ok && !*count && profkit_pattern_check(graph->profile, pattern, error))
        pk_error_set(error, PROFKIT_ERROR_ARGUMENT, "nothing that matches '%s' has a cost here",
                     pattern);
    if (ok && *count)
        return matches;
    free(matches);
    return NULL;
}
