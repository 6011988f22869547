/* rocprofv3 writes a file for each kind of event. Those of one run are read together, as one part.
 */
#ifndef LOAD_RUNS_H
#define LOAD_RUNS_H

#include "load/load.h"

/* Makes the other files of a run companions of its first. False when memory runs out. */
bool pk_join_runs(struct task *tasks, size_t count);

#endif
