/* A program written against what libdungeon 1.1 added. NEVER EDIT THIS FILE: if it fails, the
 * library broke its promise. Built with -DWITH_HEADER it also includes today's header, and the
 * compiler then rejects a prototype that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_HEADER
#include "dungeon.h"
typedef char pin_version[DUNGEON_VERSION_MAJOR == 1 && DUNGEON_VERSION_MINOR >= 1 ? 1 : -1];
#else
typedef struct {
    uint32_t size, flags;
    int64_t wall_value, max_health;
    uint32_t threads, reserved;
} dungeon_options;
#endif

int32_t dungeon_health_table(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                             const dungeon_options *, int64_t, int64_t *, size_t);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

int main(void) {
    const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    const int64_t from_7[] = {5, 2, 5, 0, 0, 6, 0, 0, 1}, turned[] = {6, 1, 8, 3, 0, 8, 0, 0, 3};
    const int64_t potion = INT64_MAX;
    const ptrdiff_t transposed[] = {4, 12};
    const dungeon_options walled_and_capped = {32, 1, 3, 8, 2, 0};
    int64_t out[9];

    EXPECT(dungeon_health_table(cells, 3, 3, 0x104, NULL, NULL, 7, out, 9) == 0 &&
           !memcmp(out, from_7, sizeof out));
    EXPECT(dungeon_health_table(cells, 3, 3, 0x104, transposed, &walled_and_capped, 8, out, 9) ==
               0 &&
           !memcmp(out, turned, sizeof out));
    EXPECT(dungeon_health_table(cells, 3, 3, 0x104, NULL, NULL, 1, out, 9) == 0 && out[8] == 0);
    EXPECT(dungeon_health_table(cells, 3, 3, 0x104, NULL, NULL, 0, out, 9) == -6);
    EXPECT(dungeon_health_table(cells, 3, 3, 0x104, NULL, NULL, 7, out, 8) == -8);
    EXPECT(dungeon_health_table(&potion, 1, 1, 0x108, NULL, NULL, 1, out, 1) == -10);
    return failures != 0;
}
