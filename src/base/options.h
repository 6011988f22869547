/* Option structs start with their size, so that programs outlive the addition of a field. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/error.h"

/* Copies the caller's options, which may be NULL, and zeroes the fields that it does not know. */
bool pk_options_copy(void *copy, size_t size, const void *given, profkit_error *error);

/*
 * Finds `wanted` in a table whose rows start with a name. NULL picks the first row. An unknown
 * name gives NULL, and an error that lists the choices of `what`.
 */
#define choose(table, wanted, what, error) \
    pk_choose(table, sizeof(table) / sizeof *(table), sizeof *(table), wanted, what, error)

const void *pk_choose(const void *table, size_t row_count, size_t row_size, const char *wanted,
                      const char *what, profkit_error *error);

#endif
