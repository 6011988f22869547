#include "region/own_file.h"

#include <unistd.h>

/* A launcher's own variable goes before Slurm's, which under mpirun counts only the nodes. */
long pk_own_rank(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK",    "PMIX_RANK",
                                        "MV2_COMM_WORLD_RANK",  "PALS_RANKID", "RANK",
                                        "SLURM_PROCID"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value)
            return strtol(value, NULL, 10);
    }
    return -1;
}

bool pk_expand_own_name(struct text *name, const char *pattern)
{
    long rank = pk_own_rank();
    bool has_id = false, has_rank = false;
    for (const char *at = pattern; *at; at++) {
        if (*at == '%' && (at[1] == 'p' || at[1] == 'r')) {
            bool is_id = *++at == 'p';
            pk_text_printf(name, "%ld", is_id ? (long)getpid() : MAX(rank, 0));
            *(is_id ? &has_id : &has_rank) = true;
        } else {
            pk_text_append(name, at, 1);
            at += *at == '%' && at[1] == '%';
        }
    }
    if (!has_id && !has_rank && rank > 0)
        pk_text_printf(name, ".%ld", rank);
    return has_id;
}

bool pk_write_profile_file(const profkit_profile *profile, const char *path, profkit_error *error)
{
    profkit_output *output = profkit_output_open(path, error);
    if (output && profkit_profile_write(profile, profkit_output_stream(output), error))
        return profkit_output_commit(output, error);
    profkit_output_discard(output);
    return false;
}
