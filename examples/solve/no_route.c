#include "no_route.h"

#include <inttypes.h>
#include <stdlib.h>

/* Prints the topmost cell on the furthest diagonal that has any health. */
static void print_furthest(const grid *dungeon, const int64_t *healths) {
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

void print_why_no_route(const grid *dungeon, const dungeon_options *options) {
    size_t area = dungeon->rows * dungeon->cols;
    int8_t *is_wall = resize(NULL, area, 1);
    int64_t *healths = resize(NULL, area, sizeof *healths);
    for (size_t i = 0; i < area; i++)
        is_wall[i] =
            (options->flags & DUNGEON_FLAG_WALLS) && dungeon->cells[i] == options->wall_value;

    /* With every open cell worth 0, only walls can stop him. */
    dungeon_options walls_alone = {sizeof walls_alone, DUNGEON_FLAG_WALLS, 1, 0, 0, 0};
    dungeon_status status =
        dungeon_health_table(is_wall, dungeon->rows, dungeon->cols, DUNGEON_TYPE_I8, NULL,
                             &walls_alone, 1, healths, area);
    if (is_wall[0]) {
        puts("why: the start, at row 1, column 1, is a wall");
    } else if (is_wall[area - 1]) {
        printf("why: the exit, at row %zu, column %zu, is a wall\n", dungeon->rows, dungeon->cols);
    } else if (status == DUNGEON_OK && healths[area - 1] == 0) {
        puts("why: walls cut the exit off");
    } else if (status == DUNGEON_OK) {
        printf("why: the cap of %" PRId64 " is too low\n", options->max_health);
        status = dungeon_health_table(GRID(dungeon, options), options->max_health, healths, area);
    }
    if (status != DUNGEON_OK)
        printf("furthest cell reached: not known (%s)\n", dungeon_status_message(status));
    else if (!is_wall[0]) print_furthest(dungeon, healths);
    free(is_wall);
    free(healths);
}
