/*
 * Stands in for the CUDA driver where there is no GPU. It loads the injected module as CUDA does,
 * and replaces only the CUPTI functions that need a device. Records are the toolkit's newest, and
 * are read back by the real libcupti.
 */
#ifndef TESTS_GPU_SIMULATED_DRIVER_H
#define TESTS_GPU_SIMULATED_DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set before the first call. */
extern bool simulate_other_subscriber;
extern size_t simulate_dropped_records;

/* A time of 0 is work that never finishes. */
void cudaLaunchKernel(const char *kernel, uint64_t time);
void cudaDriverLaunch(const char *kernel, uint64_t time); /* cuLaunchKernel, without the runtime */
void cudaGraphLaunch(const char *kernel, uint64_t time, int nodes);
void cudaMemcpyAsync(bool between_devices, uint64_t bytes, uint64_t time);
void cudaMemsetAsync(uint64_t bytes, uint64_t time);
void cudaDeviceSynchronize(void);

#endif
