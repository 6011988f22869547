/* V8's .cpuprofile, from Node.js and Chrome: a call tree, and the node and time of each sample. */
#include "base/json/walk.h"
#include "base/scan.h"
#include "base/sort.h"
#include "formats/json/outline.h"
#include "formats/stacks/node_tree.h"

#include <inttypes.h>

enum {
    MICROSECOND = 1000,
    LONGEST_WRITTEN_LINE = 200,
};

enum place {
    NODES = JSON_TOP + 1,
    NODE,
    ID,
    PARENT,
    HITS,
    SIZE,
    CHILDREN,
    CALL_FRAME,
    NAME,
    URL,
    LINE,
    OLD_LINE,
    COLUMN,
    SAMPLES,
    SAMPLE,
    DELTAS,
    DELTA,
    STAMPS,
    STAMP,
    START,
    END,
};

/* The older form nests its nodes under "head", has no call frames, and counts lines from 1. */
// clang-format off
static const struct json_rule rules[] = {
    {NODE, "id", ID},                   {NODE, "parent", PARENT},   {NODE, "hitCount", HITS},
    {NODE, "children", CHILDREN},       {CHILDREN, NULL, NODE},     {NODE, "callFrame", CALL_FRAME},
    {CALL_FRAME, "functionName", NAME}, {CALL_FRAME, "url", URL},
    {CALL_FRAME, "lineNumber", LINE},   {CALL_FRAME, "columnNumber", COLUMN},
    {NODE, "functionName", NAME},       {NODE, "url", URL},         {NODE, "lineNumber", OLD_LINE},
    {NODE, "selfSize", SIZE},
    {JSON_TOP, "nodes", NODES},         {NODES, NULL, NODE},        {JSON_TOP, "head", NODE},
    {JSON_TOP, "samples", SAMPLES},     {SAMPLES, NULL, SAMPLE},
    {JSON_TOP, "timeDeltas", DELTAS},   {DELTAS, NULL, DELTA},
    {JSON_TOP, "timestamps", STAMPS},   {STAMPS, NULL, STAMP},
    {JSON_TOP, "startTime", START},     {JSON_TOP, "endTime", END}, {JSON_TOP, "profile", JSON_TOP},
};
// clang-format on

struct site {
    struct function function;
    int64_t column;
    uint32_t outer; /* the node that was open around it */
};

struct sample {
    int64_t node, time;
};

struct link {
    uint32_t parent;
    int64_t child;
};

struct cpuprofile {
    const struct reading *reading;
    struct node_tree tree;
    ARRAY(struct site) sites; /* by node */
    ARRAY(struct link) links;
    uint32_t open;
    ARRAY(struct sample) samples;
    size_t sample_count, time_count;
    int64_t clock, start, end; /* nanoseconds */
    bool has_deltas, has_sizes;
};

static void add_link(struct cpuprofile *profile, int64_t child)
{
    if (profile->open != NO_ID && !array_push(&profile->links, (struct link){profile->open, child}))
        pk_source_fail_memory(profile->reading->source);
}

static void on_open(void *context, unsigned place)
{
    struct cpuprofile *profile = context;
    if (place != NODE)
        return;
    uint32_t id = (uint32_t)profile->sites.count;
    struct tree_node node = {.number = INT64_MAX - id, .parent = PROFKIT_UNKNOWN};
    if (!array_push(&profile->tree.nodes, node) ||
        !array_push(&profile->sites, (struct site){.outer = profile->open}))
        pk_source_fail_memory(profile->reading->source);
    profile->open = id;
}

static void on_close(void *context, unsigned place)
{
    struct cpuprofile *profile = context;
    if (place != NODE)
        return;
    int64_t number = profile->tree.nodes.items[profile->open].number;
    profile->open = profile->sites.items[profile->open].outer;
    add_link(profile, number);
}

static void read_node_value(struct cpuprofile *profile, unsigned place, struct span text)
{
    struct tree_node *node = &profile->tree.nodes.items[profile->open];
    struct site *site = &profile->sites.items[profile->open];
    if (place == NAME || place == URL) {
        take_prefix(&text, place == URL ? "file://" : "");
        *(place == NAME ? &site->function.name : &site->function.file) =
            pk_part_string(profile->reading->part, text);
        return;
    }
    profile->has_sizes |= place == SIZE;
    int64_t number = pk_expect_integer(profile->reading->source, text);
    if (place == NODE)
        add_link(profile, number);
    else if (place == LINE || place == OLD_LINE)
        site->function.line = (int32_t)MAX(MIN(number, INT32_MAX - 1) + (place == LINE), 0);
    else if (place == COLUMN)
        site->column = MIN(number, INT32_MAX);
    else if (place == ID || place == PARENT || place == HITS || place == SIZE)
        *(place == ID ? &node->number : place == PARENT ? &node->parent : &node->self) = number;
}

