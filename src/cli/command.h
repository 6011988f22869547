/* What the commands share: the loading options, messages and exit statuses. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <getopt.h>
#include <profkit/profkit.h>

enum {
    EXIT_BAD_DATA = 1,
    EXIT_USAGE = 2,
};

enum {
    OPTION_SKIP_BAD = 256,
    OPTION_PATH_MAP,
    OPTION_COMM,
    OPTION_PID,
    OPTION_TID,
    OPTION_BY_THREAD,
    OPTION_SYMFS,
    OPTION_VERSION,
    FIRST_OWN_OPTION,
};

/* Starts a command's short options. The dash makes getopt hand over arguments in order. */
#define SHARED_SHORT_OPTIONS "-f:j:o:h"

/* Ends a command's table of long options. */
// clang-format off
#define SHARED_LONG_OPTIONS                                 \
    {"format", required_argument, NULL, 'f'},               \
    {"jobs", required_argument, NULL, 'j'},                 \
    {"output", required_argument, NULL, 'o'},               \
    {"skip-bad", no_argument, NULL, OPTION_SKIP_BAD},       \
    {"path-map", required_argument, NULL, OPTION_PATH_MAP}, \
    {"comm", required_argument, NULL, OPTION_COMM},         \
    {"pid", required_argument, NULL, OPTION_PID},           \
    {"tid", required_argument, NULL, OPTION_TID},           \
    {"by-thread", no_argument, NULL, OPTION_BY_THREAD},     \
    {"symfs", required_argument, NULL, OPTION_SYMFS},       \
    {"help", no_argument, NULL, 'h'},                       \
    {"version", no_argument, NULL, OPTION_VERSION},         \
    {0}
// clang-format on

/* The values of an option that may be repeated. */
struct words {
    const char **items;
    size_t count;
};

struct ids {
    int32_t *items;
    size_t count;
};

struct command {
    const char *help; /* the shared options are added to it */
    const char *output;
    struct words arguments, metrics;
    struct words path_maps, commands;
    struct ids pids, tids;
    profkit_load_options load;
    profkit_graph_options view;
    profkit_error error;

    /* These last until the exit, which frees them faster than we could. */
    profkit_inputs *inputs;
    profkit_profile *profile;
    profkit_graph *graph; /* an overlay, if there are several layers */
    const profkit_graph **layers;
    profkit_output *file;
};

/* Returns the next option that is the command's own, or -1 once all arguments are taken. */
int command_next_option(struct command *command, int argc, char **argv, const char *short_options,
                        const struct option *long_options);

/* Each of the following exits, with a message, where it cannot do its job. */

__attribute__((noreturn, format(printf, 1, 2))) void usage_error(const char *format, ...);
void command_check(struct command *command, bool ok);

void words_add(struct words *words, const char *word);
double parse_number(const char *option, const char *text, double least, double most);
long parse_integer(const char *option, const char *text, long least);

/* Expands the arguments, or takes standard input if there are none. */
void command_find_inputs(struct command *command);
void command_load(struct command *command);
/* All of the above for a command that only looks at its inputs, and then the graph. */
void command_load_graph(struct command *command);

/* Says what is shown, if the user did not choose and there is more. */
void command_name_metrics(const struct command *command);

/* The output format: as given, else the output's extension if it is one of `extensions`. */
const char *command_output_format(const struct command *command, const char *given,
                                  const char *const *extensions);
FILE *command_open_output(struct command *command, bool binary);
/* Commits the output and returns the exit status. */
int command_finish(struct command *command);

#endif
