#include "workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A small grid is timed as many different grids, so that no branch predictor can learn it. */
enum {
    WALL = -32000,
    CAP = 100000000,
    WEAK_START = 3000,
    FIELDS_IN_STRUCT = 3,
    MIN_CELLS = 1 << 16
};

static void fail(const char *why) {
    fprintf(stderr, "benchmark failed: %s\n", why);
    exit(1);
}

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) fail("out of memory");
    return block;
}

/* Except in a healing grid, cells drain on average, so that the answer depends on them all. */
static int32_t random_gain(const recipe *made, size_t row, size_t col, uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    int32_t bits = (int32_t)(*state >> 33);
    int may_be_wall = made->variant == WALLS_AND_CAP && row > 0 && col + 1 < made->cols;
    if (may_be_wall && (*state >> 20) % 10 == 0) return WALL;
    /* The cells near the start and the exit stay open, so that neither settles it at once. */
    size_t step = row + col, last_step = made->rows + made->cols - 2;
    int is_inner = step > last_step / 20 && step + 10 < last_step;
    if (made->variant == BLOCKED && is_inner && (*state >> 20) % 20 < 9) return WALL;
    if (made->variant == HEALING) return bits % 2001 - 1000;
    if (made->variant == HUGE_VALUES) return -bits;
    return made->cell_bytes == 1 ? bits % 128 - 105 : bits % 2001 - 1600;
}

static void fill(workload *self) {
    const recipe *made = &self->recipe;
    uint64_t state = self->total;
    size_t index = 0;
    for (size_t grid = 0; grid < self->grids; grid++) {
        for (size_t row = 0; row < made->rows; row++) {
            for (size_t col = 0; col < made->cols; col++) {
                int32_t gain = self->packed[index++] = random_gain(made, row, col, &state);
                int32_t cell = made->variant == COSTS ? -gain : gain;
                void *at = self->cells + grid * self->strides[0] + row * self->strides[1] +
                           col * self->strides[2];
                if (made->cell_bytes == 1) *(int8_t *)at = (int8_t)cell;
                if (made->cell_bytes == 2) *(int16_t *)at = (int16_t)cell;
                if (made->cell_bytes == 4) *(int32_t *)at = cell;
                if (made->cell_bytes == 8) *(int64_t *)at = cell;
            }
        }
    }
}

static int is_simple(const recipe *made) {
    return made->cell_bytes == 4 && made->variant <= HEALING;
}

workload workload_new(recipe made) {
    size_t area = made.rows * made.cols, calls = (MIN_CELLS - 1) / (area * made.batch) + 1;
    workload self = {.recipe = made, .grids = calls * made.batch, .options = DUNGEON_OPTIONS_INIT};
    size_t pitch = made.cell_bytes * (made.variant == STRUCT_FIELD ? FIELDS_IN_STRUCT : 1);
    self.total = self.grids * area;
    self.bytes = self.total * pitch;
    self.strides[0] = (ptrdiff_t)(area * pitch);
    self.strides[1] = (ptrdiff_t)(made.variant == COLUMN_MAJOR ? pitch : made.cols * pitch);
    self.strides[2] = (ptrdiff_t)(made.variant == COLUMN_MAJOR ? made.rows * pitch : pitch);
    int has_rules = made.variant == WALLS_AND_CAP || made.variant == BLOCKED;
    if (has_rules)
        self.options = (dungeon_options){sizeof self.options, DUNGEON_FLAG_WALLS, WALL, CAP, 0, 0};
    if (made.variant == COSTS) self.options.flags = DUNGEON_FLAG_COSTS;
    if (made.variant == TWO_THREADS || made.variant == BUSY) self.options.threads = 2;

    self.packed = allocate(self.total, sizeof *self.packed);
    self.cells = is_simple(&made) ? (char *)self.packed : allocate(self.bytes, 1);
    self.rolling_row = allocate(made.cols, sizeof *self.rolling_row);
    self.outputs_per_grid = made.question == NEED_TABLE || made.question == HEALTH_TABLE ? area : 1;
    self.outputs = allocate(self.grids * self.outputs_per_grid, sizeof *self.outputs);
    self.moves = allocate(self.grids, made.rows + made.cols);
    self.job = (job){made.question,
                     made.cell_bytes,
                     (long)made.rows,
                     (long)made.cols,
                     self.strides[1],
                     self.strides[2],
                     has_rules               ? WITH_RULES
                     : made.variant == COSTS ? WITH_COSTS
                                             : WITH_NEITHER,
                     WALL,
                     CAP,
                     made.variant == WEAK ? WEAK_START : 1000 * (int64_t)(made.rows + made.cols),
                     allocate(made.cols, sizeof(int64_t)),
                     allocate(made.question == ROUTE ? area : 1, 1)};
    fill(&self);
    return self;
}

