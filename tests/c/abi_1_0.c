/* A program written against libdungeon 1.0. NEVER EDIT THIS FILE: if it fails, the library broke
 * its promise. It spells out the 1.0 ABI itself. Built with -DWITH_HEADER it also includes today's
 * header, and the compiler then rejects any constant, layout or prototype that differs. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct options_1_0 {
    uint32_t size;
    uint32_t flags;
    int64_t wall_value;
    int64_t max_health;
    uint32_t threads;
    uint32_t reserved;
};

#ifdef WITH_HEADER
#include "dungeon.h"
#define OPTIONS dungeon_options
#define PIN(name, condition) typedef char pin_##name[(condition) ? 1 : -1]
#define PIN_VALUE(name, value) PIN(name, DUNGEON_##name == (value))
#define PIN_FIELD(name, offset, bytes) \
    PIN(name, offsetof(OPTIONS, name) == (offset) && sizeof((OPTIONS *)0)->name == (bytes))
PIN_VALUE(OK, 0);
PIN_VALUE(NO_ROUTE, 1);
PIN_VALUE(ERR_NULL_POINTER, -1);
PIN_VALUE(ERR_EMPTY_GRID, -2);
PIN_VALUE(ERR_TOO_LARGE, -3);
PIN_VALUE(ERR_CELL_TYPE, -4);
PIN_VALUE(ERR_OPTIONS, -5);
PIN_VALUE(ERR_HEALTH, -6);
PIN_VALUE(ERR_MOVES, -7);
PIN_VALUE(ERR_BUFFER_TOO_SMALL, -8);
PIN_VALUE(ERR_MISALIGNED, -9);
PIN_VALUE(ERR_OVERFLOW, -10);
PIN_VALUE(ERR_OUT_OF_MEMORY, -11);
PIN_VALUE(ERR_INTERNAL, -12);
PIN_VALUE(TYPE_I8, 0x101);
PIN_VALUE(TYPE_I16, 0x102);
PIN_VALUE(TYPE_I32, 0x104);
PIN_VALUE(TYPE_I64, 0x108);
PIN_VALUE(TYPE_U8, 0x201);
PIN_VALUE(TYPE_U16, 0x202);
PIN_VALUE(FLAG_WALLS, 1);
PIN_VALUE(FLAG_COSTS, 2);
PIN_VALUE(MOVE_RIGHT, 'R');
PIN_VALUE(MOVE_DOWN, 'D');
PIN_VALUE(UNREACHABLE, INT64_MAX);
PIN_VALUE(VERSION_MAJOR, 1);
PIN_FIELD(size, 0, 4);
PIN_FIELD(flags, 4, 4);
PIN_FIELD(wall_value, 8, 8);
PIN_FIELD(max_health, 16, 8);
PIN_FIELD(threads, 24, 4);
PIN_FIELD(reserved, 28, 4);
PIN(status_type, sizeof(dungeon_status) == 4 && (dungeon_status)-1 < 0);
const dungeon_options default_options = DUNGEON_OPTIONS_INIT;
#else
#define OPTIONS struct options_1_0
#endif

#define GRID const void *, size_t, size_t, uint32_t, const ptrdiff_t *, const OPTIONS *
int32_t dungeon_min_health(const int32_t *, size_t, size_t, int64_t *);
int32_t dungeon_min_health_ex(GRID, int64_t *);
int32_t dungeon_route(GRID, uint8_t *, size_t, int64_t *);
int32_t dungeon_need_table(GRID, int64_t *, size_t);
int32_t dungeon_best_exit(GRID, int64_t, int64_t *);
int32_t dungeon_replay(GRID, int64_t, const uint8_t *, size_t, int64_t *, size_t, size_t *);
int32_t dungeon_min_health_batch(GRID, size_t, int64_t *);
int32_t dungeon_tile(GRID, const int64_t *, const int64_t *, int64_t *, int64_t *);
const char *dungeon_status_message(int32_t);
const char *dungeon_version(void);
const char *dungeon_kernel(void);

static int failures;
#define EXPECT(condition) \
    if (!(condition)) failures += fprintf(stderr, "line %d: %s\n", __LINE__, #condition) != 0

static int32_t answer(const void *cells, size_t cols, uint32_t type, uint32_t flags, int64_t wall,
                      int64_t cap, int64_t *health) {
    struct options_1_0 options = {32, flags, wall, cap, 2, 0};
    return dungeon_min_health_ex(cells, 1, cols, type, NULL, (const void *)&options, health);
}

int main(void) {
    const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    const int64_t ones = -1, lowest = INT64_MIN;
    const ptrdiff_t transposed[] = {4, 12};
    int64_t health, out[9];
    uint8_t moves[4];
    size_t survived;

    EXPECT(dungeon_min_health(cells, 3, 3, &health) == 0 && health == 7);
    EXPECT(dungeon_route(cells, 3, 3, 0x104, transposed, NULL, moves, 4, &health) == 0 &&
           !memcmp(moves, "DDRR", 4));
    EXPECT(dungeon_need_table(cells, 3, 3, 0x104, NULL, NULL, out, 9) == 0 && out[4] == 11);
    EXPECT(dungeon_best_exit(cells, 3, 3, 0x104, NULL, NULL, 8, &health) == 0 && health == 36);
    EXPECT(dungeon_replay(cells, 3, 3, 0x104, NULL, NULL, 8, moves, 4, out, 5, &survived) == 0 &&
           survived == 5 && out[4] == 36);
    EXPECT(dungeon_min_health_batch(cells, 1, 3, 0x104, NULL, NULL, 3, out) == 0 && out[1] == 16);
    EXPECT(dungeon_tile(cells, 3, 3, 0x104, NULL, NULL, NULL, NULL, out, out + 3) == 0 &&
           out[1] == 5 && out[4] == 6);
    EXPECT(dungeon_status_message(-99) && dungeon_kernel() && !strncmp(dungeon_version(), "1.", 2));

    EXPECT(answer(&ones, 8, 0x101, 0, 0, 0, &health) == 0 && health == 9);
    EXPECT(answer(&ones, 4, 0x102, 0, 0, 0, &health) == 0 && health == 5);
    EXPECT(answer(&ones, 2, 0x104, 0, 0, 0, &health) == 0 && health == 3);
    EXPECT(answer(&ones, 1, 0x108, 0, 0, 0, &health) == 0 && health == 2);
    EXPECT(answer(&ones, 2, 0x201, 2, 0, 0, &health) == 0 && health == 511);
    EXPECT(answer(&ones, 2, 0x202, 2, 0, 0, &health) == 0 && health == 131071);
    EXPECT(answer(cells, 3, 0x104, 1, -3, 0, &health) == 1 && health == INT64_MAX);
    EXPECT(answer(cells, 3, 0x104, 0, 0, 5, &health) == 1 && health == INT64_MAX);

    EXPECT(dungeon_min_health(NULL, 3, 3, &health) == -1);
    EXPECT(dungeon_min_health(cells, 0, 3, &health) == -2);
    EXPECT(dungeon_min_health(cells, SIZE_MAX, 3, &health) == -3);
    EXPECT(answer(cells, 3, 4, 0, 0, 0, &health) == -4);
    EXPECT(answer(cells, 3, 0x104, 0, 0, -1, &health) == -5);
    EXPECT(dungeon_best_exit(cells, 3, 3, 0x104, NULL, NULL, 0, &health) == -6);
    EXPECT(dungeon_replay(cells, 3, 3, 0x104, NULL, NULL, 8, moves, 3, out, 5, &survived) == -7);
    EXPECT(dungeon_need_table(cells, 3, 3, 0x104, NULL, NULL, out, 8) == -8);
    EXPECT(dungeon_min_health(cells, 3, 3, (int64_t *)((uintptr_t)out + 1)) == -9);
    EXPECT(answer(&lowest, 1, 0x108, 0, 0, 0, &health) == -10);
    return failures != 0;
}
