/* A program written against what libdungeon 1.5 added. NEVER EDIT THIS FILE: if it fails, the
 * library broke its promise. Built with -DWITH_HEADER it also includes today's header, and the
 * compiler then rejects a prototype or a constant that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_HEADER
#include "dungeon.h"
typedef char pin_version[DUNGEON_VERSION_MAJOR == 1 && DUNGEON_VERSION_MINOR >= 5 ? 1 : -1];
#else
typedef struct {
    uint32_t size, flags;
    int64_t wall_value, max_health;
    uint32_t threads, reserved;
} dungeon_options;
#endif

int32_t dungeon_mend(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                     const dungeon_options *, int64_t, uint8_t *, size_t, size_t *, int64_t *);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

int main(void) {
    const int32_t cells[] = {-1, 99, -9, 99, 99, 99, -2, 99, -1};
    const int64_t deep[] = {99, INT64_MIN};
    const dungeon_options walled = {32, 1, 99, 0, 0, 0};
    uint8_t moves[] = "?????";
    size_t count = 77;
    int64_t health = -7;

    EXPECT(dungeon_mend(deep, 1, 2, 0x108, NULL, &walled, 0, moves, 5, &count, &health) == -10);
    EXPECT(dungeon_mend(cells, 3, 3, 0x104, NULL, &walled, -1, moves, 5, &count, &health) == -6);
    EXPECT(count == 77 && health == -7);

    memset(moves, '?', 5);
    EXPECT(dungeon_mend(cells, 3, 3, 0x104, NULL, &walled, 2, moves, 5, &count, &health) == 1);
    EXPECT(count == 77 && health == INT64_MAX && memcmp(moves, "?????", 5) == 0);
    EXPECT(dungeon_mend(cells, 3, 3, 0x104, NULL, &walled, 0, moves, 5, &count, &health) == 0);
    EXPECT(count == 2 && health == 5 && memcmp(moves, "DDRR?", 5) == 0);
    EXPECT(dungeon_mend(cells, 3, 3, 0x104, NULL, &walled, 4, moves, 5, &count, &health) == 0);
    EXPECT(count == 3 && health == 3 && memcmp(moves, "RDRD?", 5) == 0);
    EXPECT(dungeon_mend(cells, 1, 1, 0x104, NULL, NULL, 0, NULL, 0, &count, &health) == 0);
    EXPECT(count == 0 && health == 2);
    return failures != 0;
}
