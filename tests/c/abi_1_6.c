/* A program written against what libdungeon 1.6 added. NEVER EDIT THIS FILE: if it fails, the
 * library broke its promise. Built with -DWITH_HEADER it also includes today's header, and the
 * compiler then rejects a prototype or a constant that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_HEADER
#include "dungeon.h"
typedef char pin_version[DUNGEON_VERSION_MAJOR == 1 && DUNGEON_VERSION_MINOR >= 6 ? 1 : -1];
#else
typedef struct {
    uint32_t size, flags;
    int64_t wall_value, max_health;
    uint32_t threads, reserved;
} dungeon_options;
#endif

int32_t dungeon_best_exit_route(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                                const dungeon_options *, int64_t, uint8_t *, size_t, int64_t *);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

int main(void) {
    const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5}, level[] = {0, 0, 0, 0};
    const int64_t swing[] = {INT64_MAX, INT64_MIN};
    const dungeon_options capped = {32, 0, 0, 9, 0, 0};
    uint8_t moves[] = "?????";
    int64_t left = -7;

    EXPECT(dungeon_best_exit_route(cells, 3, 3, 0x104, NULL, NULL, 0, moves, 5, &left) == -6);
    EXPECT(dungeon_best_exit_route(cells, 3, 3, 0x104, NULL, NULL, 7, moves, 3, &left) == -8);
    EXPECT(dungeon_best_exit_route(swing, 1, 1, 0x108, NULL, NULL, 1, NULL, 0, &left) == -10);
    EXPECT(left == -7);

    EXPECT(dungeon_best_exit_route(cells, 3, 3, 0x104, NULL, NULL, 6, moves, 5, &left) == 1);
    EXPECT(left == 0 && memcmp(moves, "?????", 5) == 0);
    EXPECT(dungeon_best_exit_route(cells, 3, 3, 0x104, NULL, NULL, 7, moves, 5, &left) == 0);
    EXPECT(left == 1 && memcmp(moves, "RRDD?", 5) == 0);
    EXPECT(dungeon_best_exit_route(cells, 3, 3, 0x104, NULL, NULL, 8, moves, 5, &left) == 0);
    EXPECT(left == 36 && memcmp(moves, "DDRR?", 5) == 0);
    EXPECT(dungeon_best_exit_route(level, 2, 2, 0x104, NULL, &capped, 9, moves, 2, &left) == 0);
    EXPECT(left == 9 && memcmp(moves, "RD", 2) == 0);
    EXPECT(dungeon_best_exit_route(swing, 1, 2, 0x108, NULL, NULL, 5, moves, 1, &left) == 0);
    EXPECT(left == 4 && moves[0] == 'R');
    return failures != 0;
}
