/* Reads the columns of an Nsight file that profkit reads, and does nothing with them. */
#include <sqlite3.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    static const char *const queries[] = {
        "SELECT start, end, globalPid, correlationId, demangledName FROM "
        "CUPTI_ACTIVITY_KIND_KERNEL",
        "SELECT start, end, globalTid, correlationId, nameId, callchainId FROM "
        "CUPTI_ACTIVITY_KIND_RUNTIME",
        "SELECT start, end, globalTid, eventType, text, textId FROM NVTX_EVENTS",
    };
    sqlite3 *database;
    if (count != 2 ||
        sqlite3_open_v2(arguments[1], &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL))
        return 1;
    sqlite3_int64 sum = 0;
    for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
        sqlite3_stmt *row;
        if (sqlite3_prepare_v2(database, queries[i], -1, &row, NULL))
            return 1;
        for (int columns = sqlite3_column_count(row); sqlite3_step(row) == SQLITE_ROW;)
            for (int column = 0; column < columns; column++)
                sum ^= sqlite3_column_int64(row, column);
        sqlite3_finalize(row);
    }
    printf("%lld\n", sum);
    return sqlite3_close(database);
}
