/* Figures count as written only once their part is safe, so a failure loses nothing. */
#include "region/flush.h"

#include "model/part.h"
#include "region/own_file.h"
#include "region/session.h"
#include "region/trouble.h"

#include <profkit/region.h>
#include <pthread.h>

struct reading {
    struct region *region;
    struct region_figures figures;
};

struct flush {
    ARRAY(struct reading) readings; /* children before their parents */
    unsigned troubles;
};

/* Reads the regions that have something to write, and those around them. */
static bool read_threads(struct flush *flush)
{
    bool ok = true;
    int64_t now = region_clock();
    for (struct region_thread *thread = pk_region_threads(); thread; thread = thread->next) {
        struct region *region = thread->is_lost ? NULL : thread->tree.newest;
        for (; region; region = region->older) {
            struct region_figures figures = region_unwritten(region, now);
            if (!region->is_needed && !figures.time && !figures.calls)
                continue;
            region->is_needed = false;
            region->parent->is_needed = true;
            ok = ok && array_push(&flush->readings, (struct reading){region, figures});
        }
    }
    return ok;
}

static void draft(const struct flush *flush, profkit_part *part)
{
    uint32_t metric = profkit_part_metric(part, "time", "ns", 0);
    for (size_t i = flush->readings.count; i--;) {
        struct region *region = flush->readings.items[i].region;
        struct region_figures figures = flush->readings.items[i].figures;
        profkit_function function = {.name = region->length ? region->name : "[unnamed]",
                                     .kind = PROFKIT_KIND_RANGE};
        uint32_t parent = region->depth > 1 ? region->parent->frame : PROFKIT_NO_FRAME;
        region->frame = profkit_part_frame(part, parent, profkit_part_function(part, &function));
        profkit_part_add_stack(part, metric, region->frame, figures.time, figures.calls,
                               PROFKIT_UNKNOWN);
    }
}

static profkit_profile *make_profile(struct flush *flush, const char *name, profkit_error *error)
{
    if (!read_threads(flush))
        return null_memory(error);
    profkit_profile *profile = profkit_profile_new(error);
    profkit_part *part = profile ? profkit_part_new(profile, error) : NULL;
    if (part) {
        flush->troubles = pk_troubles_take(part);
        draft(flush, part);
    }
    bool ok = part && profkit_part_commit(part, name, error);
    profkit_part_free(part);
    if (ok)
        return profile;
    profkit_profile_free(profile);
    return NULL;
}

/* A thread that was cancelled in a write would keep the lock. */
int pk_flush_lock(void)
{
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pk_region_lock();
    return cancel_state;
}

void pk_flush_unlock(int cancel_state)
{
    pk_region_unlock();
    pthread_setcancelstate(cancel_state, NULL);
}

static void end(struct flush *flush, bool is_written)
{
    for (size_t i = 0; is_written && i < flush->readings.count; i++)
        region_mark_written(flush->readings.items[i].region, flush->readings.items[i].figures);
    if (!is_written)
        pk_troubles_put_back(flush->troubles);
    free(flush->readings.items);
}

bool pk_regions_are_unwritten(void)
{
    struct flush flush = {0};
    bool has_any = !read_threads(&flush) || flush.readings.count;
    end(&flush, false);
    return has_any;
}

bool pk_regions_write(const char *name, const char *path, profkit_error *error)
{
    struct flush flush = {0};
    profkit_profile *profile = make_profile(&flush, name, error);
    bool ok = profile && pk_write_profile_file(profile, path, error);
    profkit_profile_free(profile);
    end(&flush, ok);
    return ok;
}

profkit_profile *profkit_region_take(const char *name, profkit_error *error)
{
    if (!pk_regions_are_on())
        return profkit_profile_new(error);
    struct flush flush = {0};
    int state = pk_flush_lock();
    profkit_profile *profile = make_profile(&flush, name ? name : "regions", error);
    end(&flush, profile);
    pk_flush_unlock(state);
    return profile;
}
