/* Telling GPU tools' files apart. This is built even where the library for one is missing. */
#include "formats/gpu/gpu.h"

#include "formats/text/lines.h"

bool pk_finish_trace(const struct reading *reading, struct trace *trace, bool expects_kernels)
{
    if (!reading->source->failed && !pk_trace_deliver(trace) && expects_kernels)
        pk_part_warn(reading->part, "%s has no kernels: none ran, or they were not traced",
                     reading->source->name);
    pk_trace_free(trace);
    return !reading->source->failed;
}

bool pk_chrome_recognise(struct source *source)
{
    struct span head = source_peek(source);
    struct span json = span_has(head, '"') ? pk_find_json(head) : NO_TEXT, rest = json;
    if (span_starts_with(json, "["))
        return span_find(json, "\"ph\"");
    take_until(&rest, "\"");
    return span_starts_with(rest, "schemaVersion\"") || span_find(json, "\"traceEvents\"");
}

bool pk_gpu_sqlite_recognise(struct source *source)
{
    return span_starts_with(source_peek(source), "SQLite format 3");
}

/* What only NVIDIA's own tools open, and how they export it. */
static const char *cure_for(const struct source *source)
{
    struct span head = source_peek(source), name = span_of(source->name);
    if (span_starts_with(head, "<?xml") && span_find(head, "<session "))
        return "this Visual Profiler session only points to a profile; give the file that nvprof "
               "-o wrote instead of";
    if (span_starts_with(head, "NVIDIA Tegra Profiler Report") ||
        span_ends_with(name, ".nsys-rep") || span_ends_with(name, ".qdrep"))
        return "only Nsight Systems reads its reports; export this one first: nsys export --type "
               "sqlite";
    if (span_ends_with(name, ".ncu-rep"))
        return "only Nsight Compute reads its reports; read the output of: ncu --csv --import";
    return NULL;
}

bool pk_closed_report_recognise(struct source *source)
{
    return cure_for(source);
}

bool pk_closed_report_read(const struct reading *reading)
{
    const char *cure = cure_for(reading->source);
    return pk_source_fail(reading->source, "%s '%s'", cure ? cure : "there is no reader for",
                          reading->source->name);
}

#if !defined PROFKIT_HAVE_YAJL
bool pk_chrome_read(const struct reading *reading)
{
    return pk_fail_without(reading->source, "libyajl-dev");
}
#endif

#if !defined PROFKIT_HAVE_SQLITE
bool pk_gpu_sqlite_read(const struct reading *reading)
{
    return pk_fail_without(reading->source, "libsqlite3-dev");
}
#endif
