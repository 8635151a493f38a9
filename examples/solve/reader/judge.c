/* A judge's input: `rows cols` and the cells, perhaps several such after their count. */
#include "reader.h"

/* The value of a field that could be a count or a size, or 0. */
static size_t size_at(const reader *self, const line *in, size_t index) {
    int64_t value;
    int is_size = number_parse(field_at(self, in, index), &value) == NUMBER_OK && value > 0 &&
                  value <= INT32_MAX;
    return is_size ? (size_t)value : 0;
}

static int is_size_line(const reader *self, const line *in) {
    return in->count == 2 && size_at(self, in, 0) && size_at(self, in, 1);
}

/* Only where the lines cannot be the rows of one grid. */
int is_judged(const reader *self, const line *body) {
    size_t lines = (size_t)(self->lines + self->line_count - body);
    if (lines < 2) return 0;
    if (body->count == 1) return size_at(self, body, 0) && is_size_line(self, body + 1);
    return is_size_line(self, body) && body[1].count != 2 && is_numeric(self, body + 1, 0) &&
           labels_declared_by(self, body) == NO_LABELS;
}

static int read_case(reader *self, const line **next) {
    const line *size = (*next)++, *end = self->lines + self->line_count;
    if (!is_size_line(self, size))
        return report(self, field_at(self, size, 0).start,
                      "expected a size here, as two numbers: rows and columns");
    uint64_t rows = size_at(self, size, 0), cols = size_at(self, size, 1), left = rows * cols;
    if (left > self->options.max_cells)
        return report(self, field_at(self, size, 0).start,
                      "ragged rows, or a size over the limit of %zu cells",
                      self->options.max_cells);
    /* A row to a line, or all the cells on one, or each on its own. */
    size_t per_line = *next < end && ((*next)->count == left || (*next)->count == 1)
                          ? (*next)->count
                          : (size_t)cols;
    for (; left > 0; left -= per_line, ++*next) {
        const line *row = *next < end ? *next : end - 1;
        if (*next < end && !add_line(self, row, 0)) return 0;
        if (*next == end || row->count != per_line)
            return report(
                self, field_at(self, row, row->count - 1).end,
                "ragged rows, or a size that does not match: %zu x %zu is declared, but %s",
                (size_t)rows, (size_t)cols,
                *next == end ? "the cells end here" : "this line has another length");
    }
    add_grid(self, (size_t)rows, (size_t)cols);
    return 1;
}

int read_judged(reader *self, const line *body) {
    const line *next = body + (body->count == 1), *end = self->lines + self->line_count;
    size_t count = body->count == 1 ? size_at(self, body, 0) : 1;
    while (self->out.grid_count < count) {
        if (next == end)
            return report(self, field_at(self, body, 0).start,
                          "the count does not match: %zu grids are declared, but %zu follow", count,
                          self->out.grid_count);
        if (!read_case(self, &next)) return 0;
    }
    if (next < end)
        return report(self, field_at(self, next, 0).start,
                      "the count or size does not match: this line is beyond what is declared");
    if (!check_titles(self, body, self->out.grids->cols)) return 0;
    note_titles(self, body);
    return 1;
}
