/* A part with the same name and figures as another is the same part, and counts once. */
#ifndef LOAD_REPEATS_H
#define LOAD_REPEATS_H

#include "load/load.h"

/* Runs the load until no part is in it twice, and marks the tasks that it had to leave out. */
profkit_profile *pk_load_once_each(const struct load *load);
/* Sets the notice's message. False if no task was left out as a repeat. */
bool pk_describe_repeats(const struct load *load, profkit_error *notice);

#endif
