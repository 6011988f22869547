#include "region/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_later(struct timespec time, struct timespec than)
{
    return time.tv_sec != than.tv_sec ? time.tv_sec > than.tv_sec : time.tv_nsec > than.tv_nsec;
}

/* The winner touches the file. Some file systems have no locks, and then it goes without. */
static enum claim claim_existing(const char *path, struct timespec earlier)
{
    struct stat status;
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return CLAIM_WON;
    flock(descriptor, LOCK_EX);
    bool is_lost = !fstat(descriptor, &status) && is_later(status.st_mtim, earlier);
    if (!is_lost)
        futimens(descriptor, NULL);
    close(descriptor);
    return is_lost ? CLAIM_LOST : CLAIM_WON;
}

enum claim pk_claim(const char *path, struct timespec earlier)
{
    struct stat status;
    if (!strcmp(path, "-"))
        return CLAIM_WON;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) {
        close(descriptor);
        return CLAIM_CREATED;
    }
    if (errno != EEXIST || stat(path, &status) || !S_ISREG(status.st_mode))
        return CLAIM_WON;
    return claim_existing(path, earlier);
}
