#include "mpi/annex.h"

#include "model/order.h"
#include "mpi/fields.h"

/* Ranks are the same on both sides, where ids are not. */
struct orders {
    struct order functions, parts, measures;
};

static bool find_orders(struct orders *orders, const profkit_profile *profile)
{
    return pk_order_functions(&orders->functions, profile) &&
           pk_order_parts(&orders->parts, profile) && pk_order_measures(&orders->measures, profile);
}

static void free_orders(struct orders *orders)
{
    pk_order_free(&orders->functions);
    pk_order_free(&orders->parts);
    pk_order_free(&orders->measures);
}

static void put_series(struct message *message, const profkit_profile *profile,
                       const struct orders *orders)
{
    put_number(message, profile->keeps_series);
    for (size_t rank = 0; rank < orders->measures.count; rank++) {
        const struct measure *measure = &profile->measures.items[orders->measures.ids[rank]];
        put_number(message, measure->points.count);
        for (size_t i = 0; i < measure->points.count; i++) {
            struct point point = measure->points.items[i];
            point.function = orders->functions.ranks[point.function];
            point.part = orders->parts.ranks[point.part];
            pk_message_add(message, &point, sizeof point);
        }
    }
}

static bool get_series(const char **at, profkit_profile *profile, const struct orders *orders)
{
    profile->keeps_series = get_number(at);
    for (size_t rank = 0; rank < orders->measures.count; rank++) {
        struct measure *measure = &profile->measures.items[orders->measures.ids[rank]];
        size_t count = get_number(at);
        if (!array_extend(&measure->points, count))
            return false;
        for (size_t i = 0; i < count; i++, *at += sizeof(struct point)) {
            struct point *point = memcpy(&measure->points.items[i], *at, sizeof *point);
            point->function = orders->functions.ids[point->function];
            point->part = orders->parts.ids[point->part];
        }
    }
    return true;
}

static void put_idle_functions(struct message *message, const profkit_profile *profile,
                               const struct order *functions)
{
    put_number(message, profile->functions.count - functions->count);
    for (uint32_t id = 0; id < profile->functions.count; id++) {
        if (functions->ranks[id] != NO_ID)
            continue;
        profkit_function function = pk_describe_function(profile, id);
        put_string(message, function.name);
        put_string(message, function.file);
        put_string(message, function.module);
        put_number(message, (uint32_t)function.line);
        put_number(message, function.kind);
    }
}

static uint32_t intern_next(const char **at, profkit_profile *profile)
{
    const char *string = get_string(at);
    return pk_string_intern(&profile->strings, string, strlen(string));
}

static bool get_idle_functions(const char **at, profkit_profile *profile)
{
    for (size_t count = get_number(at); count; count--) {
        struct function function;
        function.name = intern_next(at, profile);
        function.file = intern_next(at, profile);
        function.module = intern_next(at, profile);
        function.line = (int32_t)get_number(at);
        function.kind = (uint32_t)get_number(at);
        if (MAX(function.name, MAX(function.file, function.module)) == NO_ID ||
            pk_profile_function(profile, &function) == NO_ID)
            return false;
    }
    return true;
}

/* The size of the merged file comes last. */
static bool encode(const profkit_profile *profile, struct message *message, profkit_error *error)
{
    if (!pk_encode_merged(profile, message, error))
        return false;
    const size_t merged_size = message->size;
    struct orders orders = {0};
    bool ok = find_orders(&orders, profile) || fail_memory(error);
    if (ok) {
        put_series(message, profile, &orders);
        put_idle_functions(message, profile, &orders.functions);
        put_number(message, merged_size);
    }
    free_orders(&orders);
    return ok;
}

static profkit_profile *decode(const struct message *message, profkit_error *error)
{
    const char *at = message->bytes + message->size - sizeof(uint64_t);
    const struct message merged = {message->bytes, .size = get_number(&at)};
    profkit_profile *profile = pk_decode_merged(&merged, error);
    if (!profile)
        return NULL;
    at = merged.bytes + merged.size;
    struct orders orders = {0};
    bool ok = find_orders(&orders, profile) && get_series(&at, profile, &orders) &&
              get_idle_functions(&at, profile);
    free_orders(&orders);
    if (ok)
        return profile;
    profkit_profile_free(profile);
    return null_memory(error);
}

const struct codec pk_annexed_codec = {encode, decode};
