/*
 * reduce_ranks CASE ROOT: rank r reduces a part "rank.r" in which main;f<r> weighs r + 1, spoiled
 * or enlarged as the case says. It writes its status to status.r, and its profile to profile.r.
 */
#include <profkit/mpi.h>
#include <profkit/profkit.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_BYTES = 1000000
};

static profkit_profile *build(int rank, const char *unit, int long_names)
{
    static char name[NAME_BYTES + 1];
    profkit_profile *profile = profkit_profile_new(NULL);
    profkit_part *part = profkit_part_new(profile, NULL);
    uint32_t metric = profkit_part_metric(part, "time", unit, 0);
    uint32_t main = profkit_part_function(part, &(profkit_function){.name = "main"});
    uint32_t outer = profkit_part_frame(part, PROFKIT_NO_FRAME, main);
    for (int i = 0; i <= long_names; i++) {
        snprintf(name, sizeof name, "f%0*d", i ? NAME_BYTES - 1 : 0, rank + i * 100);
        uint32_t function = profkit_part_function(part, &(profkit_function){.name = name});
        profkit_part_add_stack(part, metric, profkit_part_frame(part, outer, function), rank + 1, 1,
                               PROFKIT_UNKNOWN);
    }
    snprintf(name, sizeof name, "rank.%d", rank);
    if (!profkit_part_commit(part, name, NULL))
        abort();
    profkit_part_free(part);
    return profile;
}

static profkit_profile *profile_for(const char *kind, int rank, bool is_odd_one)
{
    if (is_odd_one && !strcmp(kind, "null"))
        return NULL;
    if (is_odd_one && !strcmp(kind, "empty"))
        return profkit_profile_new(NULL);
    int long_names = !strcmp(kind, "large") ? 9 : !strcmp(kind, "huge") ? 540 : 0;
    return build(rank, is_odd_one && !strcmp(kind, "units") ? "bytes" : "ns",
                 is_odd_one ? long_names : 0);
}

static FILE *create(const char *stem, int rank)
{
    char path[64];
    snprintf(path, sizeof path, "%s.%d", stem, rank);
    return fopen(path, "w");
}

int main(int argc, char **argv)
{
    if (argc != 3 || profkit_mpi_reduce(NULL, 0, MPI_COMM_WORLD) != PROFKIT_ERROR_ARGUMENT)
        return EXIT_FAILURE;
    int rank, count, root = (int)strtol(argv[2], NULL, 10);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    const bool is_odd_one = rank == count - 1;
    profkit_profile *profile = profile_for(argv[1], rank, is_odd_one);

    /* The program's own receive must not catch a message of the reduction. */
    int own = 0;
    MPI_Request request;
    MPI_Irecv(&own, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    profkit_error error = {PROFKIT_OK, ""};
    root += is_odd_one && !strcmp(argv[1], "roots");
    bool ok = profkit_mpi_reduce_with_error(profile, root, MPI_COMM_WORLD, &error);
    MPI_Send(&count, 1, MPI_INT, rank, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);

    FILE *file = create("status", rank);
    fprintf(file, "%d %s", error.status, error.message);
    fclose(file);
    if (ok) {
        profkit_profile_write(profile, file = create("profile", rank), NULL);
        fclose(file);
    }
    profkit_profile_free(profile);
    MPI_Finalize();
    return own != count;
}
