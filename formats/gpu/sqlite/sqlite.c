/* The SQLite files of Nsight Systems, nvprof and rocprofv3. Each table is read once, in its own
 * order. */
#include "base/bytes.h"
#include "base/number_map.h"
#include "base/scan.h"
#include "formats/gpu/gpu.h"
#include "formats/gpu/hardware.h"
#include "formats/gpu/sqlite/database.h"
#include "formats/gpu/sqlite/tables.h"

#include <inttypes.h>

enum {
    THREAD_BITS = 24
};

struct reader {
    struct database database;
    const struct schema *schema;
    struct trace trace;
    struct string_table strings;
    struct number_map string_ids, chains;
    struct number_map functions; /* of the query that is being read, by number or by string */
    struct pair_table processes;
};

static uint32_t look_up(const struct number_map *map, int64_t number)
{
    return number_map_get(map, (uint64_t)number);
}

static uint32_t enter(struct reader *reader, struct number_map *map, int64_t number, uint32_t value)
{
    if (!pk_number_map_set(map, (uint64_t)number, value))
        pk_source_fail_memory(reader->database.source);
    return value;
}

static uint32_t intern(struct reader *reader, struct span text)
{
    uint32_t id = pk_string_intern(&reader->strings, text.text, text.length);
    if (id == NO_ID)
        pk_source_fail_memory(reader->database.source);
    return id;
}

static struct span string_of(const struct reader *reader, int64_t number)
{
    uint32_t id = look_up(&reader->string_ids, number);
    return span_of(id == NO_ID ? "" : string_text(&reader->strings, id));
}

static void read_strings(struct reader *reader)
{
    sqlite3_stmt *row = pk_database_query(&reader->database, reader->schema->strings);
    while (pk_database_next(&reader->database, row))
        enter(reader, &reader->string_ids, sqlite3_column_int64(row, 0),
              intern(reader, column_text(row, 1)));
}

/* A chain ends at its last frame that is the program's own. */
static void read_chains(struct reader *reader)
{
    sqlite3_stmt *row = pk_database_query(&reader->database, reader->schema->chains);
    int64_t id = 0;
    for (uint32_t chain = NO_ID, last = NO_ID; pk_database_next(&reader->database, row);) {
        if (id != sqlite3_column_int64(row, 0))
            chain = last = NO_ID;
        id = sqlite3_column_int64(row, 0);
        int64_t symbol_id = sqlite3_column_int(row, 3) ? -1 : sqlite3_column_int64(row, 1);
        int64_t library_id = sqlite3_column_int64(row, 2),
                key = (int64_t)((uint64_t)symbol_id << 32) ^ library_id;
        struct span symbol = string_of(reader, symbol_id), library = string_of(reader, library_id);
        uint32_t function = look_up(&reader->functions, key);
        if (function == NO_ID)
            function = enter(reader, &reader->functions, key,
                             pk_native_function(reader->trace.contexts.part, symbol, library));
        if (symbol.length || function != last)
            chain = pk_trace_chain(&reader->trace, chain, last = function);
        if (!pk_is_cuda_frame(symbol, library))
            enter(reader, &reader->chains, id, chain);
    }
    pk_number_map_free(&reader->functions);
}

static uint32_t make_function(struct reader *reader, const struct query *query, int64_t number)
{
    profkit_part *part = reader->trace.contexts.part;
    if (query->naming == NAMING_STRING)
        return pk_trace_function(part, query->kind, string_of(reader, number));
    if (query->naming == NAMING_DIRECTION)
        return pk_copy_function(part, number);
    bool is_of_driver = query->naming == NAMING_DRIVER_CALL;
    const char *name = pk_callback_name(is_of_driver, number);
    char numbered[48];
    snprintf(numbered, sizeof numbered, "[%s call %" PRId64 "]",
             is_of_driver ? "driver" : "runtime", number);
    return pk_trace_function(part, query->kind, span_of(name ? name : numbered));
}

/* A range's text may be new each time, and is not worth keeping. */
static uint32_t function_of(struct reader *reader, const struct query *query, sqlite3_stmt *row)
{
    sqlite3_value *value = sqlite3_column_value(row, QUERY_NAME);
    bool is_number = sqlite3_value_type(value) == SQLITE_INTEGER;
    if (!is_number && query->kind != PROFKIT_KIND_KERNEL)
        return pk_trace_function(reader->trace.contexts.part, query->kind,
                                 column_text(row, QUERY_NAME));
    int64_t number = is_number ? sqlite3_value_int64(value)
                               : INT64_MIN + intern(reader, column_text(row, QUERY_NAME));
    uint32_t function = look_up(&reader->functions, number);
    if (function != NO_ID)
        return function;
    return enter(reader, &reader->functions, number,
                 is_number ? make_function(reader, query, number)
                           : pk_trace_function(reader->trace.contexts.part, query->kind,
                                               column_text(row, QUERY_NAME)));
}

