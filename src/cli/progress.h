/* A progress bar on standard error, shown only once the work has proved long. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <profkit/load.h>

struct progress_bar {
    double started, next_draw; /* seconds */
    bool drawn;
};

struct progress_bar progress_start(void);
/* The callback of profkit_load_options, with the bar as its context. */
void progress_draw(void *context, const profkit_progress *progress);
void progress_clear(struct progress_bar *bar);

#endif
