/* Opens a SQLite file that may be anyone's: read-only, and with a bound on what its views may do.
 */
#ifndef FORMATS_GPU_SQLITE_DATABASE_H
#define FORMATS_GPU_SQLITE_DATABASE_H

#include "base/source.h"

#include <sqlite3.h>

struct database {
    struct source *source;
    sqlite3 *connection;
    uint64_t work_left;
};

/* On failure the source's error is set. Close the connection either way. */
bool pk_database_open(struct database *database, struct source *source);
bool pk_database_has(struct database *database, const char *table);
/* NULL if the file lacks a table or a column. */
sqlite3_stmt *pk_database_query(struct database *database, const char *sql);
/* False after the last row or a failure, and then the statement is freed. */
bool pk_database_next(struct database *database, sqlite3_stmt *statement);
bool pk_database_fail(struct database *database);

static inline struct span column_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? (struct span){text, (size_t)sqlite3_column_bytes(statement, column)}
                : span_of("");
}

#endif
