#include "mpi/team.h"

#include "base/cpus.h"
#include "mpi/annex.h"
#include "mpi/shares.h"

enum {
    BLOCK_PIECE_BYTES = 4 << 20
};

void pk_team_join(struct team *team)
{
    pk_peers_join(&team->peers, MPI_COMM_WORLD);
    MPI_Comm_split_type(team->peers.comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &team->node);
    team->sites = NULL;
}

void pk_team_leave(struct team *team)
{
    free(team->sites);
    MPI_Comm_free(&team->node);
    pk_peers_leave(&team->peers);
}

int pk_team_meet(struct team *team, int status)
{
    int highest;
    MPI_Allreduce(&status, &highest, 1, MPI_INT, MPI_MAX, team->peers.comm);
    return highest;
}

/* The ranks of a machine share its CPUs. */
static profkit_load_options with_threads(const struct team *team, profkit_load_options options)
{
    int neighbours;
    MPI_Comm_size(team->node, &neighbours);
    if (!options.threads)
        options.threads = MAX(pk_usable_cpus() / (unsigned)neighbours, 1);
    return options;
}

/* Kept parts wait in a temporary file, and then follow those of the ranks before. */
static void send_blocks(struct peers *peers, FILE *blocks)
{
    struct message piece = {malloc(BLOCK_PIECE_BYTES), .capacity = BLOCK_PIECE_BYTES};
    piece.failed = !piece.bytes;
    bool ok = !ferror(blocks) && !fseek(blocks, 0, SEEK_SET);
    do {
        piece.size = ok && piece.bytes ? fread(piece.bytes, 1, BLOCK_PIECE_BYTES, blocks) : 0;
        if (!ok || ferror(blocks))
            pk_peers_fail(peers, PROFKIT_ERROR_OUTPUT, "the parts do not fit in a temporary file");
    } while (pk_message_send(peers, LEADER, &piece));
    free(piece.bytes);
}

static void receive_blocks(struct peers *peers, int rank, struct archive *archive,
                           struct message *piece)
{
    while (pk_message_receive(peers, rank, piece)) {
        fwrite(piece->bytes, 1, piece->size, archive->stream);
        archive->bytes += (off_t)piece->size;
    }
}

/* The leader's own share comes last, which leaves it in `message`. */
static void hand_out(struct team *team, const struct load *load, struct shares *shares,
                     struct message *message)
{
    struct peers *peers = &team->peers;
    bool ok = pk_shares_deal(shares, load, team) || pk_peers_fail_memory(peers);
    for (int rank = peers->count - 1; rank >= LEADER; rank--) {
        if (ok)
            pk_shares_describe(shares, rank, message);
        if (rank != LEADER)
            pk_message_send(peers, rank, message);
    }
    if (message->failed)
        pk_peers_fail_memory(peers);
}

static void collect(struct peers *peers, const struct load *load, const struct shares *shares,
                    struct message *message)
{
    for (int rank = LEADER; rank < peers->count; rank++) {
        if ((rank == LEADER || pk_message_receive(peers, rank, message)) &&
            (message->failed || !pk_shares_take_report(shares, rank, message)))
            pk_peers_fail_memory(peers);
        if (rank != LEADER && load->archive)
            receive_blocks(peers, rank, load->archive, message);
    }
}

static profkit_profile *lead(const struct load *load)
{
    struct team *team = load->context;
    struct peers *peers = &team->peers;
    struct shares shares = {0};
    struct message message = {0};
    pk_team_meet(team, GO_ON);
    hand_out(team, load, &shares, &message);
    profkit_profile *profile = pk_share_read(peers, *load, &message);
    bool ok = pk_peers_agree(peers);
    if (ok)
        collect(peers, load, &shares, &message);
    ok = ok && pk_reduce(peers, profile, LEADER, &pk_annexed_codec);
    pk_shares_free(&shares);
    free(message.bytes);
    if (ok)
        return profile;
    *load->error = peers->error;
    profkit_profile_free(profile);
    return NULL;
}

profkit_profile *pk_team_load(struct team *team, const profkit_inputs *inputs,
                              const profkit_load_options *options, profkit_error *error)
{
    const profkit_load_options own = with_threads(team, *options);
    return pk_load((struct load){inputs, .error = error, .run = lead, .context = team}, &own);
}

static void follow(struct peers *peers, profkit_load_options options)
{
    static const profkit_inputs no_inputs;
    struct message message = {0};
    struct archive archive = {.lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER};
    struct load load = {&no_inputs, .error = &peers->error};
    if (pk_message_receive(peers, LEADER, &message) && pk_share_keeps_parts(&message)) {
        load.archive = &archive;
        options.keep_parts = archive.stream = tmpfile();
        if (!archive.stream)
            pk_error_set_errno(&peers->error, PROFKIT_ERROR_OUTPUT, "a temporary file");
    }
    if (peers_are_well(peers))
        pk_load_take_options(&load, &options);
    profkit_profile *profile = pk_share_read(peers, load, &message);
    if (pk_peers_agree(peers)) {
        pk_message_send(peers, LEADER, &message);
        if (archive.stream)
            send_blocks(peers, archive.stream);
        pk_reduce(peers, profile, LEADER, &pk_annexed_codec);
    }
    if (archive.stream)
        fclose(archive.stream);
    profkit_profile_free(profile);
    free(message.bytes);
}

int pk_team_serve(struct team *team, const profkit_load_options *options)
{
    profkit_load_options own = with_threads(team, *options);
    own.progress = NULL;
    int status;
    while ((status = pk_team_meet(team, GO_ON)) == GO_ON)
        follow(&team->peers, own);
    return status;
}
