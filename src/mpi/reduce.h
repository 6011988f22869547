/* Adding up the profiles of all ranks in a binomial tree. It needs the public API alone. */
#ifndef MPI_REDUCE_H
#define MPI_REDUCE_H

#include "mpi/message.h"

#include <profkit/profile.h>

/* How a profile travels. */
struct codec {
    bool (*encode)(const profkit_profile *profile, struct message *message, profkit_error *error);
    profkit_profile *(*decode)(const struct message *message, profkit_error *error);
};

/* As a merged file. */
bool pk_encode_merged(const profkit_profile *profile, struct message *message,
                      profkit_error *error);
profkit_profile *pk_decode_merged(const struct message *message, profkit_error *error);

/* Collective, and ends in an agreement. Only the root's profile changes. */
bool pk_reduce(struct peers *peers, profkit_profile *profile, int root, const struct codec *codec);

#endif