static uint32_t process_of(struct reader *reader, int64_t id)
{
    uint32_t process = pair_intern(
        &reader->processes,
        number_as_pair((uint64_t)(reader->schema->has_global_ids ? id >> THREAD_BITS : id)));
    reader->trace.contexts.out_of_memory |= process == NO_ID;
    return process;
}

static uint32_t thread_of(struct reader *reader, sqlite3_stmt *row)
{
    int64_t id = sqlite3_column_int64(row, QUERY_PROCESS);
    struct pair name = {process_of(reader, id), (uint32_t)id};
    if (!reader->schema->has_global_ids) {
        bool is_packed = sqlite3_column_type(row, QUERY_DETAIL) == SQLITE_BLOB &&
                         sqlite3_column_bytes(row, QUERY_DETAIL) == 4;
        name.to = is_packed ? load_32(sqlite3_column_blob(row, QUERY_DETAIL))
                            : (uint32_t)sqlite3_column_int64(row, QUERY_DETAIL);
    }
    return pk_trace_thread(&reader->trace, name, name.from);
}

static void read_query(struct reader *reader, const struct query *query)
{
    struct database *database = &reader->database;
    struct trace *trace = &reader->trace;
    sqlite3_stmt *row = pk_database_query(database, query->sql);
    if (!row && !(query->older_sql && (row = pk_database_query(database, query->older_sql))))
        pk_database_fail(database);
    const int columns = sqlite3_column_count(row);
    const bool has_chains = columns > QUERY_CHAIN && !number_map_is_empty(&reader->chains);
    for (uint32_t order = 1; pk_database_next(database, row); order++) {
        int64_t start = sqlite3_column_int64(row, QUERY_START),
                end = sqlite3_column_int64(row, QUERY_END);
        uint32_t function = function_of(reader, query, row),
                 id = (uint32_t)sqlite3_column_int64(row, QUERY_CORRELATION);
        if (query->kind >= PROFKIT_KIND_KERNEL) {
            int64_t bytes = columns > QUERY_DETAIL ? sqlite3_column_int64(row, QUERY_DETAIL) : 0;
            pk_trace_add_device(
                trace, process_of(reader, sqlite3_column_int64(row, QUERY_PROCESS)), id,
                (struct device_work){function, time_between(start, end), MAX(bytes, 0), 1});
            continue;
        }
        bool correlates = query->kind == PROFKIT_KIND_API || reader->schema->ranges_correlate;
        uint32_t chain = has_chains && sqlite3_column_type(row, QUERY_CHAIN) != SQLITE_NULL
                             ? look_up(&reader->chains, sqlite3_column_int64(row, QUERY_CHAIN))
                             : NO_ID;
        if (!end && sqlite3_column_type(row, QUERY_END) == SQLITE_NULL)
            end = SPAN_OPEN_END;
        trace_add_span(trace, thread_of(reader, row),
                       (struct host_span){start, end,
                                          pk_trace_site(trace, function, chain, correlates),
                                          correlates ? id : order});
    }
    pk_number_map_free(&reader->functions);
}

static void read_counters(struct reader *reader)
{
    struct hardware hardware = {.part = reader->trace.contexts.part};
    sqlite3_stmt *row = pk_database_query(&reader->database, reader->schema->counters);
    while (pk_database_next(&reader->database, row)) {
        struct decimal value;
        if (pk_decimal_parse(column_text(row, 2), &value) == DECIMAL_OK)
            pk_hardware_add(
                &hardware, pk_hardware_metric(&hardware, column_text(row, 1), span_of("count"), 0),
                pk_trace_function(hardware.part, PROFKIT_KIND_KERNEL, column_text(row, 0)),
                one_launch(value, 1));
    }
    pk_hardware_deliver(&hardware);
}

static void read_tables(struct reader *reader)
{
    for (size_t i = 0; (reader->schema = pk_schema(i)) &&
                       !pk_database_has(&reader->database, reader->schema->mark);)
        i++;
    if (!reader->schema) {
        pk_source_fail(reader->database.source,
                       "this SQLite file is not from Nsight Systems, nvprof or rocprofv3");
        return;
    }
    read_strings(reader);
    read_chains(reader);
    for (const struct query *query = reader->schema->queries; query->table; query++)
        if (pk_database_has(&reader->database, query->table))
            read_query(reader, query);
    read_counters(reader);
}

bool pk_gpu_sqlite_read(const struct reading *reading)
{
    struct reader reader = {0};
    pk_trace_start(&reader.trace, reading->part);
    if (pk_database_open(&reader.database, reading->source))
        read_tables(&reader);
    sqlite3_close(reader.database.connection);
    pk_string_table_free(&reader.strings);
    pk_number_map_free(&reader.string_ids);
    pk_number_map_free(&reader.chains);
    pk_pair_table_free(&reader.processes);
    return pk_finish_trace(reading, &reader.trace, true);
}
