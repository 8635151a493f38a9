#include "no_route.h"

#include <inttypes.h>
#include <stdlib.h>

#include "draw.h"

void print_furthest(const grid *dungeon, const int64_t *healths) {
    size_t furthest = 0, row = 0, count = 0;
    for (size_t i = 0; i < dungeon->rows * dungeon->cols; i++) {
        size_t diagonal = i / dungeon->cols + i % dungeon->cols;
        if (healths[i] == 0 || diagonal < furthest) continue;
        if (count == 0 || diagonal > furthest)
            furthest = diagonal, row = i / dungeon->cols, count = 0;
        count++;
    }
    if (count == 0)
        puts("furthest cell reached: none, as he dies in the first, at row 1, column 1");
    else
        printf("furthest cell reached: row %zu, column %zu (counting from 1)", row + 1,
               furthest - row + 1);
    if (count > 1) printf(", and %zu more as far", count - 1);
    if (count > 0) putchar('\n');
}

static int makes_it(const grid *dungeon, const dungeon_options *options, int64_t start) {
    int64_t left;
    dungeon_status status =
        dungeon_best_exit(GRID(dungeon, options), start ? start : options->max_health, &left);
    /* Leaving with more health than can be written is surviving. */
    return status == DUNGEON_OK || status == DUNGEON_ERR_OVERFLOW;
}

void print_least_cap(const grid *dungeon, dungeon_options options, int64_t start) {
    int64_t too_low = options.max_health, enough = options.max_health = INT64_MAX;
    if (too_low == 0 || !makes_it(dungeon, &options, start)) return;
    /* The cap doubles until it is enough, and then the gap is halved. */
    while (enough - too_low > 1) {
        int64_t half = (enough - too_low) / 2;
        options.max_health = too_low + (half < too_low ? half : too_low);
        *(makes_it(dungeon, &options, start) ? &enough : &too_low) = options.max_health;
    }
    printf("least cap that would do: %" PRId64 "\n", enough);
}

void print_why_no_route(const grid *dungeon, const dungeon_options *options) {
    size_t area = dungeon->rows * dungeon->cols;
    int8_t *walls = resize(NULL, area, 1);
    int64_t *healths = resize(NULL, area, sizeof *healths);
    for (size_t i = 0; i < area; i++) walls[i] = (int8_t)is_wall(dungeon->cells[i], options);

    /* With every open cell worth 0, only walls can stop him. */
    dungeon_options walls_alone = {sizeof walls_alone, DUNGEON_FLAG_WALLS, 1, 0, 0, 0};
    dungeon_status status = dungeon_health_table(
        walls, dungeon->rows, dungeon->cols, DUNGEON_TYPE_I8, NULL, &walls_alone, 1, healths, area);
    if (walls[0]) {
        puts("why: the start, at row 1, column 1, is a wall");
    } else if (walls[area - 1]) {
        printf("why: the exit, at row %zu, column %zu, is a wall\n", dungeon->rows, dungeon->cols);
    } else if (status == DUNGEON_OK && healths[area - 1] == 0) {
        puts("why: walls cut the exit off");
    } else if (status == DUNGEON_OK) {
        printf("why: the cap of %" PRId64 " is too low\n", options->max_health);
        print_least_cap(dungeon, *options, 0);
        status = dungeon_health_table(GRID(dungeon, options), options->max_health, healths, area);
    }
    if (status != DUNGEON_OK)
        printf("furthest cell reached: not known (%s)\n", dungeon_status_message(status));
    else if (!walls[0]) print_furthest(dungeon, healths);
    free(walls);
    free(healths);
}
