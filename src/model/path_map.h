/* Rewrites path prefixes, to unite one program that ran under several. A zeroed map is empty. */
#ifndef MODEL_PATH_MAP_H
#define MODEL_PATH_MAP_H

#include "base/string_table.h"
#include "base/text.h"

struct path_map {
    const char *const *rules; /* "OLD=NEW" */
    size_t rule_count;
    ARRAY(uint32_t) mapped; /* by string id: 1 + the id of its result, or 0 if not yet known */
};

bool pk_path_rules_check(const char *const *rules, size_t count, profkit_error *error);

/* The id of the rewritten path. A map serves one table. NO_ID when memory runs out. */
uint32_t pk_path_map_apply(struct path_map *map, struct string_table *strings, uint32_t path);

#endif
