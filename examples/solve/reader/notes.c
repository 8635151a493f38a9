/* Notes on text that was read one way, but could have meant something else. */
#include <string.h>

#include "reader.h"

/* Whether `count` cells, `step` apart, go up by one, for too long to be chance. */
static int counts_up(const grid_file *file, size_t count, size_t step, int is_expected) {
    const int64_t *cells = file->cells;
    if (cells[0] < 0 || count < (cells[0] == 0 || is_expected ? 2u : 3u)) return 0;
    for (size_t i = 0; i < count * step; i += step)
        if (file->kinds[i] != CELL_NUMBER ||
            (i > 0 && (cells[i] <= 0 || cells[i] - 1 != cells[i - step])))
            return 0;
    return 1;
}

/* Whether the first two cells, multiplied, are the number of the others. */
static int could_be_size(const grid_file *file) {
    int64_t rest = (int64_t)file->cell_count - 2, *cells = file->cells;
    return rest > 1 && cells[0] > 0 && rest % cells[0] == 0 && rest / cells[0] == cells[1];
}

static int is_digit_map(const reader *self, line row) {
    size_t width = strspn(field_at(row, 0).start, DIGITS);
    for (; width > 1 && row.count == 1; row = line_after(self, row)) {
        span field = field_at(row, 0);
        if (strspn(field.start, DIGITS) != width || field.start + width != field.end) return 0;
    }
    return row.count == 0;
}

void note_other_readings(const reader *self, line above, line body, int has_header, size_t labels) {
    const grid_file *file = &self->out;
    size_t rows = file->grids->rows, cols = file->grids->cols;
    /* The flag skips one line, which must be this one. */
    const char *header_flag =
        above.count == 0 ? "pass --header" : "remove the lines above it and pass --header";
    if (!has_header && rows > 1 && counts_up(file, cols, 1, 0))
        report(self, body.start, "note: read this row as cells; if it numbers the columns, %s",
               header_flag);
    else if (!has_header && !labels && cols == 2 && could_be_size(file))
        report(self, body.start, "note: read this row as cells; if it is the grid's size, %s",
               file->cells[1] == 2 ? header_flag
                                   : "put each row on a line of its own; --header only skips it");
    else if (!labels && rows == 1 && could_be_size(file))
        report(self, body.start,
               "note: read one row; if the first two are its size, give them a line of their own");
    if (rows > 1 && is_digit_map(self, body))
        report(self, body.start,
               "note: read a number from each line; if each digit is a cell, put spaces between");

    if (self->options.has_index && !labels) return;
    int is_under_names =
        above.count > 0 && above.count + 1 >= body.count && above.count <= body.count;
    if (cols > 1 && counts_up(file, rows, cols, is_under_names))
        report(self, field_at(body, labels).start,
               "note: read this column as cells; if it numbers the rows, pass --index=%zu",
               labels + 1);
    else if (!labels && above.count > 1 && above.count + 1 == body.count &&
             above.separator == body.separator)
        report(self, body.start,
               "note: read as cells; if the line above names all the other columns, pass --index");
}

void note_doubts(const reader *self) {
    if (self->after_blank)
        report(
            self, self->after_blank,
            "note: read on past a blank line; if another grid begins here, give it its own file");
    span grouped = self->grouped.example, dotted = self->dotted.example;
    if (grouped.start && self->grouped.is_likely && !self->grouped.is_disproved)
        report(self, grouped.start,
               "note: read '%.*s' as two cells; if it is one, remove the thousands separators",
               (int)(grouped.end - grouped.start), grouped.start);
    /* Where commas divide the cells, a point is for decimals. */
    if (dotted.start && !self->dotted.is_disproved &&
        (self->dotted.is_likely || self->separator != ','))
        report(self, dotted.start, "note: read .000 as decimals; for thousands, remove the points");
}

/* How many cells the comment at `at` would be if # were one, or 0 if it has other words. */
static size_t cells_in_comment(const reader *self, const char *at) {
    size_t count = 0;
    for (; *at && *at != '\n'; at += strspn(at, " \t,;"), count++) {
        span word = {at, at + strcspn(at, " \t,;\n")};
        int is_word = count > 0 && (is_cell(self, word) || is_no_data_word(word));
        if ((at = word.end) - word.start > 1 && !is_word) return 0;
    }
    return count;
}

void note_hashes(const reader *self, int is_read) {
    for (const char *at = strchr(self->text, '#') ? self->text : ""; *at; at += *at == '\n') {
        const char *hash = find_comment(self, at), *kind = is_read ? "note: " : "";
        size_t count = *hash == '#' ? cells_in_comment(self, hash) : 0;
        int could_be_row = is_read ? count == self->out.grids->cols : count > 1;
        if (could_be_row || (count > 0 && hash > at + strspn(at, " \t"))) {
            report(self, hash, "%sread # as a comment; if it is a cell, pass --wall '#'", kind);
            return;
        }
        at = hash + strcspn(hash, "\n");
    }
}
