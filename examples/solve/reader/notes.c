/* Notes on rows of text that were read as cells, but could have meant something else. */
#include <string.h>

#include "reader.h"

/* Whether `count` cells, `step` apart, go up by one, for too long to be chance. */
static int counts_up(const int64_t *cells, size_t count, size_t step, int is_expected) {
    if (cells[0] < 0 || count < (cells[0] == 0 || is_expected ? 2u : 3u)) return 0;
    for (size_t i = 1; i < count; i++)
        if (cells[i * step] <= 0 || cells[i * step] - 1 != cells[(i - 1) * step]) return 0;
    return 1;
}

static int could_be_size(const int64_t *cells, size_t count) {
    int64_t rest = (int64_t)count - 2;
    return rest > 1 && cells[0] > 0 && rest % cells[0] == 0 && rest / cells[0] == cells[1];
}

static int is_digit_map(const reader *self, const line *body, size_t rows) {
    size_t width = strspn(field_at(self, body, 0).start, DIGITS);
    for (const line *row = body; row < body + rows; row++) {
        span field = field_at(self, row, 0);
        if (row->count > 1 || strspn(field.start, DIGITS) != width ||
            field.start + width != field.end)
            return 0;
    }
    return rows > 1 && width > 1;
}

void note_other_readings(const reader *self, const line *body, int has_header, int has_labels) {
    const int64_t *cells = self->out.cells;
    size_t rows = self->out.grids->rows, cols = self->out.grids->cols;
    const char *at = field_at(self, body, 0).start;
    /* The flag skips one line, which must be this one. */
    const char *header_flag =
        body == self->lines ? "pass --header" : "remove the lines above it and pass --header";
    if (!has_header && rows > 1 && counts_up(cells, cols, 1, 0))
        report(self, at, "note: read this row as cells; if it numbers the columns, %s",
               header_flag);
    else if (!has_header && !has_labels && cols == 2 && could_be_size(cells, 2 * rows))
        report(self, at, "note: read this row as cells; if it is the grid's size, %s",
               cells[1] == 2 ? header_flag
                             : "put each row on a line of its own; --header only skips it");
    else if (!has_labels && rows == 1 && could_be_size(cells, cols))
        report(self, at,
               "note: read one row of cells; if the first two are its size, put them on a line of "
               "their own");

    int is_under_names =
        body > self->lines && body[-1].count + 1 >= body->count && body[-1].count <= body->count;
    if (!has_labels && cols > 1 && counts_up(cells, rows, cols, is_under_names))
        report(self, at,
               "note: read the first column as cells; if it numbers the rows, pass --index");
    else if (!has_labels && is_under_names && body[-1].count > 1 && body[-1].count < body->count &&
             body[-1].separator == body->separator)
        report(self, at,
               "note: read the first column as cells; if the line above names all the other "
               "columns, pass --index");
    if (is_digit_map(self, body, rows))
        report(
            self, at,
            "note: read each line as one number; if each digit is a cell, put spaces between them");
    for (const line *row = body + 1; row < body + rows; row++) {
        if (!row->follows_blank) continue;
        report(self, field_at(self, row, 0).start,
               "note: read on past a blank line as one grid; if another begins here, give it a "
               "file of its own");
        break;
    }
}