static void on_value(void *context, unsigned place, struct span text)
{
    struct cpuprofile *profile = context;
    struct source *source = profile->reading->source;
    if (place < SAMPLES) {
        if (profile->open != NO_ID)
            read_node_value(profile, place, text);
        return;
    }
    size_t *count = place == SAMPLE ? &profile->sample_count : &profile->time_count;
    int64_t time = 0;
    if (!array_extend(&profile->samples, *count + 1))
        pk_source_fail_memory(source);
    else if (place == SAMPLE)
        profile->samples.items[(*count)++].node = pk_expect_integer(source, text);
    else if (!pk_decimal_scale(pk_expect_decimal(source, text), MICROSECOND, &time) ||
             (place == DELTA && __builtin_add_overflow(profile->clock, time, &time)) ||
             time < INT64_MIN / 4 || time > INT64_MAX / 4)
        pk_source_fail(source, "a time is too large");
    else if (place == DELTA || place == STAMP)
        profile->samples.items[(*count)++].time = profile->clock = time;
    else
        *(place == START ? &profile->start : &profile->end) = time;
    profile->has_deltas |= place == DELTA;
}

/* Minified code has many functions of one name on one line. Those get their columns. */
static void name_functions(struct cpuprofile *profile)
{
    profkit_part *part = profile->reading->part;
    struct text name = {0};
    for (size_t i = 0; i < profile->sites.count; i++) {
        struct tree_node *node = &profile->tree.nodes.items[i];
        struct site *site = &profile->sites.items[i];
        const char *given = profile_string(part->profile, site->function.name);
        text_add(text_clear(&name), *given ? given : "(anonymous)");
        if (site->column >= LONGEST_WRITTEN_LINE)
            pk_text_printf(&name, "@%" PRId64, site->column + 1);
        site->function.name = pk_part_string(part, text_span(&name));
        bool is_root = node->parent < 0 && !strcmp(given, "(root)");
        node->function = is_root ? NO_ID : part_function(part, &site->function);
    }
    if (name.failed)
        pk_part_fail_memory(part);
    text_free(&name);
}

static bool build_tree(struct cpuprofile *profile)
{
    struct source *source = profile->reading->source;
    if (!profile->sites.count)
        return pk_source_fail(source, "offset 0: the JSON has no nodes");
    if (!pk_node_tree_index(&profile->tree, source))
        return false;
    for (size_t i = 0; i < profile->links.count; i++) {
        struct link link = profile->links.items[i];
        struct tree_node *child = pk_node_tree_find(&profile->tree, source, link.child);
        if (!child)
            return false;
        child->parent = profile->tree.nodes.items[link.parent].number;
    }
    name_functions(profile);
    return pk_node_tree_place(&profile->tree, profile->reading);
}

static bool is_earlier(const void *left, const void *right)
{
    const struct sample *a = left, *b = right;
    return a->time != b->time ? a->time < b->time : a->node < b->node;
}

/* A sample lasts until the next, and the last until the end. V8 writes a few out of order. */
static bool weigh_samples(struct cpuprofile *profile)
{
    profkit_part *part = profile->reading->part;
    const size_t count = profile->sample_count;
    const bool is_timed = profile->time_count;
    if (is_timed && profile->time_count < count)
        return pk_source_fail(profile->reading->source, "it has fewer times than samples");
    uint32_t metric = is_timed ? profkit_part_metric(part, "time", "ns", 0)
                               : profkit_part_metric(part, "samples", "count", 0);
    struct sample *samples = profile->samples.items;
    if (is_timed)
        sort_in_place(samples, count, sizeof *samples, is_earlier);
    int64_t end = profile->end - (profile->has_deltas ? profile->start : 0);
    for (size_t i = 0; i < count; i++) {
        struct tree_node *node =
            pk_node_tree_find(&profile->tree, profile->reading->source, samples[i].node);
        if (!node)
            return false;
        int64_t until = i + 1 < count ? samples[i + 1].time : MAX(end, samples[i].time);
        pk_weigh(part, metric, node->frame, is_timed ? until - samples[i].time : 1, 1);
    }
    return true;
}

/* Without samples the nodes have counts, or in a .heapprofile the bytes that are still held. */
static bool weigh_nodes(const struct cpuprofile *profile)
{
    profkit_part *part = profile->reading->part;
    uint32_t metric = profile->has_sizes ? profkit_part_metric(part, "allocated", "bytes", 0)
                                         : profkit_part_metric(part, "samples", "count", 0);
    for (size_t i = 0; i < profile->sites.count; i++) {
        const struct tree_node *node = &profile->tree.nodes.items[i];
        if (node->self > 0)
            pk_weigh(part, metric, node->frame, node->self,
                     profile->has_sizes ? PROFKIT_UNKNOWN : node->self);
    }
    return true;
}

bool pk_cpuprofile_read(const struct reading *reading)
{
    static const struct json_walk walk = {rules, COUNT_OF(rules), on_open, on_close, on_value};
    struct cpuprofile profile = {.reading = reading, .open = NO_ID};
    pk_skip_to_json(reading->source);
    bool ok = pk_json_walk(reading->source, &walk, &profile) && build_tree(&profile) &&
              (profile.sample_count ? weigh_samples(&profile) : weigh_nodes(&profile));
    pk_node_tree_free(&profile.tree);
    free(profile.sites.items);
    free(profile.links.items);
    free(profile.samples.items);
    return ok;
}
