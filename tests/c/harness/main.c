/* Usage: harness KERNEL [SUITE]. Fails unless the library is running on KERNEL. */
#include <string.h>

#include "../check.h"
#include "dungeon.h"
#include "suites.h"

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } suites[] = {{"answers", test_answers},
                  {"errors", test_errors},
                  {"guard_pages", test_guard_pages},
                  {"concurrency", test_concurrency}};
    CHECK(argc == 2 || argc == 3);
    CHECK(strcmp(dungeon_kernel(), argv[1]) == 0);
    int ran = 0;
    for (size_t i = 0; i < COUNT(suites); i++) {
        if (argc == 3 && strcmp(argv[2], suites[i].name) != 0) continue;
        suites[i].run();
        printf("%s: ok on %s\n", suites[i].name, dungeon_kernel());
        fflush(stdout);
        ran++;
    }
    CHECK(ran > 0);
    return 0;
}
