/* Usage: unload LIBRARY. A thread that outlived its call would crash in the unmapped code. */
#include <dlfcn.h>

#include "check.h"
#include "dungeon.h"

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
        /* Had the library stayed mapped, the round would have shown nothing. */
        CHECK(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
    }
    return 0;
}
