/* Prints the least health for a grid, its route, and where health is lowest. run.sh runs this. */
#include <inttypes.h>
#include <stdlib.h>

#include "command.h"
#include "draw.h"

/* Prints where health is lowest, and returns how many moves lead there. */
static size_t print_lowest(const int64_t *healths, const uint8_t *moves, size_t move_count) {
    size_t lowest = 0, row = 0;
    for (size_t step = 1; step <= move_count; step++)
        if (healths[step] < healths[lowest]) lowest = step;
    for (size_t step = 0; step < lowest; step++) row += moves[step] == DUNGEON_MOVE_DOWN;
    printf("lowest health: %" PRId64 " at row %zu, column %zu (counting from 1)\n", healths[lowest],
           row + 1, lowest - row + 1);
    return lowest;
}

static dungeon_status solve(const grid *dungeon, const dungeon_options *options) {
    size_t rows = dungeon->rows, cols = dungeon->cols, move_count = rows + cols - 2;
    uint8_t *moves = calloc(move_count + 1, 1);
    int64_t health, *healths = calloc(move_count + 1, sizeof *healths);
    dungeon_status status = DUNGEON_ERR_OUT_OF_MEMORY;
    if (moves && healths)
        status = dungeon_route(dungeon->cells, rows, cols, DUNGEON_TYPE_I64, NULL, options, moves,
                               move_count, &health);

    if (status == DUNGEON_OK) {
        printf("min health: %" PRId64 "\nroute: %s\n", health, (const char *)moves);
        size_t survived, lowest = SIZE_MAX;
        dungeon_status replayed =
            dungeon_replay(dungeon->cells, rows, cols, DUNGEON_TYPE_I64, NULL, options, health,
                           moves, move_count, healths, move_count + 1, &survived);
        /* The answer stands even where health on the way is too large to write. */
        if (replayed == DUNGEON_OK) lowest = print_lowest(healths, moves, move_count);
        else printf("lowest health: not known (%s)\n", dungeon_status_message(replayed));
        putchar('\n');
        draw_route(dungeon, options, moves, lowest);
    }
    free(moves);
    free(healths);
    return status;
}

int main(int argc, char **argv) {
    return command_run(argc, argv, "Finds the least health that crosses a grid, and the route.",
                       solve);
}
