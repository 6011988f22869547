/*
 * Many processes may have the same variable. A file that is as it was when this one began to record
 * is an earlier run's, and is replaced. Any other is a peer's. No clocks are compared, as those of
 * nodes and file servers differ.
 */
#include "region/exit_file.h"

#include "region/flush.h"
#include "region/own_file.h"
#include "region/trouble.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    char pattern[PATH_MAX]; /* empty if there is to be no file */
    char folder[PATH_MAX];  /* with its slash; the program may move to another */
    pid_t process;
    struct stat earlier; /* zeroed if there was no file */
} exit_file;

static const char *choose_path(struct text *path)
{
    text_add(path, exit_file.folder);
    if (!pk_expand_own_name(path, exit_file.pattern) && getpid() != exit_file.process)
        pk_text_printf(path, ".%ld", (long)getpid());
    return text_string(path);
}

void pk_exit_file_prepare(void)
{
    const char *pattern = secure_getenv("PROFKIT_REGIONS_OUTPUT");
    if (!pattern || !*pattern)
        return;
    snprintf(exit_file.pattern, sizeof exit_file.pattern, "%s", pattern);
    if (*pattern != '/' && getcwd(exit_file.folder, sizeof exit_file.folder - 1))
        exit_file.folder[strlen(exit_file.folder)] = '/';
    exit_file.process = getpid();

    struct text path = {0};
    stat(choose_path(&path), &exit_file.earlier);
    /* The exit is too late to learn of it. */
    if (!path.failed && access(text_string(&path), W_OK) &&
        access(dirname(path.bytes.items), W_OK | X_OK))
        pk_region_say("PROFKIT_REGIONS_OUTPUT: cannot write %s: %m", pattern);
    text_free(&path);
}

static bool is_earlier(const struct stat *status)
{
    return status->st_ino == exit_file.earlier.st_ino &&
           status->st_mtim.tv_sec == exit_file.earlier.st_mtim.tv_sec &&
           status->st_mtim.tv_nsec == exit_file.earlier.st_mtim.tv_nsec;
}

/* Only one process changes the time of the earlier file. Where locks fail, it goes without. */
static bool claim_earlier(const char *path)
{
    struct stat status;
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    flock(descriptor, LOCK_EX);
    bool is_ours = !fstat(descriptor, &status) && is_earlier(&status) &&
                   !futimens(descriptor, NULL) && !fstat(descriptor, &status) &&
                   !is_earlier(&status);
    close(descriptor);
    return is_ours;
}

enum claim {
    CLAIM_LOST,
    CLAIM_WON, /* or the write will tell why not */
    CLAIM_CREATED,
};

static enum claim claim(const char *path)
{
    struct stat status;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0) {
        close(descriptor);
        return CLAIM_CREATED;
    }
    if (errno != EEXIST || stat(path, &status) || !S_ISREG(status.st_mode))
        return CLAIM_WON;
    return claim_earlier(path) ? CLAIM_WON : CLAIM_LOST;
}

void pk_exit_file_write(void)
{
    if (!*exit_file.pattern || !pk_regions_are_unwritten())
        return;
    struct text path = {0};
    size_t skipped = strlen(exit_file.folder), wanted = strlen(choose_path(&path));
    enum claim claimed = CLAIM_LOST;
    while (!path.failed && (claimed = claim(text_string(&path))) == CLAIM_LOST)
        pk_text_printf(&path, ".%ld", (long)getpid());

    profkit_error error;
    const char *whole = text_string(&path);
    if (path.failed ? fail_memory(&error) : pk_regions_write(whole + skipped, whole, &error)) {
        if (path.bytes.count != wanted)
            pk_region_say("%.*s is another process's, so the regions are in %s",
                          (int)(wanted - skipped), whole + skipped, whole + skipped);
    } else {
        pk_region_say("the regions were not written: %s", error.message);
        if (claimed == CLAIM_CREATED)
            unlink(whole);
    }
    text_free(&path);
}
