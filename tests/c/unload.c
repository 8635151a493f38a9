/* Usage: unload LIBRARY. A thread that outlived its call would crash in the unmapped code. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>

#include "check.h"
#include "dungeon.h"

static int threads_started;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    int error = create(thread, attributes, start, argument);
    threads_started += error == 0;
    return error;
}

/* The library starts no thread on one processor, so it is told of two. */
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *allowed) {
    CHECK(process == 0);
    CPU_ZERO_S(size, allowed);
    CPU_SET_S(0, size, allowed);
    CPU_SET_S(1, size, allowed);
    return 0;
}

int main(int argc, char **argv) {
    const int8_t cell = -1;
    const ptrdiff_t broadcast[] = {0, 0};
    dungeon_options options = DUNGEON_OPTIONS_INIT;
    options.threads = 4;
    CHECK(argc == 2);
    for (int round = 0; round < 200; round++) {
        dungeon_status (*solve)(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                                const dungeon_options *, int64_t *);
        int64_t health;
        void *library = dlopen(argv[1], RTLD_NOW);
        CHECK(library);
        *(void **)&solve = dlsym(library, "dungeon_min_health_ex");
        CHECK_EQUAL(solve(&cell, 1500, 1500, DUNGEON_TYPE_I8, broadcast, &options, &health),
                    DUNGEON_OK);
        CHECK(dlclose(library) == 0);
        CHECK_EQUAL(health, 3000);
        CHECK_EQUAL(threads_started, round + 1);
        /* Had the library stayed mapped, the round would have shown nothing. */
        CHECK(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
    }
    return 0;
}
