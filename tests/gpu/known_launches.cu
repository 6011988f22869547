// Launches known work on a real GPU, and prints what CUDA's events measured of it as JSON.
// With an argument it only launches that many kernels of 100 microseconds, for timing.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <nvtx3/nvToolsExt.h>
#include <profkit/region.h>

static const int SKIPPED = 77, STEPS = 5, GRAPH_NODES = 3, BYTES = 1 << 20;

static __device__ void wait_for(unsigned long long nanoseconds)
{
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do
        asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    while (now - start < nanoseconds);
}

__global__ void flux(unsigned long long nanoseconds)
{
    wait_for(nanoseconds);
}

__global__ void halo(unsigned long long nanoseconds)
{
    wait_for(nanoseconds);
}

__global__ void graph_node(unsigned long long nanoseconds)
{
    wait_for(nanoseconds);
}

static void check(cudaError_t error)
{
    if (error == cudaSuccess)
        return;
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    exit(1);
}

struct Timer {
    cudaEvent_t start, end;
    cudaStream_t stream;
    double nanoseconds = 0;

    Timer()
    {
        check(cudaEventCreate(&start));
        check(cudaEventCreate(&end));
        check(cudaStreamCreate(&stream));
    }

    void collect()
    {
        float milliseconds;
        check(cudaEventSynchronize(end));
        check(cudaEventElapsedTime(&milliseconds, start, end));
        nanoseconds += milliseconds * 1e6;
    }
};

__attribute__((noinline)) void advect(Timer &one, Timer &other)
{
    check(cudaEventRecord(one.start, one.stream));
    flux<<<1, 1, 0, one.stream>>>(40000000);
    check(cudaEventRecord(one.end, one.stream));
    check(cudaEventRecord(other.start, other.stream));
    halo<<<1, 1, 0, other.stream>>>(20000000);
    check(cudaEventRecord(other.end, other.stream));
    one.collect();
    other.collect();
}

static cudaGraphExec_t capture(cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < GRAPH_NODES; i++)
        graph_node<<<1, 1, 0, stream>>>(10000000);
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    return executable;
}

static void time_launches(int count)
{
    flux<<<1, 1>>>(0);
    check(cudaDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < count; i++)
        flux<<<1, 1>>>(100000);
    check(cudaDeviceSynchronize());
    printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

int main(int argc, char **argv)
{
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || !devices)
        return SKIPPED;
    if (argc > 1) {
        time_launches(atoi(argv[1]));
        return 0;
    }
    // Loading a kernel at its first launch would wait for the others, and count in its time.
    cudaFuncAttributes attributes;
    check(cudaFuncGetAttributes(&attributes, flux));
    check(cudaFuncGetAttributes(&attributes, halo));
    static char host[BYTES];
    void *memory;
    check(cudaMalloc(&memory, BYTES));
    Timer one, other, replays;
    cudaGraphExec_t graph = capture(replays.stream);
    for (int step = 0; step < STEPS; step++) {
        nvtxRangePushA("step");
        check(cudaMemcpy(memory, host, BYTES, cudaMemcpyHostToDevice));
        check(cudaMemset(memory, 0, BYTES));
        profkit_region_push("transport");
        advect(one, other);
        profkit_region_pop("transport");
        nvtxRangePushA("replay");
        check(cudaEventRecord(replays.start, replays.stream));
        check(cudaGraphLaunch(graph, replays.stream));
        check(cudaEventRecord(replays.end, replays.stream));
        replays.collect();
        nvtxRangePop();
        nvtxRangePop();
    }
    printf("{\"flux\": %.0f, \"halo\": %.0f, \"graph_node\": %.0f}\n", one.nanoseconds,
           other.nanoseconds, replays.nanoseconds);
}