void workload_free(workload *self) {
    if (self->cells != (char *)self->packed) free(self->cells);
    free(self->packed);
    free(self->rolling_row);
    free(self->outputs);
    free(self->moves);
    free(self->job.edge);
    free(self->job.goes_down);
}

static dungeon_status call_library(const workload *self, size_t grid) {
    const recipe *made = &self->recipe;
    const void *cells = self->cells + grid * self->strides[0];
    size_t sides = made->rows + made->cols, capacity = self->outputs_per_grid;
    int64_t *out = self->outputs + grid * capacity, start = self->job.start_health;
#define GRID(strides) \
    cells, made->rows, made->cols, 0x100 + (uint32_t)made->cell_bytes, strides, &self->options
    if (made->batch > 1) return dungeon_min_health_batch(GRID(self->strides), made->batch, out);
    switch (made->question) {
    case ROUTE:
        return dungeon_route(GRID(self->strides + 1), self->moves + grid * sides, sides, out);
    case NEED_TABLE: return dungeon_need_table(GRID(self->strides + 1), out, capacity);
    case BEST_EXIT: return dungeon_best_exit(GRID(self->strides + 1), start, out);
    case HEALTH_TABLE: return dungeon_health_table(GRID(self->strides + 1), start, out, capacity);
    default:
        return is_simple(made) ? dungeon_min_health(cells, made->rows, made->cols, out)
                               : dungeon_min_health_ex(GRID(self->strides + 1), out);
    }
}

void run_library(const workload *self) {
    for (size_t grid = 0; grid < self->grids; grid += self->recipe.batch) {
        dungeon_status status = call_library(self, grid);
        int has_route = self->recipe.variant != BLOCKED && self->recipe.variant != WEAK;
        if (status != (has_route ? DUNGEON_OK : DUNGEON_NO_ROUTE))
            fail(dungeon_status_message(status));
    }
}

void run_same_job(const workload *self) {
    same_job_loop *loop = same_job(&self->job);
    size_t sides = self->recipe.rows + self->recipe.cols;
    for (size_t grid = 0; grid < self->grids; grid++)
        loop(&self->job, self->cells + grid * self->strides[0],
             self->outputs + grid * self->outputs_per_grid, self->moves + grid * sides);
}

void run_textbook(const workload *self) {
    size_t rows = self->recipe.rows, cols = self->recipe.cols;
    for (size_t grid = 0; grid < self->grids; grid++)
        textbook(self->packed + grid * rows * cols, (long)rows, (long)cols, self->rolling_row);
}

void run_bare_read(const workload *self) {
    bare_read(self->cells, self->bytes);
}

void check_library(const workload *self) {
    size_t outputs = self->grids * self->outputs_per_grid;
    size_t moves = self->grids * (self->recipe.rows + self->recipe.cols);
    workload by_library = *self;
    by_library.outputs = allocate(outputs, sizeof *self->outputs);
    by_library.moves = allocate(moves, 1);
    run_library(&by_library);
    memset(self->moves, 0, moves);
    run_same_job(self);
    if (memcmp(by_library.outputs, self->outputs, outputs * sizeof *self->outputs) != 0)
        fail("wrong answer");
    if (memcmp(by_library.moves, self->moves, moves) != 0) fail("wrong route");
    free(by_library.outputs);
    free(by_library.moves);
}
