#include "questions.h"

#include <string.h>

#include "check.h"

enum { BATCH_GRIDS = 9, UNTOUCHED = -7 };

size_t type_size(uint32_t type) {
    return type & 0xFF;
}

static char *address(const view *grid, size_t row, size_t col) {
    return (char *)grid->cells +
           ((ptrdiff_t)row * grid->strides[0] + (ptrdiff_t)col * grid->strides[1]);
}

typedef union {
    int8_t i8;
    int16_t i16;
    int32_t i32;
    int64_t i64;
    uint8_t u8;
    uint16_t u16;
} any_cell;

static int64_t cell_at(const view *grid, size_t row, size_t col) {
    any_cell cell;
    memcpy(&cell, address(grid, row, col), type_size(grid->type));
    switch (grid->type) {
    case DUNGEON_TYPE_I8: return cell.i8;
    case DUNGEON_TYPE_I16: return cell.i16;
    case DUNGEON_TYPE_I32: return cell.i32;
    case DUNGEON_TYPE_U8: return cell.u8;
    case DUNGEON_TYPE_U16: return cell.u16;
    default: return cell.i64;
    }
}

void fill_randomly(const view *grid, int64_t scale) {
    uint64_t state = grid->rows * 31 + grid->cols;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            int64_t value = scale / 4 - (int64_t)(state >> 8) % scale;
            if (grid->options.flags & DUNGEON_FLAG_WALLS) {
                int is_open = row == 0 || col + 1 == grid->cols || state >> 61 != 0;
                value = !is_open                            ? grid->options.wall_value
                        : value == grid->options.wall_value ? 0
                                                            : value;
            }
            any_cell cell;
            size_t size = type_size(grid->type);
            if (size == 1) cell.u8 = (uint8_t)value;
            if (size == 2) cell.u16 = (uint16_t)value;
            if (size == 4) cell.i32 = (int32_t)value;
            if (size == 8) cell.i64 = value;
            memcpy(address(grid, row, col), &cell, size);
        }
    }
}

view random_grid(size_t rows, size_t cols, uint32_t type, int64_t scale) {
    size_t size = type_size(type);
    view grid = {
        malloc(rows * cols * size), rows, cols, type, {(ptrdiff_t)(cols * size), (ptrdiff_t)size},
        DUNGEON_OPTIONS_INIT};
    CHECK(grid.cells);
    fill_randomly(&grid, scale);
    return grid;
}

static int64_t gain_at(const view *grid, size_t row, size_t col) {
    return grid->options.flags & DUNGEON_FLAG_COSTS ? -cell_at(grid, row, col)
                                                    : cell_at(grid, row, col);
}

static int is_wall(const view *grid, size_t row, size_t col) {
    return (grid->options.flags & DUNGEON_FLAG_WALLS) &&
           cell_at(grid, row, col) == grid->options.wall_value;
}

static int64_t arriving_at(const examiner *self, size_t i) {
    size_t cols = self->grid->cols;
    int64_t above = i >= cols ? self->healths[i - cols] : 0,
            left = i % cols ? self->healths[i - 1] : 0;
    return i == 0 ? self->needs[0] : above > left ? above : left;
}

/* From the least health, with which he dies on most routes. */
static void fill_healths(const examiner *self) {
    size_t cols = self->grid->cols;
    for (size_t i = 0; i < self->grid->rows * cols; i++) {
        int64_t before = arriving_at(self, i);
        int64_t after = before == 0 || is_wall(self->grid, i / cols, i % cols)
                            ? 0
                            : before + gain_at(self->grid, i / cols, i % cols);
        self->healths[i] = after > 0 ? after : 0;
    }
}

static int64_t need_at(const examiner *self, size_t row, size_t col) {
    return row < self->grid->rows && col < self->grid->cols
               ? self->needs[row * self->grid->cols + col]
               : INT64_MAX;
}

examiner examiner_new(const view *grid) {
    size_t rows = grid->rows, cols = grid->cols;
    examiner self = {grid,
                     malloc(rows * cols * sizeof(int64_t)),
                     malloc(rows * cols * sizeof(int64_t)),
                     malloc((rows * cols + BATCH_GRIDS) * sizeof(int64_t)),
                     malloc(rows + cols),
                     malloc(rows + cols)};
    CHECK(self.needs && self.healths && self.scratch && self.route && self.moves);
    for (size_t row = rows; row--;) {
        for (size_t col = cols; col--;) {
            int64_t down = need_at(&self, row + 1, col), right = need_at(&self, row, col + 1);
            int64_t need = row + 1 == rows && col + 1 == cols ? 1 : down < right ? down : right;
            if (is_wall(grid, row, col)) need = INT64_MAX;
            if (need != INT64_MAX) need -= gain_at(grid, row, col);
            self.needs[row * cols + col] = need < 1 ? 1 : need;
        }
    }
    for (size_t step = 0, row = 0; step < rows + cols - 2; step++) {
        size_t col = step - row;
        self.route[step] = need_at(&self, row, col + 1) <= need_at(&self, row + 1, col) ? 'R' : 'D';
        row += self.route[step] == 'D';
    }
    fill_healths(&self);
    return self;
}

