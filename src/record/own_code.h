/* The symbols of this process's own code. Clusters lack libdw, so this reads the tables itself. */
#ifndef RECORD_OWN_CODE_H
#define RECORD_OWN_CODE_H

#include "base/string_table.h"
#include "symbols/symbol_table.h"

/* A zeroed one is ready. It lasts as long as the process. */
struct own_code {
    struct string_table paths;
    ARRAY(struct symbol_table) tables; /* by path */
};

struct code_place {
    struct span symbol, path; /* either may be empty */
    bool is_in_recorder;
};

struct code_place pk_find_own_code(struct own_code *code, uintptr_t address);

#endif
