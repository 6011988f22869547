/* The stubs through which code calls other libraries. They have no symbols of their own. */
#ifndef SYMBOLS_BINARY_PLT_H
#define SYMBOLS_BINARY_PLT_H

#include "symbols/binary/image.h"
#include "symbols/symbol_table.h"

/* The table is sorted before and after. False when memory runs out. */
bool pk_add_plt_symbols(struct symbol_table *table, Elf *image);

#endif
