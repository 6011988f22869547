/*
 * A load needs two things to finish that a merged file leaves out: the series, to group parts, and
 * the functions without figures, to tell whether a filter matched. They follow it in an annex.
 */
#ifndef MPI_ANNEX_H
#define MPI_ANNEX_H

#include "mpi/reduce.h"

extern const struct codec pk_annexed_codec;

#endif
