/* A judge's input: `n` and a square, or `rows cols` and the cells, perhaps after a count. */
#include "reader.h"

/* The value of a field that could be a count or a size, or 0. */
static size_t size_at(line in, size_t index) {
    int64_t value;
    int is_size =
        number_parse(field_at(in, index), &value) == NUMBER_OK && value > 0 && value <= INT32_MAX;
    return is_size ? (size_t)value : 0;
}

static int is_size_line(line in) {
    return in.count == 2 && size_at(in, 0) && size_at(in, 1);
}

/* A 2 may also be a count of grids, but two grids take more than two lines. */
static int is_square(const reader *self, line side) {
    uint64_t n = side.count == 1 ? size_at(side, 0) : 0;
    line next = line_after(self, side);
    line second = line_after(self, next);
    if (n == 2 && is_size_line(next)) return second.count == 2 && !line_after(self, second).count;
    return n > 1 && (next.count == n || next.count == n * n) && is_row(self, next, 0);
}

/* A line is taken as a size or a count only if it could not be the first row of a plain grid. */
int is_judged(const reader *self, line body) {
    if (body.count > 2 || !size_at(body, 0)) return 0;
    line next = line_after(self, body);
    if (body.count == 1) return is_size_line(next) || is_square(self, body);
    return is_size_line(body) && next.count != 2 && is_row(self, next, 0) &&
           labels_under(self, body) == NO_LABELS;
}

/* Reads the size at `*next` and its cells, and moves past them. */
static int read_case(reader *self, line *next) {
    line last = *next;
    size_t rows = size_at(last, 0), cols = size_at(last, last.count - 1);
    if (rows > self->options.max_cells / cols)
        return report(self, last.start, "ragged rows, or a size over the limit of %zu cells",
                      self->options.max_cells);
    *next = line_after(self, last);
    /* A row to a line, or all the cells on one, or each on its own. */
    size_t per_line = next->count == rows * cols || next->count == 1 ? next->count : cols;
    for (size_t left = rows * cols; left > 0; left -= per_line, *next = line_after(self, last)) {
        if (!add_line(self, *next, 0)) return 0;
        if (next->count > 0) last = *next;
        if (next->count != per_line)
            return report(
                self, last.end,
                "ragged rows, or a size that does not match: %zu x %zu is declared, but %s", rows,
                cols, next->count == 0 ? "the cells end here" : "this line has another length");
    }
    return add_grid(self, rows, cols);
}

int read_judged(reader *self, line body) {
    int has_count = body.count == 1 && !is_square(self, body);
    size_t count = has_count ? size_at(body, 0) : 1;
    line next = has_count ? line_after(self, body) : body;
    while (self->out.grid_count < count && (!has_count || is_size_line(next)))
        if (!read_case(self, &next)) return 0;
    if (self->out.grid_count < count)
        return report(self, next.count > 0 ? next.start : body.start,
                      "%zu grids are declared, but %zu follow, each under its rows and columns",
                      count, self->out.grid_count);
    if (next.count > 0) return report(self, next.start, "this line is beyond what is declared");
    return skip_titles(self, body.start, self->out.grids->cols);
}
