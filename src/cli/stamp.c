/* --stamp: when a run was made, and from which source. */
#include "command.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

void command_stamp(struct command *command)
{
    static char when[64], commit[128] = "git=";
    if (command->ignores_stamp)
        return;
    struct tm now;
    strftime(when, sizeof when, "time=%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    words_add(&command->labels, when);

    // NOLINTNEXTLINE(cert-env33-c): a fixed command line
    FILE *git = popen("git describe --always --dirty --exclude='*' 2>/dev/null </dev/null", "re");
    const size_t key = strlen("git=");
    if (git && fgets(commit + key, (int)(sizeof commit - key), git)) {
        commit[strcspn(commit, "\n")] = '\0';
        words_add(&command->labels, commit);
    }
    if (git)
        pclose(git);
}
