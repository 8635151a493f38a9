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
static int64_t needs[MAX_SIDE * MAX_SIDE], healths[MAX_SIDE * MAX_SIDE];

typedef struct {
    long row, col;
} place;

/* Some surviving route passes through a cell if he can arrive with what it needs. */
static int is_live(long row, long col, long cols, int64_t start_health) {
    long i = row * cols + col;
    int64_t above = row > 0 ? healths[i - cols] : 0, left = col > 0 ? healths[i - 1] : 0;
    int64_t arriving = i == 0 ? start_health : above > left ? above : left;
    return needs[i] != DUNGEON_UNREACHABLE && arriving >= needs[i];
}

/* Marks the overlay, and returns the library's status. */
static dungeon_status explain(place start, place goal, int64_t health) {
    /* The rectangle between the two, seen from the start: each stride runs towards the exit. */
    long down = goal.row < start.row ? -1 : 1, across = goal.col < start.col ? -1 : 1;
    long rows = labs(goal.row - start.row) + 1, cols = labs(goal.col - start.col) + 1;
    const ptrdiff_t strides[] = {down * MAX_SIDE, across};
    const dungeon_options options = {sizeof options, DUNGEON_FLAG_WALLS, WALL, 0, 0, 0};
#define GRID \
    &cells[start.row][start.col], (size_t)rows, (size_t)cols, DUNGEON_TYPE_I8, strides, &options
    dungeon_status status = dungeon_need_table(GRID, needs, MAX_SIDE * MAX_SIDE);
    if (status == DUNGEON_OK)
        status = dungeon_health_table(GRID, health, healths, MAX_SIDE * MAX_SIDE);
    if (status != DUNGEON_OK) return status;

    /* Every route crosses each diagonal once. */
    long live_on[2 * MAX_SIDE] = {0}, furthest = -1, last = rows + cols - 2;
    for (long i = 0; i < rows * cols; i++) {
        live_on[i / cols + i % cols] += is_live(i / cols, i % cols, cols, health);
        if (healths[i] > 0 && i / cols + i % cols > furthest) furthest = i / cols + i % cols;
    }
    for (long i = 0; i < rows * cols; i++) {
        long row = i / cols, col = i % cols, diagonal = row + col;
        char *mark = &overlay[start.row + down * row][start.col + across * col];
        int is_alone = live_on[diagonal] == 1 && diagonal > 0 && diagonal < last;
        if (is_live(row, col, cols, health)) *mark = is_alone ? '!' : 'o';
        else if (healths[i] > 0) *mark = diagonal == furthest ? 'X' : '-';
    }
    return furthest == last ? DUNGEON_OK : DUNGEON_NO_ROUTE;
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
