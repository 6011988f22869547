#include "mpi/reduce.h"

#include <profkit/load.h>
#include <profkit/mpi.h>
#include <stdlib.h>

bool pk_encode_merged(const profkit_profile *profile, struct message *message, profkit_error *error)
{
    FILE *stream = pk_message_open(message);
    message->failed |= !stream;
    bool ok = !stream || profkit_profile_write(profile, stream, error);
    if (stream)
        fclose(stream);
    return ok;
}

profkit_profile *pk_decode_merged(const struct message *message, profkit_error *error)
{
    profkit_load_options options = {sizeof options, .format = "profkit", .threads = 1};
    profkit_inputs *inputs = profkit_inputs_new(NULL, error);
    bool ok = inputs && profkit_inputs_add_memory(inputs, "the message of another rank",
                                                  message->bytes, message->size, error);
    profkit_profile *profile = ok ? profkit_load(inputs, &options, error) : NULL;
    profkit_inputs_free(inputs);
    return profile;
}

/* What a rank gathers from those below it. */
struct branch {
    struct peers *peers;
    const struct codec *codec;
    struct message message;
    profkit_profile *sum; /* NULL until the first has come */
    bool is_broken;       /* this rank or one below it has failed */
};

static void take_from(struct branch *branch, int child)
{
    struct peers *peers = branch->peers;
    branch->is_broken |= !pk_message_receive(peers, child, &branch->message);
    if (branch->is_broken)
        return;
    profkit_profile *more = branch->codec->decode(&branch->message, &peers->error);
    branch->is_broken =
        !more || (branch->sum && !profkit_profile_merge(branch->sum, more, &peers->error));
    if (branch->sum)
        profkit_profile_free(more);
    else
        branch->sum = more;
}

static void pass_to(struct branch *branch, const profkit_profile *own, int parent)
{
    struct peers *peers = branch->peers;
    branch->message.size = 0;
    if (!branch->is_broken &&
        (!branch->sum || profkit_profile_merge(branch->sum, own, &peers->error)))
        branch->codec->encode(branch->sum ? branch->sum : own, &branch->message, &peers->error);
    pk_message_send(peers, parent, &branch->message);
}

bool pk_reduce(struct peers *peers, profkit_profile *profile, int root, const struct codec *codec)
{
    struct branch branch = {peers, codec, .is_broken = !peers_are_well(peers)};
    const int64_t count = peers->count, place = (peers->rank + count - root) % count;
    int64_t step = 1;
    for (; step < count && !(place & step); step *= 2)
        if (place + step < count)
            take_from(&branch, (int)((peers->rank + step) % count));
    if (place)
        pass_to(&branch, profile, (int)((peers->rank + count - step) % count));
    else if (branch.sum && !branch.is_broken)
        profkit_profile_merge(profile, branch.sum, &peers->error);
    profkit_profile_free(branch.sum);
    free(branch.message.bytes);
    return pk_peers_agree(peers);
}

static bool can_communicate(struct peers *peers, MPI_Comm comm)
{
    int has_begun, has_ended, is_between_groups;
    MPI_Initialized(&has_begun);
    MPI_Finalized(&has_ended);
    if (!has_begun || has_ended)
        return pk_peers_fail(peers, PROFKIT_ERROR_ARGUMENT,
                             "profiles can be reduced only between MPI_Init and MPI_Finalize");
    if (comm == MPI_COMM_NULL || MPI_Comm_test_inter(comm, &is_between_groups) != MPI_SUCCESS ||
        is_between_groups)
        return pk_peers_fail(peers, PROFKIT_ERROR_ARGUMENT,
                             "profiles can be reduced only over an intracommunicator");
    return true;
}

/* Ranks that differ on the root would wait for each other for ever. */
static bool check_arguments(struct peers *peers, const profkit_profile *profile, int root)
{
    int first_root = root;
    MPI_Bcast(&first_root, 1, MPI_INT, 0, peers->comm);
    if (root != first_root || root < 0 || root >= peers->count)
        pk_peers_fail(peers, PROFKIT_ERROR_ARGUMENT,
                      "the root must be one of the ranks, and the same on all");
    if (!profile)
        pk_peers_fail(peers, PROFKIT_ERROR_ARGUMENT, "there is no profile to reduce");
    return pk_peers_agree(peers);
}

bool profkit_mpi_reduce_with_error(profkit_profile *profile, int root, MPI_Comm comm,
                                   profkit_error *error)
{
    static const struct codec codec = {pk_encode_merged, pk_decode_merged};
    struct peers peers = {.comm = MPI_COMM_NULL};
    if (can_communicate(&peers, comm)) {
        pk_peers_join(&peers, comm);
        if (check_arguments(&peers, profile, root))
            pk_reduce(&peers, profile, root, &codec);
        pk_peers_leave(&peers);
    }
    if (error && !peers_are_well(&peers))
        *error = peers.error;
    return peers_are_well(&peers);
}

profkit_status profkit_mpi_reduce(profkit_profile *profile, int root, MPI_Comm comm)
{
    profkit_error error;
    return profkit_mpi_reduce_with_error(profile, root, comm, &error) ? PROFKIT_OK : error.status;
}
