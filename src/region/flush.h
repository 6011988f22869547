/* Ending a part. */
#ifndef REGION_FLUSH_H
#define REGION_FLUSH_H

#include <profkit/profile.h>

/* Takes the session's lock, which the functions below need. Pass the result on to the unlock. */
int pk_flush_lock(void);
void pk_flush_unlock(int cancel_state);

/* Whether a part that ended now would hold any region. */
bool pk_regions_are_unwritten(void);
bool pk_regions_write(const char *name, const char *path, profkit_error *error);

#endif
