#include "formats/gpu/sqlite/database.h"

enum {
    STEPS_PER_CHECK = 100000,
    STEPS_PER_BYTE = 20, /* real files take less than one */
};

static int has_run_away(void *context)
{
    struct database *database = context;
    database->work_left -= MIN(database->work_left, STEPS_PER_CHECK);
    return !database->work_left || source_is_cancelled(database->source);
}

bool pk_database_fail(struct database *database)
{
    int code = sqlite3_errcode(database->connection);
    if (code == SQLITE_NOMEM)
        return pk_source_fail_memory(database->source);
    return pk_source_fail(database->source, "%s",
                          code == SQLITE_INTERRUPT
                              ? "its views take more work than its size can explain"
                          : code == SQLITE_CORRUPT ? "the SQLite file is cut short or damaged"
                                                   : sqlite3_errmsg(database->connection));
}

/* What is piped or compressed has no path to open, and is read into memory. */
static bool open_bytes(struct database *database)
{
    struct source *source = database->source;
    if (!pk_source_load(source))
        return false;
    sqlite3_int64 size = (sqlite3_int64)source->buffer.count;
    memset(source->buffer.items + 18, 1, 2); /* the header's flags for a write-ahead log */
    return sqlite3_deserialize(database->connection, "main", (unsigned char *)source->buffer.items,
                               size, size, SQLITE_DESERIALIZE_READONLY) == SQLITE_OK;
}

bool pk_database_open(struct database *database, struct source *source)
{
    *database = (struct database){.source = source};
    uint64_t size = source->ended ? 0 : pk_source_plain_size(source);
    char name[64] = ":memory:";
    if (size)
        snprintf(name, sizeof name, "file:/proc/self/fd/%d?immutable=1", source->descriptor);
    if (sqlite3_open_v2(name, &database->connection,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL) ||
        (!size && !open_bytes(database)))
        return pk_database_fail(database);
    database->work_left = (MAX(size, source->buffer.count) + STEPS_PER_CHECK) * STEPS_PER_BYTE;
    sqlite3_progress_handler(database->connection, STEPS_PER_CHECK, has_run_away, database);
    sqlite3_limit(database->connection, SQLITE_LIMIT_LENGTH, MAX_LINE_BYTES);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    return !sqlite3_exec(database->connection,
                         "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; SELECT "
                         "count(*) FROM sqlite_master",
                         NULL, NULL, NULL) ||
           pk_database_fail(database);
}

sqlite3_stmt *pk_database_query(struct database *database, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    int code =
        sql ? sqlite3_prepare_v2(database->connection, sql, -1, &statement, NULL) : SQLITE_OK;
    if (code != SQLITE_OK && code != SQLITE_ERROR)
        pk_database_fail(database);
    return statement;
}

bool pk_database_has(struct database *database, const char *table)
{
    char sql[128];
    snprintf(sql, sizeof sql, "SELECT 1 FROM %s", table);
    sqlite3_stmt *statement = pk_database_query(database, sql);
    bool found = statement;
    sqlite3_finalize(statement);
    return found;
}

bool pk_database_next(struct database *database, sqlite3_stmt *statement)
{
    int code = statement && !database->source->failed ? sqlite3_step(statement) : SQLITE_DONE;
    if (code == SQLITE_ROW)
        return true;
    if (code != SQLITE_DONE)
        pk_database_fail(database);
    sqlite3_finalize(statement);
    return false;
}