void examiner_free(examiner *self) {
    free(self->needs);
    free(self->healths);
    free(self->scratch);
    free(self->route);
    free(self->moves);
}

static dungeon_status ask_forward(const examiner *self, question which) {
    const view *grid = self->grid;
    size_t move_count = grid->rows + grid->cols - 2, survived = 0;
    int64_t health = self->needs[0], left = UNTOUCHED;
    dungeon_status status = which == BEST_EXIT
                                ? dungeon_best_exit(GRID(grid), health, &left)
                                : dungeon_replay(GRID(grid), health, self->route, move_count,
                                                 self->scratch, move_count + 1, &survived);
    for (size_t step = 0, row = 0; step <= move_count; step++) {
        health += gain_at(grid, row, step - row);
        if (which == REPLAY) CHECK_EQUAL(self->scratch[step], health);
        row += step < move_count && self->route[step] == 'D';
    }
    if (which == REPLAY) CHECK_EQUAL(survived, move_count + 1);
    else CHECK_EQUAL(left, status < 0 ? UNTOUCHED : self->healths[grid->rows * grid->cols - 1]);
    return status;
}

static dungeon_status ask_exit_route(const examiner *self) {
    const size_t cols = self->grid->cols, move_count = self->grid->rows + cols - 2;
    size_t i = self->grid->rows * cols - 1;
    int64_t left = UNTOUCHED;
    dungeon_status status =
        dungeon_best_exit_route(GRID(self->grid), self->needs[0], self->moves, move_count, &left);
    CHECK_EQUAL(left, status < 0 ? UNTOUCHED : self->healths[i]);
    for (size_t step = move_count; status >= 0 && step--;) {
        const int is_from_above = i >= cols && self->healths[i - cols] == arriving_at(self, i);
        CHECK_EQUAL(self->moves[step], is_from_above ? 'D' : 'R');
        i -= is_from_above ? cols : 1;
    }
    return status;
}

/* No entry is below the answer, and it equals the answer just where the cell is live from that. */
static dungeon_status ask_via_table(const examiner *self) {
    size_t cols = self->grid->cols, area = self->grid->rows * cols;
    dungeon_status status = dungeon_via_table(GRID(self->grid), self->scratch, area);
    for (size_t i = 0; status >= 0 && i < area; i++) {
        CHECK(self->scratch[i] >= self->needs[0]);
        CHECK_EQUAL(self->scratch[i] == self->needs[0], arriving_at(self, i) >= self->needs[i]);
    }
    return status;
}

static int64_t need_after(const examiner *self, size_t i) {
    size_t cols = self->grid->cols, row = i / cols, col = i % cols;
    int64_t down = need_at(self, row + 1, col), right = need_at(self, row, col + 1);
    return i + 1 == self->grid->rows * cols ? 1 : down < right ? down : right;
}

/* Leaves the chokepoints to the tests against every route. */
static dungeon_status ask_marks(const examiner *self) {
    size_t cols = self->grid->cols, area = self->grid->rows * cols;
    uint8_t *marks = (uint8_t *)self->scratch;
    dungeon_status status = dungeon_explain(GRID(self->grid), self->needs[0], marks, area);
    for (size_t i = 0; status >= 0 && i < area; i++) {
        int wanted = self->healths[i] > 0 ? DUNGEON_MARK_REACHED : 0;
        if (arriving_at(self, i) >= self->needs[i]) wanted |= DUNGEON_MARK_LIVE;
        if (i + 1 == area) wanted |= DUNGEON_MARK_FURTHEST;
        if (is_wall(self->grid, i / cols, i % cols))
            wanted |= DUNGEON_MARK_WALL |
                      (arriving_at(self, i) >= need_after(self, i) ? DUNGEON_MARK_DOOR : 0);
        CHECK_EQUAL(marks[i] & ~DUNGEON_MARK_CHOKEPOINT, wanted);
    }
    return status;
}

static dungeon_status ask_margins(const examiner *self) {
    const view *grid = self->grid;
    size_t cols = grid->cols, area = grid->rows * cols;
    dungeon_status status = dungeon_margin_table(GRID(grid), self->needs[0], self->scratch, area);
    for (size_t i = 0; status >= 0 && i < area; i++) {
        int64_t arriving = arriving_at(self, i), after = need_after(self, i);
        if (arriving == 0 || after == INT64_MAX || is_wall(grid, i / cols, i % cols))
            CHECK_EQUAL(self->scratch[i], DUNGEON_UNREACHABLE);
        else CHECK_EQUAL(self->scratch[i], arriving + gain_at(grid, i / cols, i % cols) - after);
    }
    return status;
}

