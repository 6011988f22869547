/* libprofkit-mpi: one profile from those of all ranks. profkit-mpi(3) is the reference. */
#ifndef PROFKIT_MPI_H
#define PROFKIT_MPI_H

#include <mpi.h>
#include <profkit/profile.h>

/*
 * Adds the parts of all other ranks to the profile of `root`. It is collective, and every rank
 * gets the same status: PROFKIT_OK, which is 0, or that of the lowest rank that failed.
 */
PROFKIT_API profkit_status profkit_mpi_reduce(profkit_profile *profile, int root, MPI_Comm comm);
/* The same, and every rank gets the message too. */
PROFKIT_API bool profkit_mpi_reduce_with_error(profkit_profile *profile, int root, MPI_Comm comm,
                                               profkit_error *error);

#endif
