/* A command's output, which a signal does not leave half written. */
#include "command.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *command_output_path(const struct command *command)
{
    return command->output ? command->output : "-";
}

const char *command_output_format(const struct command *command, const char *given,
                                  const char *const *extensions)
{
    const char *dot = command->output ? strrchr(command->output, '.') : NULL;
    for (; !given && dot && *extensions; extensions++)
        if (!strcasecmp(dot + 1, *extensions))
            return *extensions;
    return given;
}

static char hidden_path[PATH_MAX];

static void remove_and_die(int number)
{
    unlink(hidden_path);
    raise(number);
}

/* Signals wait until the handler knows the file. Those that we were told to ignore stay so. */
static void open_guarded(struct command *command)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    struct sigaction action = {.sa_handler = remove_and_die, .sa_flags = (int)SA_RESETHAND}, old;
    sigset_t before;
    struct stat status;
    /* Opening a named pipe waits for its reader, and must remain interruptible. */
    bool may_wait = !stat(command_output_path(command), &status) && !S_ISREG(status.st_mode);
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; !may_wait && i < sizeof numbers / sizeof *numbers; i++)
        sigaddset(&action.sa_mask, numbers[i]);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &before);
    command->file = profkit_output_open(command_output_path(command), &command->error);
    command_check(command, command->file);
    snprintf(hidden_path, sizeof hidden_path, "%s", profkit_output_hidden_path(command->file));
    for (size_t i = 0; *hidden_path && i < sizeof numbers / sizeof *numbers; i++)
        if (!sigaction(numbers[i], NULL, &old) && old.sa_handler == SIG_DFL)
            sigaction(numbers[i], &action, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

FILE *command_open_output(struct command *command, bool binary)
{
    /* Past a file size limit, fail the write and clean up rather than die. */
    signal(SIGXFSZ, SIG_IGN);
    open_guarded(command);
    FILE *stream = profkit_output_stream(command->file);
    if (binary && isatty(fileno(stream)))
        usage_error("binary output will not be written to a terminal; name a file with -o");
    return stream;
}

int command_finish(struct command *command)
{
    profkit_output *file = command->file;
    command->file = NULL;
    command_check(command, profkit_output_commit(file, &command->error));
    return EXIT_SUCCESS;
}
