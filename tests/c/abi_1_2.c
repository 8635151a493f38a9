/* A program written against what libdungeon 1.2 added. NEVER EDIT THIS FILE: if it fails, the
 * library broke its promise. Built with -DWITH_HEADER it also includes today's header, and the
 * compiler then rejects a prototype that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_HEADER
#include "dungeon.h"
typedef char pin_version[DUNGEON_VERSION_MAJOR == 1 && DUNGEON_VERSION_MINOR >= 2 ? 1 : -1];
#else
typedef struct {
    uint32_t size, flags;
    int64_t wall_value, max_health;
    uint32_t threads, reserved;
} dungeon_options;
#endif

int32_t dungeon_via_table(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                          const dungeon_options *, int64_t *, size_t);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

int main(void) {
    const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    const int64_t never = INT64_MAX, plain[] = {7, 7, 7, 8, 16, 7, 8, 8, 7};
    const int64_t turned[] = {8, 8, 8, never, never, 8, never, never, 8};
    const int64_t swing[] = {INT64_MAX, INT64_MIN};
    const ptrdiff_t transposed[] = {4, 12};
    const dungeon_options walled_and_capped = {32, 1, 3, 8, 2, 0}, too_low = {32, 0, 0, 6, 0, 0};
    int64_t out[9];

    EXPECT(dungeon_via_table(cells, 3, 3, 0x104, NULL, NULL, out, 9) == 0 &&
           !memcmp(out, plain, sizeof out));
    EXPECT(dungeon_via_table(cells, 3, 3, 0x104, transposed, &walled_and_capped, out, 9) == 0 &&
           !memcmp(out, turned, sizeof out));
    EXPECT(dungeon_via_table(cells, 3, 3, 0x104, NULL, &too_low, out, 9) == 0 && out[0] == never);
    EXPECT(dungeon_via_table(cells, 3, 3, 0x104, NULL, NULL, out, 8) == -8);
    EXPECT(dungeon_via_table(swing, 1, 2, 0x108, NULL, NULL, out, 2) == -10);
    return failures != 0;
}
