#ifndef BASE_CPUS_H
#define BASE_CPUS_H

/* How many CPUs this process may use, by its affinity and its container's quota. At least 1. */
unsigned pk_usable_cpus(void);

#endif
