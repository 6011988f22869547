#include "base/digraph.h"

static uint32_t near_end(struct pair pair, enum direction direction)
{
    return direction == OUTGOING ? pair.from : pair.to;
}

/* A stable counting sort of the pairs listed in `order`, or of all if that is NULL. */
static bool sort_by_end(struct adjacency *sorted, const struct pair *pairs, const uint32_t *order,
                        size_t pair_count, size_t node_count, enum direction direction)
{
    uint32_t *start = sorted->start = allocate(node_count + 2, sizeof *start);
    sorted->links = allocate(pair_count, sizeof *sorted->links);
    if (!start || !sorted->links)
        return false;
    for (size_t i = 0; i < pair_count; i++)
        start[near_end(pairs[i], direction) + 2]++;
    for (size_t node = 0; node < node_count; node++)
        start[node + 2] += start[node + 1];
    for (uint32_t i = 0; i < pair_count; i++) {
        uint32_t link = order ? order[i] : i;
        sorted->links[start[near_end(pairs[link], direction) + 1]++] = link;
    }
    return true;
}

static bool is_sorted(const struct pair *pairs, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (((uint64_t)pairs[i - 1].from << 32 | pairs[i - 1].to) >
            ((uint64_t)pairs[i].from << 32 | pairs[i].to))
            return false;
    return true;
}

bool pk_adjacency_build(struct adjacency *adjacency, const struct pair *pairs, size_t pair_count,
                        size_t node_count, enum direction direction)
{
    struct adjacency opposite = {0};
    bool ok = (is_sorted(pairs, pair_count) ||
               sort_by_end(&opposite, pairs, NULL, pair_count, node_count,
                           direction == OUTGOING ? INCOMING : OUTGOING)) &&
              sort_by_end(adjacency, pairs, opposite.links, pair_count, node_count, direction);
    pk_adjacency_free(&opposite);
    return ok;
}

void pk_adjacency_free(struct adjacency *adjacency)
{
    free(adjacency->start);
    free(adjacency->links);
    *adjacency = (struct adjacency){0};
}

/* Tarjan's algorithm, with its two stacks threaded through the nodes. */
struct visit {
    uint32_t number, low; /* number is 0 until the node is reached */
    uint32_t next_link;
    uint32_t parent, below;
};

struct search {
    const struct pair *pairs;
    const struct adjacency *outgoing;
    struct visit *visits;
    uint32_t *components;
    uint32_t visit_count, component_count, top;
};

static uint32_t enter(struct search *search, uint32_t node, uint32_t parent)
{
    uint32_t number = ++search->visit_count;
    search->visits[node] =
        (struct visit){number, number, search->outgoing->start[node], parent, search->top};
    return search->top = node;
}

static uint32_t leave(struct search *search, uint32_t node)
{
    const struct visit *visit = &search->visits[node];
    if (visit->low == visit->number) {
        for (; search->top != visit->below; search->top = search->visits[search->top].below)
            search->components[search->top] = search->component_count;
        search->component_count++;
    } else {
        struct visit *parent = &search->visits[visit->parent];
        parent->low = MIN(parent->low, visit->low);
    }
    return visit->parent;
}

static void search_from(struct search *search, uint32_t root)
{
    for (uint32_t node = enter(search, root, NO_ID); node != NO_ID;) {
        struct visit *visit = &search->visits[node];
        if (visit->next_link == search->outgoing->start[node + 1]) {
            node = leave(search, node);
            continue;
        }
        uint32_t next = search->pairs[search->outgoing->links[visit->next_link++]].to;
        if (!search->visits[next].number)
            node = enter(search, next, node);
        else if (search->components[next] == NO_ID)
            visit->low = MIN(visit->low, search->visits[next].number);
    }
}

uint32_t *pk_components(const struct pair *pairs, const struct adjacency *outgoing,
                        size_t node_count)
{
    struct search search = {.pairs = pairs, .outgoing = outgoing, .top = NO_ID};
    search.visits = allocate(node_count, sizeof *search.visits);
    search.components = search.visits ? pk_no_ids(node_count) : NULL;
    for (uint32_t node = 0; search.components && node < node_count; node++)
        if (!search.visits[node].number)
            search_from(&search, node);
    free(search.visits);
    return search.components;
}
