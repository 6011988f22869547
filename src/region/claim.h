/* Writing under a name that other processes of the run may have been given too. */
#ifndef REGION_CLAIM_H
#define REGION_CLAIM_H

#include <time.h>

enum claim {
    CLAIM_LOST = 0,
    CLAIM_WON,     /* or the write will tell why not */
    CLAIM_CREATED, /* an empty file holds the name: remove it if the write fails */
};

/*
 * A file that was last changed no later than `earlier` is an earlier run's, and is won by one
 * process. Any other file is a peer's.
 */
enum claim pk_claim(const char *path, struct timespec earlier);

#endif
