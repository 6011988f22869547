/* An earlier run's file is replaced, and a peer's never is: this process takes a longer name. */
#include "region/files.h"

#include "base/string_table.h"
#include "region/claim.h"
#include "region/flush.h"
#include "region/own_file.h"
#include "region/session.h"
#include "region/trouble.h"

#include <libgen.h>
#include <limits.h>
#include <profkit/region.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    char pattern[PATH_MAX]; /* empty if there is to be no file */
    char folder[PATH_MAX];  /* with its slash; the program may move to another */
    pid_t process;
    struct timespec earlier; /* the time of the file that was there, by its own server's clock */
} exit_file;

/* For the ranks of a parallel job, which may all flush to one path. */
static struct {
    long rank; /* negative outside such a job */
    struct timespec start;
    struct string_table own_paths;
    bool has_told;
} flushes;

/* One rank may flush before another has its first region, but not before that one has started. */
__attribute__((constructor)) static void note_start(void)
{
    clock_gettime(CLOCK_REALTIME, &flushes.start);
}

static const char *choose_exit_path(struct text *path)
{
    text_add(path, exit_file.folder);
    if (!pk_expand_own_name(path, exit_file.pattern) && getpid() != exit_file.process)
        pk_text_printf(path, ".%ld", (long)getpid());
    return text_string(path);
}

void pk_region_files_prepare(void)
{
    flushes.rank = pk_own_rank();

    const char *pattern = secure_getenv("PROFKIT_REGIONS_OUTPUT");
    if (!pattern || !*pattern)
        return;
    snprintf(exit_file.pattern, sizeof exit_file.pattern, "%s", pattern);
    if (*pattern != '/' && getcwd(exit_file.folder, sizeof exit_file.folder - 1))
        exit_file.folder[strlen(exit_file.folder)] = '/';
    exit_file.process = getpid();

    struct text path = {0};
    struct stat status;
    if (!stat(choose_exit_path(&path), &status))
        exit_file.earlier = status.st_mtim;
    else if (!path.failed && access(dirname(path.bytes.items), W_OK | X_OK))
        pk_region_say("PROFKIT_REGIONS_OUTPUT: cannot write %s: %m", pattern);
    text_free(&path);
}

/* The part is named by the path, less its first `skipped` bytes. */
static bool write_claimed(const struct text *path, size_t skipped, enum claim claim,
                          profkit_error *error)
{
    if (path->failed)
        return fail_memory(error);
    bool ok = pk_regions_write(text_string(path) + skipped, text_string(path), error);
    if (!ok && claim == CLAIM_CREATED)
        unlink(text_string(path));
    return ok;
}

void pk_region_files_write_at_exit(void)
{
    if (!*exit_file.pattern)
        return;
    int state = pk_flush_lock();
    struct text path = {0};
    size_t skipped = strlen(exit_file.folder), wanted = strlen(choose_exit_path(&path));
    if (pk_regions_are_unwritten()) {
        enum claim claim = CLAIM_LOST;
        while (!path.failed && !(claim = pk_claim(text_string(&path), exit_file.earlier)))
            pk_text_printf(&path, ".%ld", (long)getpid());
        profkit_error error;
        if (!write_claimed(&path, skipped, claim, &error))
            pk_region_say("the regions were not written: %s", error.message);
        else if (path.bytes.count != wanted)
            pk_region_say("another process has the name, so the regions are in %s",
                          text_string(&path) + skipped);
    }
    text_free(&path);
    pk_flush_unlock(state);
}

static enum claim claim_for_rank(const struct text *path)
{
    struct span text = text_span(path);
    if (flushes.rank < 0 || pk_string_find(&flushes.own_paths, text.text, text.length) != NO_ID)
        return CLAIM_WON;
    return pk_claim(text.text, flushes.start);
}

static bool flush_to(const char *wanted, profkit_error *error)
{
    int state = pk_flush_lock();
    struct text path = {0};
    enum claim claim = CLAIM_LOST;
    for (text_add(&path, wanted); !path.failed && !(claim = claim_for_rank(&path));)
        pk_text_printf(&path, ".%ld", flushes.rank);
    bool ok = write_claimed(&path, 0, claim, error);
    /* A file that was removed frees its name. Without memory, the next flush takes a longer one. */
    if (flushes.rank >= 0 && (ok || claim == CLAIM_WON))
        pk_string_intern(&flushes.own_paths, text_string(&path), path.bytes.count);
    if (ok && path.bytes.count != strlen(wanted) && !flushes.has_told) {
        pk_region_say("another process has the name, so the regions are in %s; "
                      "give each rank a path of its own",
                      text_string(&path));
        flushes.has_told = true;
    }
    text_free(&path);
    pk_flush_unlock(state);
    return ok;
}

int profkit_region_flush(const char *path)
{
    profkit_error error = {.message = "no file was named"};
    if (!pk_regions_are_on() || (path && *path && flush_to(path, &error)))
        return 0;
    pk_region_say("the regions are kept for the next flush: %s", error.message);
    return -1;
}
