#include "load/runs.h"

#include "base/scan.h"

enum file_kind {
    FILE_OTHER,
    FILE_REDUNDANT, /* statistics repeat the traces, and agent_info has no events */
    FILE_EVENTS,
    FILE_KERNELS,
};

/* Takes all but the run's own prefix off the path. */
static enum file_kind take_kind(struct span *path)
{
    static const char *const domains[] = {"kernel",      "hip_api", "hip_runtime", "hip_compiler",
                                          "hip",         "hsa_api", "marker_api",  "rccl_api",
                                          "memory_copy", "domain"};
    take_suffix(path, ".gz");
    if (!take_suffix(path, ".csv"))
        return FILE_OTHER;
    if (take_suffix(path, "counter_collection"))
        return FILE_EVENTS;
    if (take_suffix(path, "agent_info"))
        return FILE_REDUNDANT;
    bool is_trace = take_suffix(path, "_trace");
    for (size_t i = 0; i < COUNT_OF(domains); i++) {
        struct span rest = *path;
        if ((is_trace || take_suffix(&rest, "_stats")) && take_suffix(&rest, domains[i])) {
            *path = rest;
            return !is_trace ? FILE_REDUNDANT : i ? FILE_EVENTS : FILE_KERNELS;
        }
    }
    return FILE_OTHER;
}

struct run {
    struct task *leader;
    enum file_kind kind;
};

bool pk_join_runs(struct task *tasks, size_t count)
{
    struct string_table prefixes = {0};
    ARRAY(struct run) runs = {0};
    bool ok = true;
    /* The first pass finds each run's leader, and the second gives it the rest. */
    for (size_t i = 0; ok && i < 2 * count; i++) {
        struct task *task = &tasks[i % count];
        struct span prefix = span_of(task->input->path);
        enum file_kind kind = take_kind(&prefix);
        if (kind == FILE_OTHER || task->input->required)
            continue;
        uint32_t id = pk_string_intern(&prefixes, prefix.text, prefix.length);
        ok = id != NO_ID && array_extend(&runs, (size_t)id + 1);
        struct run *run = ok ? &runs.items[id] : NULL;
        if (run && i < count && kind > run->kind)
            *run = (struct run){task, kind};
        if (!run || i < count || run->kind < FILE_EVENTS || run->leader == task)
            continue;
        task->is_companion = true;
        if (kind >= FILE_EVENTS) {
            task->companion = (struct companion){task->input->path, run->leader->companion.next};
            run->leader->companion.next = &task->companion;
        }
    }
    pk_string_table_free(&prefixes);
    free(runs.items);
    return ok;
}
