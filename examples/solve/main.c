/* Prints the least health for a grid, its route, and where health is lowest. run.sh runs this. */
#include <inttypes.h>
#include <stdlib.h>

#include "command.h"
#include "draw.h"
#include "from_start.h"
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

/* All that the library has said of a grid. A table that was not needed is NULL. */
typedef struct {
    int64_t health, *needs, *via, *healths;
    uint8_t *moves;
} findings;

static void print_json_table(const grid *dungeon, const char *name, const int64_t *entries) {
    printf(", \"%s\": [[", name);
    for (size_t i = 0; i < dungeon->rows * dungeon->cols; i++) {
        if (i > 0) fputs(i % dungeon->cols == 0 ? "], [" : ", ", stdout);
        if (entries[i] == DUNGEON_UNREACHABLE) fputs("null", stdout);
        else printf("%" PRId64, entries[i]);
    }
    fputs("]]", stdout);
}

static void print_json(const grid *dungeon, wishes wanted, const findings *found) {
    if (found->health == DUNGEON_UNREACHABLE) printf("{\"min_health\": null, \"route\": null");
    else
        printf("{\"min_health\": %" PRId64 ", \"route\": \"%s\"", found->health,
               (const char *)found->moves);
    if (found->healths) {
        int64_t left = found->healths[dungeon->rows * dungeon->cols - 1];
        if (left == 0) fputs(", \"exit_health\": null", stdout);
        else printf(", \"exit_health\": %" PRId64, left);
    }
    if (found->needs) print_json_table(dungeon, "needs", found->needs);
    if (wanted.outputs & PRINT_VIA) print_json_table(dungeon, "via", found->via);
    puts("}");
}

static void print_text(const grid *dungeon, const dungeon_options *options, wishes wanted,
                       const findings *found) {
    if (found->health != DUNGEON_UNREACHABLE)
        print_route(dungeon, options, found->health, found->moves);
    else puts(dungeon_status_message(DUNGEON_NO_ROUTE)), print_why_no_route(dungeon, options);
    if (found->healths)
        print_from_start(dungeon, options, wanted.start_health, found->healths, found->via);
    if (found->needs) {
        puts("\nneeds: the least health on entering each cell; # is a wall, - has no way on");
        draw_table(dungeon, options, found->needs);
    }
    if (wanted.outputs & PRINT_VIA) {
        puts(
            "\nvia: the least start health to pass through each cell; # is a wall, - is on no "
            "route");
        draw_table(dungeon, options, found->via);
    }
}

static int64_t *table_if(unsigned is_needed, size_t area) {
    return is_needed ? resize(NULL, area, sizeof(int64_t)) : NULL;
}

static dungeon_status solve(const grid *dungeon, const dungeon_options *options, wishes wanted) {
    size_t area = dungeon->rows * dungeon->cols, move_count = dungeon->rows + dungeon->cols - 2;
    unsigned from_start = wanted.outputs & PRINT_FROM_START, is_json = wanted.outputs & PRINT_JSON;
    findings found = {.needs = table_if(wanted.outputs & PRINT_NEEDS, area),
                      .via = table_if(wanted.outputs & PRINT_VIA || (from_start && !is_json), area),
                      .healths = table_if(from_start, area),
                      .moves = resize(NULL, move_count + 1, 1)};
    found.moves[move_count] = '\0';
    dungeon_status status = DUNGEON_OK;
    if (found.needs) status = dungeon_need_table(GRID(dungeon, options), found.needs, area);
    if (found.via && status == DUNGEON_OK)
        status = dungeon_via_table(GRID(dungeon, options), found.via, area);
    if (found.healths && status == DUNGEON_OK)
        status =
            dungeon_health_table(GRID(dungeon, options), wanted.start_health, found.healths, area);
    if (status == DUNGEON_OK)
        status = dungeon_route(GRID(dungeon, options), found.moves, move_count, &found.health);

    if (status >= 0 && is_json) print_json(dungeon, wanted, &found);
    else if (status >= 0) print_text(dungeon, options, wanted, &found);
    if (status >= 0 && found.healths && found.healths[area - 1] == 0) status = DUNGEON_NO_ROUTE;
    free(found.moves);
    free(found.needs);
    free(found.via);
    free(found.healths);
    return status;
}

int main(int argc, char **argv) {
    return command_run(argc, argv,
                       (command){"Finds the least health that crosses a grid, and the route.",
                                 PRINT_NEEDS | PRINT_JSON | PRINT_VIA | PRINT_FROM_START, solve});
}
