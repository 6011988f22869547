#include "simulated_driver.h"

#include <cupti_activity.h>
#include <cupti_callbacks.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if CUDA_VERSION >= 13000
typedef CUpti_ActivityKernel10 kernel_record;
typedef CUpti_ActivityMemcpy6 copy_record;
#else
typedef CUpti_ActivityKernel9 kernel_record;
typedef CUpti_ActivityMemcpy5 copy_record;
#endif

enum {
    EPOCH = 1000
};

bool simulate_other_subscriber;
size_t simulate_dropped_records;

static CUpti_CallbackFunc on_call;
static CUpti_BuffersCallbackRequestFunc on_wanted;
static CUpti_BuffersCallbackCompleteFunc on_filled;
static uint64_t enabled_kinds, enabled_domains;
static atomic_uint last_correlation;
static pid_t owner;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint8_t *buffer;
static size_t size, filled;

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle *subscriber, CUpti_CallbackFunc callback,
                           void *userdata)
{
    *subscriber = userdata;
    on_call = callback;
    return simulate_other_subscriber ? CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED
                                     : CUPTI_SUCCESS;
}

CUptiResult cuptiEnableDomain(uint32_t enable, CUpti_SubscriberHandle subscriber,
                              CUpti_CallbackDomain domain)
{
    (void)subscriber;
    enabled_domains |= (uint64_t)enable << domain;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind)
{
    enabled_kinds |= UINT64_C(1) << kind;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted)
{
    on_wanted = funcBufferRequested;
    on_filled = funcBufferCompleted;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t streamId, size_t *dropped)
{
    (void)context, (void)streamId;
    *dropped = simulate_dropped_records;
    simulate_dropped_records = 0;
    return CUPTI_SUCCESS;
}

static void hand_back(void)
{
    if (buffer)
        on_filled(NULL, 0, buffer, size, filled);
    buffer = NULL;
    size = filled = 0;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag)
{
    (void)flag;
    if (getpid() != owner)
        abort(); /* the real one would hang */
    pthread_mutex_lock(&lock);
    hand_back();
    pthread_mutex_unlock(&lock);
    return CUPTI_SUCCESS;
}

static void emit(CUpti_ActivityKind kind, const void *record, size_t length)
{
    if (!(enabled_kinds >> kind & 1))
        return;
    pthread_mutex_lock(&lock);
    if (filled + length > size) {
        size_t most_records;
        hand_back();
        on_wanted(&buffer, &size, &most_records);
    }
    memcpy(buffer + filled, record, length);
    filled += length;
    pthread_mutex_unlock(&lock);
}

static void load_module(void)
{
    owner = getpid();
    const char *path = getenv("CUDA_INJECTION64_PATH");
    void *module = path ? dlopen(path, RTLD_NOW) : NULL;
    if (module)
        ((int (*)(void))dlsym(module, "InitializeInjection"))();
}

/* Named so that the recorder takes them for frames of CUDA's own. */
static void cudaCallback(CUpti_CallbackDomain domain, CUpti_ApiCallbackSite site, const char *name,
                         uint32_t correlation)
{
    CUpti_CallbackData data = {
        .callbackSite = site, .functionName = name, .correlationId = correlation};
    if (enabled_domains >> domain & 1)
        on_call(NULL, domain, 1, &data);
}

/* A runtime call makes a driver call, which may or may not have its id. Returns the driver's. */
static uint32_t cudaCall(const char *runtime, const char *driver)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_module);
    uint32_t outer = ++last_correlation, inner = outer % 2 ? outer : ++last_correlation;
    if (runtime)
        cudaCallback(CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_API_ENTER, runtime, outer);
    cudaCallback(CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_API_ENTER, driver, inner);
    cudaCallback(CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_API_EXIT, driver, inner);
    if (runtime)
        cudaCallback(CUPTI_CB_DOMAIN_RUNTIME_API, CUPTI_API_EXIT, runtime, outer);
    return inner;
}

static void run_kernel(const char *name, uint64_t time, uint32_t correlation)
{
    kernel_record record = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                            .name = name,
                            .start = time ? EPOCH : 0,
                            .end = time ? EPOCH + time : 0,
                            .correlationId = correlation};
    emit(record.kind, &record, sizeof record);
}

void cudaLaunchKernel(const char *kernel, uint64_t time)
{
    run_kernel(kernel, time, cudaCall("cudaLaunchKernel", "cuLaunchKernel"));
}

void cudaDriverLaunch(const char *kernel, uint64_t time)
{
    run_kernel(kernel, time, cudaCall(NULL, "cuLaunchKernel_ptsz"));
}

void cudaGraphLaunch(const char *kernel, uint64_t time, int nodes)
{
    for (uint32_t correlation = cudaCall("cudaGraphLaunch", "cuGraphLaunch"); nodes--;)
        run_kernel(kernel, time, correlation);
}

void cudaMemcpyAsync(bool between_devices, uint64_t bytes, uint64_t time)
{
    uint32_t correlation = cudaCall("cudaMemcpyAsync", "cuMemcpyAsync");
    copy_record copy = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY,
                        .copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_HTOD,
                        .bytes = bytes,
                        .start = EPOCH,
                        .end = EPOCH + time,
                        .correlationId = correlation};
    CUpti_ActivityMemcpyPtoP4 peer = {.kind = CUPTI_ACTIVITY_KIND_MEMCPY2,
                                      .copyKind = CUPTI_ACTIVITY_MEMCPY_KIND_PTOP,
                                      .bytes = bytes,
                                      .start = EPOCH,
                                      .end = EPOCH + time,
                                      .correlationId = correlation};
    if (between_devices)
        emit(peer.kind, &peer, sizeof peer);
    else
        emit(copy.kind, &copy, sizeof copy);
}

void cudaMemsetAsync(uint64_t bytes, uint64_t time)
{
    CUpti_ActivityMemset4 set = {.kind = CUPTI_ACTIVITY_KIND_MEMSET,
                                 .bytes = bytes,
                                 .start = EPOCH,
                                 .end = EPOCH + time,
                                 .correlationId = cudaCall("cudaMemsetAsync", "cuMemsetD8Async")};
    emit(set.kind, &set, sizeof set);
}

void cudaDeviceSynchronize(void)
{
    cudaCall("cudaDeviceSynchronize", "cuCtxSynchronize");
}
