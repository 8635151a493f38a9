/* Only the bytes of the cells may be read, and none may be written: every grid here is read-only
 * and touches unreadable pages. */
#include <string.h>

#include "../check.h"
#include "../questions.h"
#include "pages.h"
#include "suites.h"

typedef enum { PACKED, ROWS_APART, CELLS_APART } spacing;
enum { AGAINST_END = 1, TRANSPOSED = 2, FLIP_ROWS = 4, FLIP_COLS = 8, ARRANGEMENTS = 16 };

/* Runs of readable bytes, each against an unreadable page at its start or at its end. */
typedef struct {
    char *mapping;
    size_t runs, readable, pitch;
} islands;

static islands islands_new(size_t runs, size_t run_bytes) {
    size_t page = page_size(), readable = (run_bytes + page - 1) / page * page;
    islands self = {NULL, runs, readable, readable + page};
    self.mapping = pages_new((runs + 1) * self.pitch);
    return self;
}

static char *island(const islands *self, size_t run) {
    return self->mapping + (run + 1) * self->pitch - self->readable;
}

static void islands_open(const islands *self, int is_writable) {
    for (size_t run = 0; run < self->runs; run++)
        pages_open(island(self, run), self->readable, is_writable);
}

static void flip(view *grid, int axis, size_t length) {
    grid->cells = (char *)grid->cells + (ptrdiff_t)(length - 1) * grid->strides[axis];
    grid->strides[axis] = -grid->strides[axis];
}

static void try_grid(size_t rows, size_t cols, uint32_t type, uint32_t flags, spacing apart,
                     int arrangement) {
    size_t size = type_size(type);
    size_t runs = apart == PACKED       ? 1
                  : apart == ROWS_APART ? rows
                                        : rows * cols,
           run_bytes = rows * cols / runs * size;
    islands memory = islands_new(runs, run_bytes);
    size_t col_stride = apart == CELLS_APART ? memory.pitch : size;
    size_t row_stride = apart == ROWS_APART ? memory.pitch : cols * col_stride;
    view grid = {island(&memory, 0) + (arrangement & AGAINST_END ? memory.readable - run_bytes : 0),
                 rows,
                 cols,
                 type,
                 {(ptrdiff_t)row_stride, (ptrdiff_t)col_stride},
                 {32, flags, flags & DUNGEON_FLAG_WALLS ? 100 : 0, 0, 0, 0}};
    if (arrangement & FLIP_ROWS) flip(&grid, 0, rows);
    if (arrangement & FLIP_COLS) flip(&grid, 1, cols);
    if (arrangement & TRANSPOSED) {
        view turned = {grid.cells,  cols, rows, type, {grid.strides[1], grid.strides[0]},
                       grid.options};
        grid = turned;
    }
    islands_open(&memory, 1);
    fill_randomly(&grid, 90);
    islands_open(&memory, 0);
    ask_everything(&grid);
    pages_free(memory.mapping, (runs + 1) * memory.pitch);
}

/* Each cell has a page of its own, and only those on the route can be read. The moves end at one
 * too. */
static void try_route_alone(const char *route, int64_t need) {
    enum { SIDE = 3, MOVES = 4, AREA = SIDE * SIDE };
    islands memory = islands_new(AREA + 1, 1);
    for (size_t step = 0, cell = 0; step <= MOVES; cell += route[step++] == 'D' ? SIDE : 1) {
        pages_open(island(&memory, cell), memory.readable, 1);
        *(int8_t *)island(&memory, cell) = (int8_t)(0 - (int)cell);
    }
    pages_open(island(&memory, AREA), memory.readable, 1);
    const uint8_t *moves = memcpy(island(&memory, AREA) + memory.readable - MOVES, route, MOVES);
    const ptrdiff_t strides[] = {(ptrdiff_t)(SIDE * memory.pitch), (ptrdiff_t)memory.pitch};
    int64_t health = 0;
    CHECK_EQUAL(dungeon_route_need(island(&memory, 0), SIDE, SIDE, DUNGEON_TYPE_I8, strides, NULL,
                                   moves, MOVES, &health),
                DUNGEON_OK);
    CHECK_EQUAL(health, need);
    pages_free(memory.mapping, (memory.runs + 1) * memory.pitch);
}

void test_guard_pages(void) {
    try_route_alone("RRDD", 17);
    try_route_alone("DRRD", 21);
    try_route_alone("DDRR", 25);

    static const uint32_t types[] = {DUNGEON_TYPE_I8,  DUNGEON_TYPE_I16, DUNGEON_TYPE_I32,
                                     DUNGEON_TYPE_I64, DUNGEON_TYPE_U8,  DUNGEON_TYPE_U16};
    /* Tiny; by diagonals, in one band and in more; thin; segments with little and much overlap;
     * and few rows for eight lanes. */
    static const size_t shapes[][2] = {{1, 1},   {3, 3},   {7, 6},   {9, 8},    {24, 21},
                                       {5, 128}, {33, 15}, {3, 300}, {130, 31}, {70, 64},
                                       {62, 67}, {8, 557}, {7, 1000}};
    for (size_t type = 0; type < COUNT(types); type++) {
        for (int arrangement = 0; arrangement < ARRANGEMENTS; arrangement++) {
            for (size_t shape = 0; shape < COUNT(shapes); shape++) {
                size_t rows = shapes[shape][0], cols = shapes[shape][1];
                for (uint32_t costs = 0; costs <= DUNGEON_FLAG_COSTS; costs += DUNGEON_FLAG_COSTS) {
                    uint32_t flags = costs | (shape % 2 ? DUNGEON_FLAG_WALLS : 0);
                    try_grid(rows, cols, types[type], flags, PACKED, arrangement);
                    try_grid(rows, cols, types[type], flags, ROWS_APART, arrangement);
                }
            }
            /* Two rows in each pass, without and with an odd one. */
            if (!(arrangement & TRANSPOSED)) {
                uint32_t flags = arrangement & FLIP_ROWS ? DUNGEON_FLAG_WALLS : 0;
                try_grid(98, 33, types[type], flags, ROWS_APART, arrangement);
                try_grid(257, 38, types[type], flags, ROWS_APART, arrangement);
            }
            try_grid(9, 45, types[type], 0, CELLS_APART, arrangement);
            try_grid(6, 140, types[type], DUNGEON_FLAG_WALLS, CELLS_APART, arrangement);
        }
    }
}
