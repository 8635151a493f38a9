#include "baselines.h"

#include <string.h>

int32_t textbook(const int32_t *cells, long rows, long cols, int32_t *needs) {
    const int32_t infinity = 1 << 30;
    for (long col = 0; col < cols; col++) needs[col] = infinity;
    needs[cols - 1] = 1;
    for (long row = rows; row--;) {
        const int32_t *line = cells + row * cols;
        int32_t need = infinity;
        for (long col = cols; col--;) {
            need = (need < needs[col] ? need : needs[col]) - line[col];
            need = need > 1 ? need : 1;
            needs[col] = need;
        }
    }
    return needs[0];
}

#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED int64_t cell_at(const job *self, const char *cells, long row, long col, int bytes) {
    const void *at = cells + row * self->row_stride + col * self->col_stride;
    return bytes == 1   ? *(const int8_t *)at
           : bytes == 2 ? *(const int16_t *)at
           : bytes == 4 ? *(const int32_t *)at
                        : *(const int64_t *)at;
}

SPECIALISED int is_all(const int64_t *line, long cols, int64_t value) {
    while (cols > 0 && line[cols - 1] == value) cols--;
    return cols == 0;
}

/* Writes each row `pitch` needs after the one above it: a table, or with 0 one rolling row. This
 * and the forward loop stop at a row that he cannot cross. */
SPECIALISED void backward(job self, const char *cells, int64_t *needs, long pitch, int notes_moves,
                          int bytes, extras with) {
    const int64_t *below = self.edge;
    for (long col = 0; col < self.cols; col++) self.edge[col] = INT64_MAX;
    self.edge[self.cols - 1] = 1;
    for (long row = self.rows; row--;) {
        int64_t need = INT64_MAX, *line = needs + row * pitch;
        for (long col = self.cols; col--;) {
            int64_t cell = cell_at(&self, cells, row, col, bytes), down = below[col];
            int64_t next = down < need ? down : need;
            if (notes_moves) self.goes_down[row * self.cols + col] = down < need;
            need = with == WITH_COSTS ? next + cell : next - cell;
            need = need > 1 ? need : 1;
            if (with == WITH_RULES && (cell == self.wall || next == INT64_MAX || need > self.cap))
                need = INT64_MAX;
            line[col] = need;
        }
        below = line;
        if (with == WITH_RULES && is_all(line, self.cols, INT64_MAX)) {
            for (long i = 0; i < row * pitch; i++) needs[i] = INT64_MAX;
            break;
        }
    }
}

SPECIALISED void forward(job self, const char *cells, int64_t *healths, long pitch, int bytes,
                         extras with) {
    const int64_t *above = self.edge;
    for (long col = 0; col < self.cols; col++) self.edge[col] = 0;
    self.edge[0] = self.start_health;
    for (long row = 0; row < self.rows; row++) {
        int64_t health = 0, *line = healths + row * pitch;
        for (long col = 0; col < self.cols; col++) {
            int64_t cell = cell_at(&self, cells, row, col, bytes);
            int64_t before = above[col] > health ? above[col] : health;
            health = with == WITH_COSTS ? before - cell : before + cell;
            health = before > 0 && health > 0 ? health : 0;
            if (with == WITH_RULES)
                health = cell == self.wall ? 0 : health < self.cap ? health : self.cap;
            line[col] = health;
        }
        above = line;
        if (is_all(line, self.cols, 0)) {
            for (long i = (row + 1) * pitch; i < self.rows * pitch; i++) healths[i] = 0;
            break;
        }
    }
}

SPECIALISED void do_job(const job *self, const char *cells, int64_t *outputs, uint8_t *moves,
                        int bytes, extras with) {
    switch (self->question) {
    case NEED_TABLE: backward(*self, cells, outputs, self->cols, 0, bytes, with); return;
    case HEALTH_TABLE: forward(*self, cells, outputs, self->cols, bytes, with); return;
    case BEST_EXIT:
        forward(*self, cells, self->edge, 0, bytes, with);
        *outputs = self->edge[self->cols - 1];
        return;
    case ANSWER: backward(*self, cells, self->edge, 0, 0, bytes, with); break;
    case ROUTE:
        backward(*self, cells, self->edge, 0, 1, bytes, with);
        if (self->edge[0] == INT64_MAX) break;
        for (long step = 0, row = 0; step < self->rows + self->cols - 2; step++) {
            int down = self->goes_down[row * self->cols + step - row];
            moves[step] = down ? 'D' : 'R';
            row += down;
        }
    }
    *outputs = self->edge[0];
}

#define LOOP(bytes, with)                                                                   \
    static void loop_##bytes##_##with(const job *self, const char *cells, int64_t *outputs, \
                                      uint8_t *moves) {                                     \
        do_job(self, cells, outputs, moves, bytes, with);                                   \
    }
#define LOOPS(bytes) LOOP(bytes, WITH_NEITHER) LOOP(bytes, WITH_RULES) LOOP(bytes, WITH_COSTS)
#define NAMES(bytes) \
    [bytes] = {loop_##bytes##_WITH_NEITHER, loop_##bytes##_WITH_RULES, loop_##bytes##_WITH_COSTS}
LOOPS(1)
LOOPS(2)
LOOPS(4)
LOOPS(8)

same_job_loop *same_job(const job *self) {
    static same_job_loop *const loops[][3] = {NAMES(1), NAMES(2), NAMES(4), NAMES(8)};
    return loops[self->cell_bytes][self->extras];
}

uint64_t bare_read(const void *bytes, size_t length) {
    uint64_t mixed = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < length / sizeof mixed; i++) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        mixed ^= word;
    }
    return mixed;
}
