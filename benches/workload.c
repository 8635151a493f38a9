#include "workload.h"

#include <stdio.h>
#include <stdlib.h>

#include "baselines.h"

enum { WALL = -32000, FIELDS_IN_STRUCT = 3 };

static void fail(const char *why) {
    fprintf(stderr, "benchmark failed: %s\n", why);
    exit(1);
}

static void *allocate(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) fail("out of memory");
    return block;
}

/* Unless balanced, cells drain on average, so that the answer depends on the whole grid. */
static int32_t random_gain(const recipe *made, uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    int32_t bits = (int32_t)(*state >> 33);
    if (made->variant == HUGE_VALUES) return -bits;
    if (made->variant == BALANCED) return bits % 2001 - 1000;
    return made->cell_bytes == 1 ? bits % 128 - 105 : bits % 2001 - 1600;
}

static void fill(workload *self) {
    const recipe *made = &self->recipe;
    uint64_t state = self->total;
    size_t index = 0;
    for (size_t grid = 0; grid < made->count; grid++) {
        for (size_t row = 0; row < made->rows; row++) {
            for (size_t col = 0; col < made->cols; col++) {
                int32_t gain = random_gain(made, &state);
                int may_be_wall = made->variant == WALLS_AND_CAP && row > 0 && col + 1 < made->cols;
                if (may_be_wall && (state >> 20) % 10 == 0) gain = WALL;
                self->packed[index++] = gain;
                int32_t cell = made->variant == COSTS ? -gain : gain;
                void *at = (char *)self->cells + grid * self->strides[0] + row * self->strides[1] +
                           col * self->strides[2];
                if (made->cell_bytes == 1) *(int8_t *)at = (int8_t)cell;
                if (made->cell_bytes == 2) *(int16_t *)at = (int16_t)cell;
                if (made->cell_bytes == 4) *(int32_t *)at = cell;
                if (made->cell_bytes == 8) *(int64_t *)at = cell;
            }
        }
    }
}

/* The cap is too high to matter, so only walls are minded. */
static int64_t exact_answer(const workload *self, size_t grid) {
    size_t rows = self->recipe.rows, cols = self->recipe.cols;
    int64_t *needs = allocate(cols + 1, sizeof *needs);
    for (size_t col = 0; col <= cols; col++) needs[col] = col + 1 == cols ? 1 : INT64_MAX;
    for (size_t row = rows; row--;) {
        for (size_t col = cols; col--;) {
            int32_t gain = self->packed[(grid * rows + row) * cols + col];
            int64_t next = needs[col] < needs[col + 1] ? needs[col] : needs[col + 1];
            int is_blocked =
                next == INT64_MAX || (self->recipe.variant == WALLS_AND_CAP && gain == WALL);
            needs[col] = is_blocked ? INT64_MAX : next - gain < 1 ? 1 : next - gain;
        }
    }
    int64_t answer = needs[0];
    free(needs);
    return answer;
}

static int is_simple(const recipe *made) {
    return made->cell_bytes == 4 && made->variant <= HUGE_VALUES;
}

workload workload_new(recipe made) {
    workload self = {.recipe = made,
                     .total = made.count * made.rows * made.cols,
                     .options = DUNGEON_OPTIONS_INIT};
    size_t pitch = made.cell_bytes * (made.variant == STRUCT_FIELD ? FIELDS_IN_STRUCT : 1);
    self.bytes = self.total * pitch;
    self.strides[0] = (ptrdiff_t)(made.rows * made.cols * pitch);
    self.strides[1] = (ptrdiff_t)(made.variant == COLUMN_MAJOR ? pitch : made.cols * pitch);
    self.strides[2] = (ptrdiff_t)(made.variant == COLUMN_MAJOR ? made.rows * pitch : pitch);
    if (made.variant == WALLS_AND_CAP)
        self.options =
            (dungeon_options){sizeof self.options, DUNGEON_FLAG_WALLS, WALL, 100000000, 0, 0};
    if (made.variant == COSTS) self.options.flags = DUNGEON_FLAG_COSTS;
    if (made.variant == TWO_THREADS) self.options.threads = 2;

    self.packed = allocate(self.total, sizeof *self.packed);
    self.cells = is_simple(&made) ? self.packed : allocate(self.bytes, 1);
    self.rolling_row = allocate(made.cols, sizeof *self.rolling_row);
    self.out = allocate(made.call == TABLE ? self.total : made.count, sizeof *self.out);
    self.moves = allocate(made.rows + made.cols, 1);
    fill(&self);
    if (made.call == BEST_EXIT) self.start_health = exact_answer(&self, 0);
    return self;
}

void workload_free(workload *self) {
    if (self->cells != self->packed) free(self->cells);
    free(self->packed);
    free(self->rolling_row);
    free(self->out);
    free(self->moves);
}

static dungeon_status call_library(const workload *self) {
    const recipe *made = &self->recipe;
#define GRID(strides) \
    self->cells, made->rows, made->cols, 0x100 + (uint32_t)made->cell_bytes, strides, &self->options
    if (made->call == ANSWER && is_simple(made))
        return dungeon_min_health(self->cells, made->rows, made->cols, self->out);
    switch (made->call) {
    case ANSWER: return dungeon_min_health_ex(GRID(self->strides + 1), self->out);
    case ROUTE:
        return dungeon_route(GRID(self->strides + 1), self->moves, made->rows + made->cols,
                             self->out);
    case TABLE: return dungeon_need_table(GRID(self->strides + 1), self->out, self->total);
    case BEST_EXIT:
        return dungeon_best_exit(GRID(self->strides + 1), self->start_health, self->out);
    default: return dungeon_min_health_batch(GRID(self->strides), made->count, self->out);
    }
}

void run_library(const workload *self) {
    dungeon_status status = call_library(self);
    if (status != DUNGEON_OK) fail(dungeon_status_message(status));
}

void run_textbook(const workload *self) {
    size_t rows = self->recipe.rows, cols = self->recipe.cols;
    for (size_t grid = 0; grid < self->recipe.count; grid++)
        textbook(self->packed + grid * rows * cols, (long)rows, (long)cols, self->rolling_row);
}

void run_bare_read(const workload *self) {
    bare_read(self->cells, self->bytes);
}

void check_library(const workload *self) {
    run_library(self);
    if (self->recipe.call == BEST_EXIT) {
        workload weaker = *self;
        weaker.start_health--;
        if (call_library(&weaker) != DUNGEON_NO_ROUTE) fail("survived on too little health");
        return;
    }
    for (size_t grid = 0; grid < self->recipe.count; grid++)
        if (self->out[grid] != exact_answer(self, grid)) fail("wrong answer");
}
