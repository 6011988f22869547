#include "record/destination.h"

#include "region/own_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char *setting(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static int open_status(const char *name, int flags)
{
    char path[PATH_MAX];
    const char *folder = setting(RECORD_STATUS, NULL);
    errno = ENOENT;
    if (!folder || snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return -1;
    return open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0600);
}

/* False if another process on this machine has claimed the name. */
static bool claim(const struct text *name)
{
    char token[32];
    snprintf(token, sizeof token, "%016" PRIx64, XXH3_64bits(text_string(name), name->bytes.count));
    int descriptor = open_status(token, O_EXCL);
    return descriptor >= 0 ? !close(descriptor) : errno != EEXIST;
}

bool pk_choose_destination(struct destination *destination)
{
    struct text *name = &destination->name;
    pk_expand_own_name(name, setting(RECORD_OUTPUT, RECORD_DEFAULT_OUTPUT));
    if (!claim(name))
        pk_text_printf(name, ".%ld", (long)getpid());
    if (*text_string(name) != '/')
        pk_text_printf(&destination->path, "%s/", setting(RECORD_DIRECTORY, "."));
    text_add(&destination->path, text_string(name));
    return !name->failed && !destination->path.failed;
}

void pk_log_stage(enum record_stage stage)
{
    int descriptor = open_status(RECORD_LOG, O_APPEND);
    if (descriptor < 0)
        return;
    dprintf(descriptor, "%c", stage);
    close(descriptor);
}

void pk_record_say(const char *format, ...)
{
    profkit_error line;
    va_list arguments;
    va_start(arguments, format);
    pk_error_set_list(&line, PROFKIT_OK, format, arguments);
    va_end(arguments);
    dprintf(STDERR_FILENO, "profrec: process %ld: %s\n", (long)getpid(), line.message);
}
