/* proftop: the costliest functions as a table. */
#include "command.h"

#include <string.h>

static const char help[] =
    "Usage: proftop [OPTION]... [INPUT]...\n"
    "List the costliest functions of one or more profiles.\n"
    "\n"
    "  -o, --output FILE        write FILE [standard output]\n"
    "  -T, --type TYPE          text, csv or json [by the extension, else text]\n"
    "  -m, --metric NAME        a metric to show; may be repeated [each input's main one]\n"
    "      --list-metrics       list the metrics that the inputs have\n"
    "  -s, --sort COLUMN        self, total, calls, primitive-calls, self-per-call,\n"
    "                           total-per-call, name, file, line, or a pstats name [self]\n"
    "  -n, --top N              list N functions; 0 is all [25 as text, else all]\n"
    "      --filter PATTERN     list the functions whose name or file holds PATTERN\n"
    "      --callers [PATTERN]  list the callers under each function\n"
    "      --callees [PATTERN]  list the callees under each function\n";

enum {
    DEFAULT_TEXT_ROWS = 25
};

enum {
    OPTION_FILTER = FIRST_OWN_OPTION,
    OPTION_CALLERS,
    OPTION_CALLEES,
    OPTION_LIST_METRICS,
};

static const char short_options[] = SHARED_SHORT_OPTIONS "T:m:s:n:";

static const struct option long_options[] = {
    {"type", required_argument, NULL, 'T'},
    {"metric", required_argument, NULL, 'm'},
    {"list-metrics", no_argument, NULL, OPTION_LIST_METRICS},
    {"sort", required_argument, NULL, 's'},
    {"top", required_argument, NULL, 'n'},
    {"filter", required_argument, NULL, OPTION_FILTER},
    {"callers", optional_argument, NULL, OPTION_CALLERS},
    {"callees", optional_argument, NULL, OPTION_CALLEES},
    SHARED_LONG_OPTIONS,
};

/* The word after --callers or --callees is its pattern, unless it is an option or an input. */
static const char *take_pattern(char **argv, const char *otherwise)
{
    const char *next = argv[optind];
    if (optarg)
        return optarg;
    if (next && next[0] != '-' && profkit_argument_kind(next) == PROFKIT_ARGUMENT_MISSING)
        return argv[optind++];
    return otherwise;
}

int main(int argc, char **argv)
{
    static const char *const extensions[] = {"csv", "json", NULL};
    static struct command command = {.help = help};
    profkit_table_options table = {.size = sizeof table};
    long top = -1;
    bool lists_metrics = false;
    for (int option;
         (option = command_next_option(&command, argc, argv, short_options, long_options)) != -1;) {
        if (option == 'T') {
            table.format = optarg;
        } else if (option == 'm') {
            words_add(&command.metrics, optarg);
        } else if (option == OPTION_LIST_METRICS) {
            lists_metrics = true;
        } else if (option == 's') {
            table.sort = optarg;
        } else if (option == 'n') {
            top = parse_integer("--top", optarg, 0);
        } else {
            table.callers |= option == OPTION_CALLERS;
            table.callees |= option == OPTION_CALLEES;
            table.filter = take_pattern(argv, table.filter);
        }
    }
    table.format = command_output_format(&command, table.format, extensions);
    bool is_text = !table.format || !strcmp(table.format, "text");
    table.top = top >= 0 ? (size_t)top : is_text ? DEFAULT_TEXT_ROWS : 0;
    command_check(&command, profkit_render_table(NULL, &table, NULL, &command.error));

    command_load_graph(&command);
    if (!lists_metrics)
        command_name_metrics(&command);
    FILE *stream = command_open_output(&command, false);
    command_check(&command,
                  lists_metrics
                      ? profkit_render_metrics(command.graph, stream, &command.error)
                      : profkit_render_table(command.graph, &table, stream, &command.error));
    return command_finish(&command);
}
