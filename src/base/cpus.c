#include "base/cpus.h"

#include "base/array.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

/* The cgroup file holds "QUOTA PERIOD", or "max PERIOD" where there is no limit. */
static long quota_cpus(void)
{
    char line[64] = "";
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    if (!file)
        return LONG_MAX;
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    long quota = strtol(line, &rest, 10);
    long period = strtol(rest, NULL, 10);
    return quota > 0 && period > 0 ? (quota + period - 1) / period : LONG_MAX;
}

unsigned pk_usable_cpus(void)
{
    cpu_set_t set;
    long allowed =
        sched_getaffinity(0, sizeof set, &set) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&set);
    long quota = quota_cpus();
    return (unsigned)MAX(MIN(allowed, quota), 1);
}
