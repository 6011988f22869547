/* Parsing the options that every command takes. */
#include "command.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const char shared_help[] =
    "\n"
    "Loading:\n"
    "  -f, --format NAME        pstats, collapse or profkit [detected from the content]\n"
    "  -j, --jobs N             threads [the CPUs that this process may use]\n"
    "      --skip-bad           leave out inputs that cannot be read, and list them\n"
    "      --path-map OLD=NEW   replace a path prefix; may be repeated\n"
    "\n"
    "  -h, --help               show this text\n"
    "      --version            show the version\n"
    "\n"
    "An INPUT is a file, a quoted pattern, @LIST, or - for standard input, gzipped or not.\n";

void usage_error(const char *format, ...)
{
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* A pattern that the shell expanded can bring any file name here. */
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = '?';
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, message);
    exit(EXIT_USAGE);
}

void words_add(struct words *words, const char *word)
{
    /* The array is full whenever the count is a power of two. */
    if (!(words->count & (words->count - 1))) {
        const char **items = reallocarray(words->items, words->count * 2 + 1, sizeof *items);
        if (!items) {
            perror(program_invocation_short_name);
            exit(EXIT_BAD_DATA);
        }
        words->items = items;
    }
    words->items[words->count++] = word;
}

double parse_number(const char *option, const char *text, double least, double most)
{
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most))
        usage_error("%s takes a number from %g to %g, not '%s'", option, least, most, text);
    return value;
}

long parse_integer(const char *option, const char *text, long least)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > INT_MAX)
        usage_error("%s takes a whole number from %ld up, not '%s'", option, least, text);
    return value;
}

static bool take_shared_option(struct command *command, int option)
{
    switch (option) {
    case 1:
        words_add(&command->arguments, optarg);
        return true;
    case 'f':
        command->load.format = optarg;
        return true;
    case 'j':
        command->load.threads = (unsigned)parse_integer("-j", optarg, 1);
        return true;
    case 'o':
        command->output = optarg;
        return true;
    case OPTION_SKIP_BAD:
        command->load.skip_bad = true;
        return true;
    case OPTION_PATH_MAP:
        words_add(&command->path_maps, optarg);
        return true;
    case 'h':
        printf("%s%s", command->help, shared_help);
        exit(EXIT_SUCCESS);
    case OPTION_VERSION:
        printf("%s (profkit) %s\n", program_invocation_short_name, profkit_version());
        exit(EXIT_SUCCESS);
    case '?':
        usage_error("see --help for the options");
    default:
        return false;
    }
}

int command_next_option(struct command *command, int argc, char **argv, const char *short_options,
                        const struct option *long_options)
{
    int option;
    do
        option = getopt_long(argc, argv, short_options, long_options, NULL);
    while (take_shared_option(command, option));
    while (option == -1 && optind < argc)
        words_add(&command->arguments, argv[optind++]);
    return option;
}
