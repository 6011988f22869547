/* Where a process's profile and its messages go. */
#ifndef RECORD_DESTINATION_H
#define RECORD_DESTINATION_H

#include "base/text.h"
#include "record/protocol.h"

struct destination {
    struct text name, path;
};

/* Takes a name that no other process of the run has. False when memory runs out. */
bool pk_choose_destination(struct destination *destination);

void pk_log_stage(enum record_stage stage);
/* To the program's standard error. */
PRINTF_LIKE(1) void pk_record_say(const char *format, ...);

#endif
