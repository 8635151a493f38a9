/* What a level editor shows: which cells matter, or where the level fails.
 * Usage: explain [HEALTH [START_ROW START_COL EXIT_ROW EXIT_COL [ROW_OF_TILE_IDS...]]] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dungeon.h"

enum { MAX_SIDE = 64, WALL = INT8_MIN };

/* By tile id: floor, trap, fire and potion, and then rock, water and a door, which all block. */
static const int8_t value_of[] = {-1, -4, -9, 6, WALL, WALL, WALL};
static const char *const sample[] = {"0001040020", "0403000400", "0440144050",
                                     "0302004650", "5550000130", "0000444000"};

static int8_t cells[MAX_SIDE][MAX_SIDE];
static char overlay[MAX_SIDE][MAX_SIDE + 1];
static uint8_t marks[MAX_SIDE * MAX_SIDE];

typedef struct {
    long row, col;
} place;

static char symbol_for(uint8_t mark) {
    if (mark & DUNGEON_MARK_CHOKEPOINT) return '!';
    if (mark & DUNGEON_MARK_LIVE) return 'o';
    if (mark & DUNGEON_MARK_FURTHEST) return 'X';
    if (mark & DUNGEON_MARK_REACHED) return '-';
    return mark & DUNGEON_MARK_WALL ? '#' : '.';
}

/* Marks the overlay, and returns the library's status. */
static dungeon_status explain(place start, place goal, int64_t health) {
    /* The rectangle between the two, seen from the start: each stride runs towards the exit. */
    long down = goal.row < start.row ? -1 : 1, across = goal.col < start.col ? -1 : 1;
    long rows = labs(goal.row - start.row) + 1, cols = labs(goal.col - start.col) + 1;
    const ptrdiff_t strides[] = {down * MAX_SIDE, across};
    const dungeon_options options = {sizeof options, DUNGEON_FLAG_WALLS, WALL, 0, 0, 0};
    dungeon_status status =
        dungeon_explain(&cells[start.row][start.col], (size_t)rows, (size_t)cols, DUNGEON_TYPE_I8,
                        strides, &options, health, marks, sizeof marks);
    for (long i = 0; status >= 0 && i < rows * cols; i++)
        overlay[start.row + down * (i / cols)][start.col + across * (i % cols)] =
            symbol_for(marks[i]);
    return status;
}

static int usage(void) {
    fputs(
        "usage: explain [HEALTH [START_ROW START_COL EXIT_ROW EXIT_COL [ROW_OF_TILE_IDS...]]]\n"
        "Places count from 0. Rows are digits from 0 to 6, of one length, up to 64 by 64.\n",
        stderr);
    return 2;
}

int main(int argc, char **argv) {
    const char *const *map = argc > 6 ? (const char *const *)argv + 6 : sample;
    long rows = argc > 6 ? argc - 6 : (long)(sizeof sample / sizeof *sample),
         cols = (long)strlen(*map);
    long numbers[] = {12, 0, 0, rows - 1, cols - 1};
    if ((argc > 2 && argc < 6) || rows > MAX_SIDE || cols > MAX_SIDE) return usage();
    for (int i = 1; i < argc && i < 6; i++) {
        char *end;
        numbers[i - 1] = strtol(argv[i], &end, 10);
        if (end == argv[i] || *end || numbers[i - 1] < 0) return usage();
    }
    place start = {numbers[1], numbers[2]}, goal = {numbers[3], numbers[4]};
    if (start.row >= rows || goal.row >= rows || start.col >= cols || goal.col >= cols)
        return usage();
    for (long row = 0; row < rows; row++) {
        if ((long)strspn(map[row], "0123456") != cols || map[row][cols]) return usage();
        for (long col = 0; col < cols; col++) {
            cells[row][col] = value_of[map[row][col] - '0'];
            overlay[row][col] = cells[row][col] == WALL ? '#' : '.';
        }
    }

    dungeon_status status = explain(start, goal, numbers[0]);
    if (status < 0) return fprintf(stderr, "%s\n", dungeon_status_message(status)), 2;
    puts(status == DUNGEON_OK
             ? "he makes it: o live, ! chokepoint, - reached in vain, . not reached, # wall"
             : "no route: X as far as he gets, - reached, . not reached, # wall");
    for (long row = 0; row < rows; row++) puts(overlay[row]);
    return status;
}
