/*
 * mpiexec -n 4 mpi_sum OUTPUT: every rank times itself with regions, and one writes them all.
 *
 *     mpicc mpi_sum.c $(pkg-config --cflags --libs profkit-mpi)
 */
#include <profkit/mpi.h>
#include <profkit/profkit.h>

static bool save(const profkit_profile *profile, const char *path, profkit_error *error)
{
    profkit_output *output = profkit_output_open(path, error);
    if (output && profkit_profile_write(profile, profkit_output_stream(output), error))
        return profkit_output_commit(output, error);
    profkit_output_discard(output);
    return false;
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int step = 0; step < 3; step++) {
        profkit_region_push("exchange");
        MPI_Barrier(MPI_COMM_WORLD);
        profkit_region_pop("exchange");
    }

    char name[32];
    snprintf(name, sizeof name, "rank%d", rank);
    profkit_error error;
    profkit_profile *profile = profkit_region_take(name, &error);
    bool ok = profkit_mpi_reduce_with_error(profile, 0, MPI_COMM_WORLD, &error) &&
              (rank != 0 || save(profile, argc > 1 ? argv[1] : "ranks.dat", &error));
    if (!ok && rank == 0)
        fprintf(stderr, "%s\n", error.message);
    profkit_profile_free(profile);
    MPI_Finalize();
    return !ok;
}
