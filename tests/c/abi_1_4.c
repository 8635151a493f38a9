/* A program written against what libdungeon 1.4 added. NEVER EDIT THIS FILE: if it fails, the
 * library broke its promise. Built with -DWITH_HEADER it also includes today's header, and the
 * compiler then rejects a prototype or a constant that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef WITH_HEADER
#include "dungeon.h"
typedef char pin_version[DUNGEON_VERSION_MAJOR == 1 && DUNGEON_VERSION_MINOR >= 4 ? 1 : -1];
#else
typedef struct {
    uint32_t size, flags;
    int64_t wall_value, max_health;
    uint32_t threads, reserved;
} dungeon_options;
#endif

int32_t dungeon_route_need(const void *, size_t, size_t, uint32_t, const ptrdiff_t *,
                           const dungeon_options *, const uint8_t *, size_t, int64_t *);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

int main(void) {
    const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    const int64_t swing[] = {INT64_MAX, INT64_MIN}, deep[] = {7, INT64_MIN, INT64_MIN};
    const ptrdiff_t by_columns[] = {4, 12};
    const dungeon_options walled = {32, 1, -10, 0, 0, 0}, capped = {32, 0, 0, 17, 0, 0};
    const dungeon_options costs = {32, 2, 0, 0, 0, 0}, first_is_wall = {32, 1, 7, 0, 0, 0};
    const uint8_t *best = (const uint8_t *)"RRDD", *middle = (const uint8_t *)"DRDR";
    int64_t need = 0;

    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, NULL, best, 4, &need) == 0 && need == 7);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, NULL, middle, 4, &need) == 0 && need == 18);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, by_columns, NULL, best, 4, &need) == 0 && need == 8);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, &costs, middle, 4, &need) == 0 && need == 14);
    EXPECT(dungeon_route_need(cells, 1, 1, 0x104, NULL, NULL, NULL, 0, &need) == 0 && need == 3);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, &walled, middle, 4, &need) == 1 &&
           need == INT64_MAX);
    EXPECT(dungeon_route_need(swing, 1, 2, 0x108, NULL, NULL, best, 1, &need) == 0 && need == 2);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, &capped, middle, 4, &need) == 1 &&
           need == INT64_MAX);
    EXPECT(dungeon_route_need(deep, 1, 3, 0x108, NULL, &first_is_wall, best, 2, &need) == 1);

    need = -7;
    EXPECT(dungeon_route_need(deep, 1, 3, 0x108, NULL, NULL, best, 2, &need) == -10);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, NULL, best, 1, &need) == -7);
    EXPECT(dungeon_route_need(cells, 3, 3, 0x104, NULL, NULL, (const uint8_t *)"LUDD", 4, &need) == -7);
    EXPECT(need == -7);
    return failures != 0;
}
