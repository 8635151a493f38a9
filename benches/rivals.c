#define _DEFAULT_SOURCE
#include "rivals.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_RIVALS = 1024 };

static pthread_t rivals[MAX_RIVALS];
static long count;
static int is_stopped;

static void *spin(void *unused) {
    while (!__atomic_load_n(&is_stopped, __ATOMIC_RELAXED)) continue;
    return unused;
}

void rivals_start(void) {
    is_stopped = 0;
    for (; count < sysconf(_SC_NPROCESSORS_ONLN) && count < MAX_RIVALS; count++) {
        if (pthread_create(&rivals[count], NULL, spin, NULL) == 0) continue;
        fputs("benchmark failed: cannot start a thread\n", stderr);
        exit(1);
    }
}

void rivals_stop(void) {
    __atomic_store_n(&is_stopped, 1, __ATOMIC_RELAXED);
    while (count > 0) pthread_join(rivals[--count], NULL);
}
