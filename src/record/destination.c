#include "record/destination.h"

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

/* A launcher's own variable goes before Slurm's, which under mpirun counts only the nodes. */
static long rank_of_process(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK",    "PMIX_RANK",
                                        "MV2_COMM_WORLD_RANK",  "PALS_RANKID", "RANK",
                                        "SLURM_PROCID"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (setting(names[i], NULL))
            return strtol(setting(names[i], ""), NULL, 10);
    return 0;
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

/* False if another process on this machine has. */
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
    bool is_own = false;
    for (const char *at = setting(RECORD_OUTPUT, "gpu.%p.part"); *at; at++) {
        if (*at == '%' && (at[1] == 'p' || at[1] == 'r')) {
            pk_text_printf(name, "%ld", *++at == 'p' ? (long)getpid() : rank_of_process());
            is_own = true;
        } else {
            pk_text_append(name, at, 1);
            at += *at == '%' && at[1] == '%';
        }
    }
    if (!is_own && rank_of_process())
        pk_text_printf(name, ".%ld", rank_of_process());
    if (!claim(name))
        pk_text_printf(name, ".%ld", (long)getpid());
    if (*text_string(name) != '/')
        pk_text_printf(&destination->path, "%s/", setting(RECORD_DIRECTORY, "."));
    text_add(&destination->path, text_string(name));
    return !name->failed && !destination->path.failed;
}

bool pk_write_destination(const struct destination *destination, const profkit_profile *profile,
                          profkit_error *error)
{
    profkit_output *output = profkit_output_open(text_string(&destination->path), error);
    if (output && profkit_profile_write(profile, profkit_output_stream(output), error))
        return profkit_output_commit(output, error);
    profkit_output_discard(output);
    return false;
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