/* Whether he makes it when he starts at `cap`. */
static int cap_will_do(const examiner *self, int64_t cap) {
    const view *grid = self->grid;
    int64_t *healths = self->scratch;
    for (size_t col = 0; col < grid->cols; col++) healths[col] = col == 0 ? cap : 0;
    for (size_t row = 0; row < grid->rows; row++) {
        int64_t health = 0;
        for (size_t col = 0; col < grid->cols; col++) {
            if (healths[col] > health) health = healths[col];
            health = health <= 0 || is_wall(grid, row, col) ? 0 : health + gain_at(grid, row, col);
            healths[col] = health = health < cap ? health : cap;
        }
    }
    return healths[grid->cols - 1] > 0;
}

/* With one health too few, he fails or opens walls. Leaves their count to the tests against every
 * set of walls. */
static dungeon_status ask_mend(const examiner *self) {
    const view *grid = self->grid;
    const size_t move_count = grid->rows + grid->cols - 2;
    const int64_t start = self->needs[0] - 1;
    int64_t health = UNTOUCHED, need = 1;
    size_t wall_count = 0, walls = 0;
    dungeon_status status =
        dungeon_mend(GRID(grid), start, self->moves, move_count, &wall_count, &health);
    if (status != DUNGEON_OK) {
        CHECK_EQUAL(health, status < 0 ? UNTOUCHED : DUNGEON_UNREACHABLE);
        return status < 0 ? status : DUNGEON_OK;
    }
    for (size_t step = move_count + 1, row = grid->rows - 1; step--;) {
        row -= step < move_count && self->moves[step] == 'D';
        if (is_wall(grid, row, step - row)) walls++;
        else need -= gain_at(grid, row, step - row);
        if (need < 1) need = 1;
    }
    CHECK(health == need && walls == wall_count);
    CHECK(start == 0 ? walls == 0 : walls > 0 && health <= start);
    return status;
}

dungeon_status ask(const examiner *self, question which) {
    const view *grid = self->grid;
    size_t rows = grid->rows, cols = grid->cols;
    const ptrdiff_t same_grid[] = {0, grid->strides[0], grid->strides[1]};
    int64_t health = UNTOUCHED, *out = self->scratch;
    dungeon_status status;
    memset(out, 0, (rows * cols + BATCH_GRIDS) * sizeof *out);
    memset(self->moves, 0, rows + cols);
    switch (which) {
    case MIN_HEALTH:
        status = dungeon_min_health_ex(GRID(grid), &health);
        CHECK_EQUAL(health, status < 0 ? UNTOUCHED : self->needs[0]);
        return status;
    case ROUTE:
        status = dungeon_route(GRID(grid), self->moves, rows + cols - 2, &health);
        CHECK_EQUAL(health, status < 0 ? UNTOUCHED : self->needs[0]);
        CHECK(status < 0 || memcmp(self->moves, self->route, rows + cols - 2) == 0);
        return status;
    case NEED_TABLE:
        status = dungeon_need_table(GRID(grid), out, rows * cols);
        CHECK(status < 0 || memcmp(out, self->needs, rows * cols * sizeof *out) == 0);
        return status;
    case HEALTH_TABLE:
        status = dungeon_health_table(GRID(grid), self->needs[0], out, rows * cols);
        CHECK(status < 0 || memcmp(out, self->healths, rows * cols * sizeof *out) == 0);
        return status;
    case BEST_EXIT_ROUTE: return ask_exit_route(self);
    case VIA_TABLE: return ask_via_table(self);
    case EXPLAIN: return ask_marks(self);
    case MARGIN_TABLE: return ask_margins(self);
    case MEND: return ask_mend(self);
    case LEAST_CAP:
        status = dungeon_least_cap(GRID(grid), 0, &health);
        if (status < 0) CHECK_EQUAL(health, UNTOUCHED);
        else CHECK(cap_will_do(self, health) && !cap_will_do(self, health - 1));
        return status;
    case ROUTE_NEED:
        status = dungeon_route_need(GRID(grid), self->route, rows + cols - 2, &health);
        CHECK_EQUAL(health, status < 0 ? UNTOUCHED : self->needs[0]);
        return status;
    case BATCH:
        status = dungeon_min_health_batch(grid->cells, rows, cols, grid->type, same_grid,
                                          &grid->options, BATCH_GRIDS, out);
        for (size_t i = 0; status >= 0 && i < BATCH_GRIDS; i++) CHECK_EQUAL(out[i], self->needs[0]);
        return status;
    case TILE:
        status = dungeon_tile(GRID(grid), NULL, NULL, out, out + cols);
        CHECK(status < 0 || memcmp(out, self->needs, cols * sizeof *out) == 0);
        for (size_t row = 0; status >= 0 && row < rows; row++)
            CHECK_EQUAL(out[cols + row], need_at(self, row, 0));
        return status;
    default: return ask_forward(self, which);
    }
}

void ask_everything(const view *grid) {
    examiner self = examiner_new(grid);
    for (question which = MIN_HEALTH; which < QUESTIONS; which++)
        CHECK_EQUAL(ask(&self, which), DUNGEON_OK);
    examiner_free(&self);
}
