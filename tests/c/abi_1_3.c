/* A program written against what libdungeon 1.3 added. NEVER EDIT THIS FILE: if it fails, the
 * library broke its promise. Built with -DWITH_HEADER it also includes today's header, and the
 * compiler then rejects a prototype or a constant that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef WITH_HEADER
#include "dungeon.h"
typedef char pin_version[DUNGEON_VERSION_MAJOR == 1 && DUNGEON_VERSION_MINOR >= 3 ? 1 : -1];
typedef char pin_status[DUNGEON_ERR_STRIDES == -13 ? 1 : -1];
typedef char pin_marks[DUNGEON_MARK_REACHED == 1 && DUNGEON_MARK_LIVE == 2 &&
                       DUNGEON_MARK_CHOKEPOINT == 4 && DUNGEON_MARK_FURTHEST == 8 &&
                       DUNGEON_MARK_WALL == 16 && DUNGEON_MARK_DOOR == 32 ? 1 : -1];
#else
typedef struct {
    uint32_t size, flags;
    int64_t wall_value, max_health;
    uint32_t threads, reserved;
} dungeon_options;
#endif

int32_t dungeon_explain(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                        const dungeon_options *, int64_t, uint8_t *, size_t);
int32_t dungeon_margin_table(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                             const dungeon_options *, int64_t, int64_t *, size_t);
int32_t dungeon_least_cap(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                          const dungeon_options *, int64_t, int64_t *);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

int main(void) {
    const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5}, trip[] = {-2, 30, -20};
    const uint8_t from_7[] = {3, 7, 7, 0, 0, 7, 0, 0, 11}, walled[] = {1, 9, 48};
    const int64_t never = INT64_MAX, from_5[] = {-2, -2, never, -3, never, never, never, never, never};
    const int64_t deep[] = {INT64_MIN, -3};
    const ptrdiff_t in_cells[] = {3, 1};
    const dungeon_options with_wall = {32, 1, 3, 0, 0, 0}, capped = {32, 0, 0, 5, 0, 0};
    const dungeon_options cut_off = {32, 1, 30, 0, 0, 0};
    const int32_t no_door[] = {-1, 3, -1};
    uint8_t marks[9];
    int64_t out[9];

    EXPECT(dungeon_explain(cells, 3, 3, 0x104, NULL, NULL, 7, marks, 9) == 0 &&
           !memcmp(marks, from_7, 9));
    EXPECT(dungeon_explain(cells, 1, 3, 0x104, NULL, &with_wall, 6, marks, 9) == 1 &&
           !memcmp(marks, walled, 3));
    EXPECT(dungeon_explain(no_door, 1, 3, 0x104, NULL, &with_wall, 2, marks, 3) == 1 &&
           marks[0] == 9 && marks[1] == 16 && marks[2] == 0);
    EXPECT(dungeon_explain(cells, 3, 3, 0x104, NULL, NULL, 7, marks, 8) == -8);
    EXPECT(dungeon_explain(cells, 3, 3, 0x104, in_cells, NULL, 7, marks, 9) == -13);

    EXPECT(dungeon_margin_table(cells, 3, 3, 0x104, NULL, NULL, 5, out, 9) == 0 &&
           !memcmp(out, from_5, sizeof out));
    EXPECT(dungeon_margin_table(deep, 1, 1, 0x108, NULL, &capped, 1, out, 1) == 0 &&
           out[0] == INT64_MIN);
    EXPECT(dungeon_margin_table(deep, 1, 2, 0x108, NULL, &capped, 1, out, 2) == -10);

    EXPECT(dungeon_least_cap(trip, 1, 3, 0x104, NULL, &capped, 0, out) == 0 && out[0] == 21);
    EXPECT(dungeon_least_cap(trip, 1, 3, 0x104, NULL, &capped, 25, out) == 0 && out[0] == 25);
    EXPECT(dungeon_least_cap(trip, 1, 3, 0x104, NULL, NULL, 2, out) == 1 && out[0] == never);
    EXPECT(dungeon_least_cap(trip, 1, 3, 0x104, NULL, &cut_off, 0, out) == 1 && out[0] == never);
    EXPECT(dungeon_least_cap(trip, 1, 3, 0x104, NULL, NULL, -1, out) == -6);
    return failures != 0;
}
