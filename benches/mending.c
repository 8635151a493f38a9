#include "mending.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dungeon.h"
#include "timing.h"

enum { WALL = 99, LEAST_CELLS = 100000 };

typedef struct {
    size_t side;
    int percent_walls, highest_cell;
    int64_t cap, start;
} level_kind;

typedef struct {
    size_t walls;
    int64_t health;
} result;

/* A table of needs for each number of walls, until one is low enough or no better than the last.
 * It finds no route, which flatters it. `tables` has room for two tables with a border. */
static result by_tables(const int32_t *cells, level_kind kind, int64_t *tables) {
    const size_t side = kind.side, pitch = side + 1, area = pitch * pitch;
    const int64_t never = DUNGEON_UNREACHABLE, limit = kind.cap ? kind.cap : never - 1;
    for (size_t i = 0; i < 2 * area; i++) tables[i] = never;
    for (size_t walls = 0;; walls++) {
        int64_t *needs = tables + walls % 2 * area, *fewer = tables + (walls + 1) % 2 * area;
        needs[side * pitch + side - 1] = 1;
        for (size_t row = side; row--;) {
            for (size_t col = side; col--;) {
                const int32_t cell = cells[row * side + col];
                const int64_t *after = (cell == WALL ? fewer : needs) + row * pitch + col;
                int64_t need = after[1] < after[pitch] ? after[1] : after[pitch];
                if (need != never && cell != WALL) need = need - cell > 1 ? need - cell : 1;
                needs[row * pitch + col] = need > limit ? never : need;
            }
        }
        if (needs[0] <= (kind.start ? kind.start : limit)) return (result){walls, needs[0]};
        if (walls > 0 && memcmp(needs, fewer, area * sizeof *needs) == 0) return (result){0, never};
    }
}

static result by_library(const int32_t *cells, level_kind kind, uint8_t *moves) {
    const dungeon_options options = {sizeof options, DUNGEON_FLAG_WALLS, WALL, kind.cap, 0, 0};
    result found = {0, 0};
    dungeon_mend(DUNGEON_GRID(cells, kind.side, kind.side), &options, kind.start, moves,
                 2 * kind.side, &found.walls, &found.health);
    return found;
}

static int print_row(level_kind kind) {
    const size_t area = kind.side * kind.side, count = 1 + LEAST_CELLS / area;
    int32_t *cells = malloc(count * area * sizeof *cells);
    int64_t *tables = malloc(2 * (kind.side + 1) * (kind.side + 1) * sizeof *tables);
    uint8_t *moves = malloc(2 * kind.side);
    result *wanted = malloc(count * sizeof *wanted);
    int has_failed = !cells || !tables || !moves || !wanted;
    srand(174);
    for (size_t i = 0; !has_failed && i < count * area; i++)
        cells[i] = rand() % 100 < kind.percent_walls
                       ? WALL
                       : kind.highest_cell - rand() % (kind.highest_cell + 9);

    double ratios[ROUNDS], walls = 0;
    for (int round = 0; round < ROUNDS && !has_failed; round++) {
        const double before = seconds_now();
        for (size_t i = 0; i < count; i++) wanted[i] = by_tables(cells + i * area, kind, tables);
        const double between = seconds_now();
        for (size_t i = 0; i < count; i++) {
            const result found = by_library(cells + i * area, kind, moves);
            has_failed |= found.walls != wanted[i].walls || found.health != wanted[i].health;
            walls += (double)found.walls / (double)(count * ROUNDS);
        }
        ratios[round] = (between - before) / (seconds_now() - between);
    }
    if (has_failed) fputs("benchmark failed: a result differs, or memory ran out\n", stderr);
    else
        printf("| %zux%zu | %d%% | -8 to %d | %lld | %lld | %.0f | %.1f |\n", kind.side, kind.side,
               kind.percent_walls, kind.highest_cell, (long long)kind.cap, (long long)kind.start,
               walls, median(ratios));
    free(cells);
    free(tables);
    free(moves);
    free(wanted);
    return has_failed;
}

int print_mending(void) {
    static const level_kind kinds[] = {{12, 30, 6, 60, 30},
                                       {40, 40, 6, 60, 30},
                                       {200, 10, 2, 0, 250},
                                       {1000, 45, 6, 0, 0},
                                       {1000, 45, 6, 60, 30}};
    puts(
        "| grid | walls | cells | cap | start | walls opened | times the loop |\n"
        "| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (print_row(kinds[i])) return 1;
    return 0;
}
