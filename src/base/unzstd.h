/* Undoing zstd, as one step of a source. */
#ifndef BASE_UNZSTD_H
#define BASE_UNZSTD_H

#include "base/source.h"

bool pk_is_zstd(struct span head);
/* Starts with the stored bytes that were read already. On failure the source's error is set. */
bool pk_unzstd_start(struct source *source, struct span head);
/* Fills `bytes` with SOURCE_READ_SIZE more, or with fewer at the end. */
bool pk_unzstd_read(struct source *source, char *bytes, size_t *length);
void pk_unzstd_free(struct unzstd *unzstd);

#endif
