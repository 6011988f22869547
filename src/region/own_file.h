/* The file in which a process leaves its own profile. profrec's recorder uses these too. */
#ifndef REGION_OWN_FILE_H
#define REGION_OWN_FILE_H

#include "base/text.h"

#include <profkit/profile.h>

/* As an MPI launcher, torchrun or Slurm gave it, or -1. */
long pk_own_rank(void);
/*
 * Appends the pattern, with the process id for %p and the rank for %r. With neither, a rank above 0
 * is added at the end. True if the name has the process id.
 */
bool pk_expand_own_name(struct text *name, const char *pattern);
bool pk_write_profile_file(const profkit_profile *profile, const char *path, profkit_error *error);

#endif
