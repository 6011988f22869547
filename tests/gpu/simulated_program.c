/* Programs for the simulated driver, with real NVTX: simulated_program SCENARIO [COUNT]. */
#include "simulated_driver.h"

#include <nvtx3/nvToolsExt.h>
#include <profkit/region.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static long count;

static void advect(uint64_t time)
{
    cudaLaunchKernel("_Z4fluxPfi", time);
}

static void solve(void)
{
    nvtxRangePushA("solve");
    advect(1000);
    cudaDriverLaunch("triton_add", 200);
    cudaGraphLaunch("node", 10, 3);
    nvtxRangePop();
    cudaMemcpyAsync(false, 4096, 50);
    cudaMemcpyAsync(true, 512, 6);
    cudaMemsetAsync(64, 1);
    cudaDeviceSynchronize();
    puts("solved");
}

static void *work(void *argument)
{
    nvtxRangePushW(L"worker");
    for (long i = 0; i < count; i++)
        advect(1);
    return argument;
}

static void threads(void)
{
    pthread_t workers[4];
    nvtxRangePushA("waiting");
    for (size_t i = 0; i < 4; i++)
        pthread_create(&workers[i], NULL, work, NULL);
    for (size_t i = 0; i < 4; i++)
        pthread_join(workers[i], NULL);
}

static void *leak(void *argument)
{
    for (int i = 0; i < 2000; i++)
        nvtxRangePushA("leaked");
    return argument;
}

/* The second thread takes over what the recorder kept for the first. */
static void leaks(void)
{
    void *(*const bodies[])(void *) = {leak, work};
    for (size_t i = 0; i < 2; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, bodies[i], NULL);
        pthread_join(thread, NULL);
    }
}

/* Ranges of different domains, and started ones, need not nest. */
static void ranges(void)
{
    nvtxDomainHandle_t domain = nvtxDomainCreateA("library");
    nvtxEventAttributes_t event = {
        NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE, .messageType = NVTX_MESSAGE_TYPE_REGISTERED,
        .message.registered = nvtxDomainRegisterStringA(domain, "registered")};
    nvtxRangeId_t started = nvtxRangeStartA("started");
    cudaLaunchKernel("k", 1);
    nvtxRangePushA("pushed, op_id = 7");
    nvtxDomainRangePushEx(domain, &event);
    cudaLaunchKernel("k", 10);
    nvtxRangeEnd(started);
    nvtxRangePop();
    cudaLaunchKernel("k", 100);
    nvtxDomainRangePop(domain);
    nvtxRangePop();
    cudaLaunchKernel("k", 1000);
}

static void steps(void)
{
    nvtxRangePushA("run");
    for (long step = 0; step < count; step++) {
        char name[32];
        snprintf(name, sizeof name, "step %ld", step);
        nvtxRangePushA(name);
        advect((uint64_t)step + 1);
        nvtxRangePop();
    }
}

/* The first begins before CUDA does. The pop of "step" makes up for a missing one. */
static void regions(void)
{
    for (long step = 0; step < count; step++) {
        profkit_region_push("step");
        advect(1);
        profkit_region_push("diffuse");
        nvtxRangePushA("library");
        advect(10);
        profkit_region_pop("diffuse");
        advect(100);
        nvtxRangePop();
        profkit_region_push("output");
        advect(1000);
        profkit_region_pop("step");
        advect(10000);
    }
    profkit_region_flush("regions.part");
}

static void launches(void)
{
    struct rusage usage;
    work(NULL);
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld\n", usage.ru_maxrss);
}

static void forks(void)
{
    advect(1);
    if (!fork()) {
        nvtxRangePushA("child");
        exit(0);
    }
    int status;
    wait(&status);
    advect(2);
    exit(status ? 1 : chdir("/") + 7);
}

static void loses(void)
{
    simulate_dropped_records = 12;
    advect(5);
    advect(0);
}

static void second(void)
{
    simulate_other_subscriber = true;
    solve();
}

static void quits(void)
{
    advect(1);
    _exit(0);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {
        {"solve", solve},       {"threads", threads},
        {"ranges", ranges},     {"steps", steps},
        {"launches", launches}, {"forks", forks},
        {"loses", loses},       {"second", second},
        {"quits", quits},       {"idle", cudaDeviceSynchronize},
        {"regions", regions},   {"leaks", leaks},
    };
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
    for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof *scenarios; i++)
        if (!strcmp(argv[1], scenarios[i].name))
            scenarios[i].run();
}
