/* profcat: merge profiles into one file, and never lose one doing so. */
#include "command.h"

#include <profkit/write.h>
#include <string.h>
#include <sys/stat.h>

static const char help[] =
    "Usage: profcat [OPTION]... INPUT... OUTPUT\n"
    "       profcat [OPTION]... [INPUT]... -o OUTPUT\n"
    "Merge profiles into one file, or convert them. A merge of pstats dumps is one too.\n"
    "\n"
    "  -o, --output FILE        write FILE, even if it exists; - is standard output\n"
    "  -T, --type NAME          profkit, pstats, pprof, callgrind, collapse or speedscope\n"
    "                           [by the output's extension, or profkit]\n"
    "  -m, --metric NAME        the metric for a format that holds one [the main one]\n"
    "      --append             add the inputs to what the output holds\n"
    "      --keep-parts         store every part whole, and not only their sum\n";

enum {
    OPTION_APPEND = FIRST_OWN_OPTION,
    OPTION_KEEP_PARTS,
};

static const struct option long_options[] = {
    {"type", required_argument, NULL, 'T'},
    {"metric", required_argument, NULL, 'm'},
    {"append", no_argument, NULL, OPTION_APPEND},
    {"keep-parts", no_argument, NULL, OPTION_KEEP_PARTS},
    SHARED_LONG_OPTIONS,
};

static bool is_regular_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && !stat(path, &status) && S_ISREG(status.st_mode);
}

static const char *take_last_argument(struct command *command)
{
    if (!command->arguments.count)
        usage_error("no output was given; see --help");
    const char *last = command->arguments.items[--command->arguments.count];
    profkit_argument kind = profkit_argument_kind(last);
    if (kind == PROFKIT_ARGUMENT_PATTERN || kind == PROFKIT_ARGUMENT_LIST ||
        (kind == PROFKIT_ARGUMENT_MISSING && strpbrk(last, "*?")))
        usage_error(
            "the last argument, %s, looks like an input; name the output after it or with -o",
            last);
    return last;
}

/* Refuses to replace a file that the user may have meant as an input. */
static void protect_output(const profkit_inputs *inputs, const char *output, bool explicit,
                           bool append)
{
    profkit_overlap overlap = profkit_inputs_overlap(inputs);
    if (overlap == PROFKIT_OVERLAP_NAMED && (!append || !is_regular_file(output)))
        usage_error("%s is both an input and the output; give --append to add to it", output);
    if (!is_regular_file(output) || (append && (explicit || overlap == PROFKIT_OVERLAP_NAMED)))
        return;

    /* If the shell expanded a pattern and the output was forgotten, the last part is here. */
    if (!explicit && !append && !profkit_inputs_are_patterns(inputs))
        usage_error("%s exists and may be an input; to replace it, name it with -o", output);
    if (!append && overlap != PROFKIT_OVERLAP_MATCHED)
        return;
    const char *format = profkit_detect(output);
    if (format && (!strcmp(format, "profkit") || !strcmp(format, "profkit-parts")))
        return;
    if (format && !append)
        usage_error("%s is a profile that matches a pattern, and profcat did not write it; "
                    "choose another output, or remove it first",
                    output);
    if (!explicit)
        usage_error("%s exists and profcat did not write it; if it is the output, name it with -o",
                    output);
}

static bool changes_figures(const struct command *command)
{
    return command->load.parts || command->load.group_parts || command->load.filters.group_by ||
           command->hidden.count || command->excluded.count || command->focused.count;
}

/* Only the merged format loses nothing, so only it can be added to. */
static void choose_format(struct command *command, profkit_write_options *options, bool append,
                          bool keep_parts)
{
    const bool is_named = options->format;
    options->format = is_named ? options->format : profkit_format_for_path(command->output);
    command_check(command, profkit_profile_write_as(NULL, options, NULL, &command->error));
    if (!strncmp(options->format, "profkit", strlen("profkit")) || (!append && !keep_parts))
        return;
    const char *present = is_regular_file(command->output) ? profkit_detect(command->output) : NULL;
    if (is_named || (present && !strcmp(present, options->format)))
        usage_error("%s needs the merged format, and not %s; convert the file afterwards",
                    append ? "--append" : "--keep-parts", options->format);
    *options = (profkit_write_options){.size = sizeof *options, .format = "profkit"};
}

int main(int argc, char **argv)
{
    static struct command command = {.help = help};
    profkit_write_options writing = {.size = sizeof writing};
    bool append = false, keep_parts = false;
    for (int option;
         (option = command_next_option(&command, argc, argv,
                                       SHARED_SHORT_OPTIONS "T:m:", long_options)) != -1;) {
        if (option == 'T' || option == 'm')
            *(option == 'T' ? &writing.format : &writing.metric) = optarg;
        else
            *(option == OPTION_APPEND ? &append : &keep_parts) = true;
    }
    if (writing.format && !command.output && command.arguments.count < 2)
        command.output = "-";
    bool explicit = command.output;
    if (!explicit)
        command.output = take_last_argument(&command);
    const char *output = command.output;
    choose_format(&command, &writing, append, keep_parts);

    command_find_inputs(&command);
    protect_output(command.inputs, output, explicit, append);
    if (append && is_regular_file(output)) {
        if (changes_figures(&command))
            usage_error("a filter or a choice of parts would change what %s holds; write the new "
                        "parts to a file of their own, and append that",
                        output);
        command_check(&command, profkit_inputs_require(command.inputs, output, &command.error));
        const char *format = profkit_detect(output);
        keep_parts |= format && !strcmp(format, "profkit-parts");
    }
    if (keep_parts)
        command.load.keep_parts = command_open_output(&command, true);
    command_load(&command);
    bool is_binary = strstr(writing.format, "prof") || !strcmp(writing.format, "pstats");
    if (!keep_parts)
        command_check(&command, profkit_profile_write_as(command.profile, &writing,
                                                         command_open_output(&command, is_binary),
                                                         &command.error));
    return command_finish(&command);
}
