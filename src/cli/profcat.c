/* profcat: merge profiles into one file, and never lose one doing so. */
#include "merging.h"

static const char help[] =
    "Usage: profcat [OPTION]... INPUT... OUTPUT\n"
    "       profcat [OPTION]... [INPUT]... -o OUTPUT\n"
    "Merge profiles into one file, or convert them. A merge of pstats dumps is one too.\n"
    "\n" MERGING_HELP;

static const struct option long_options[] = {MERGING_LONG_OPTIONS};

int main(int argc, char **argv)
{
    static struct merging merging = {.command.help = help};
    merging_next_option(&merging, argc, argv, long_options);
    return merging_run(&merging);
}
