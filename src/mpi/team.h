/*
 * The ranks of profcat-mpi. Rank 0 leads: it runs an ordinary load, whose reading alone it shares
 * out. So what is left out, reported and labelled is decided once, by the code that profcat runs.
 */
#ifndef MPI_TEAM_H
#define MPI_TEAM_H

#include "mpi/message.h"

#include <profkit/load.h>

enum {
    LEADER = 0,
    GO_ON = -1, /* in place of an exit status */
};

struct team {
    struct peers peers;
    MPI_Comm node; /* the ranks on this machine */
    /*
     * A site is the ranks that see the same inputs, and goes by its lowest. The leader has each
     * rank's, or NULL if all share one disk.
     */
    int *sites;
};

/* All of these are collective. */

void pk_team_join(struct team *team);
void pk_team_leave(struct team *team);
/* Every rank brings GO_ON or an exit status, and gets the highest. */
int pk_team_meet(struct team *team, int status);

/* What --local finds. */
struct search {
    const char *const *arguments;
    size_t count;
    const char *output; /* only the leader's counts */
    void (*warn)(const char *message);
};

/* The inputs of every site, for the leader; the others get NULL. It follows a meeting. */
profkit_inputs *pk_team_search(struct team *team, const struct search *search,
                               profkit_error *error);

/* While the leader loads, the others serve it, until a meeting gives them an exit status. */
profkit_profile *pk_team_load(struct team *team, const profkit_inputs *inputs,
                              const profkit_load_options *options, profkit_error *error);
int pk_team_serve(struct team *team, const profkit_load_options *options);

#endif
