#include "base/options.h"

#include "base/text.h"

bool pk_options_copy(void *copy, size_t size, const void *given, profkit_error *error)
{
    memset(copy, 0, size);
    if (!given)
        return true;
    size_t given_size = *(const size_t *)given;
    if (given_size < sizeof given_size)
        return fail(error, PROFKIT_ERROR_ARGUMENT, "set the options' size field to their sizeof");
    memcpy(copy, given, MIN(size, given_size));
    return true;
}

const void *pk_choose(const void *table, size_t row_count, size_t row_size, const char *wanted,
                      const char *what, profkit_error *error)
{
    struct text choices = {0};
    const void *found = NULL;
    for (size_t i = 0; i < row_count && !found; i++) {
        const void *row = (const char *)table + i * row_size;
        const char *name = *(const char *const *)row;
        if (!wanted || !strcmp(name, wanted))
            found = row;
        else
            pk_text_printf(&choices, "%s%s", i ? ", " : "", name);
    }
    if (!found)
        pk_error_set(error, PROFKIT_ERROR_ARGUMENT, "unknown %s '%s': choose from %s", what, wanted,
                     text_string(&choices));
    text_free(&choices);
    return found;
}
