/* Prints the least health for a grid, its route, and where health is lowest. run.sh runs this. */
#include <inttypes.h>
#include <stdlib.h>

#include "command.h"
#include "draw.h"
#include "no_route.h"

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

static void print_route(const grid *dungeon, const dungeon_options *options, int64_t health,
                        const uint8_t *moves) {
    size_t move_count = dungeon->rows + dungeon->cols - 2, survived, lowest = SIZE_MAX;
    int64_t *healths = resize(NULL, move_count + 1, sizeof *healths);
    printf("min health: %" PRId64 "\nroute: %s\n", health, (const char *)moves);
    dungeon_status status = dungeon_replay(GRID(dungeon, options), health, moves, move_count,
                                           healths, move_count + 1, &survived);
    /* The answer stands even where health on the way is too large to write. */
    if (status == DUNGEON_OK) lowest = print_lowest(healths, moves, move_count);
    else printf("lowest health: not known (%s)\n", dungeon_status_message(status));
    putchar('\n');
    draw_route(dungeon, options, moves, lowest);
    free(healths);
}

static void print_json(const grid *dungeon, int64_t health, const uint8_t *moves,
                       const int64_t *needs) {
    if (health == DUNGEON_UNREACHABLE) printf("{\"min_health\": null, \"route\": null");
    else printf("{\"min_health\": %" PRId64 ", \"route\": \"%s\"", health, (const char *)moves);
    for (size_t i = 0; needs && i < dungeon->rows * dungeon->cols; i++) {
        fputs(i == 0 ? ", \"needs\": [[" : i % dungeon->cols == 0 ? "], [" : ", ", stdout);
        if (needs[i] == DUNGEON_UNREACHABLE) fputs("null", stdout);
        else printf("%" PRId64, needs[i]);
    }
    puts(needs ? "]]}" : "}");
}

static dungeon_status solve(const grid *dungeon, const dungeon_options *options, unsigned outputs) {
    size_t area = dungeon->rows * dungeon->cols, move_count = dungeon->rows + dungeon->cols - 2;
    uint8_t *moves = resize(NULL, move_count + 1, 1);
    int64_t health, *needs = outputs & PRINT_NEEDS ? resize(NULL, area, sizeof *needs) : NULL;
    moves[move_count] = '\0';
    dungeon_status status =
        needs ? dungeon_need_table(GRID(dungeon, options), needs, area) : DUNGEON_OK;
    if (status == DUNGEON_OK)
        status = dungeon_route(GRID(dungeon, options), moves, move_count, &health);

    if (status >= 0 && outputs & PRINT_JSON) {
        print_json(dungeon, health, moves, needs);
    } else if (status >= 0) {
        if (status == DUNGEON_OK) print_route(dungeon, options, health, moves);
        else puts(dungeon_status_message(status)), print_why_no_route(dungeon, options);
        if (needs) draw_needs(dungeon, options, needs);
    }
    free(moves);
    free(needs);
    return status;
}

int main(int argc, char **argv) {
    return command_run(argc, argv,
                       (command){"Finds the least health that crosses a grid, and the route.",
                                 PRINT_NEEDS | PRINT_JSON, solve});
}
