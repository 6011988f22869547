/* Splitting the lines of a table: CSV with any usual separator, or columns with gaps between. */
#ifndef FORMATS_TEXT_CELLS_H
#define FORMATS_TEXT_CELLS_H

#include "base/source.h"

#define GAPS ' ' /* as a separator: two blanks or more */

/* A zeroed one is ready. The cells are trimmed, and valid until the next split. */
struct cells {
    ARRAY(struct span) list;
    struct text bytes;
    struct csv_parser *parser;
    bool out_of_memory;
};

/* For a header, in which no cell holds the separator. The last of `most` cells takes the rest. */
void pk_split_simply(struct cells *cells, struct span line, char separator, size_t most);
/* Takes more lines from the source if a quoted cell goes on. On failure its error is set. */
bool pk_split_csv(struct cells *cells, struct span line, char separator, struct source *source);
void pk_cells_free(struct cells *cells);

#endif
