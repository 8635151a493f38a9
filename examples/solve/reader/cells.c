/* Collects fields as cells, and watches for thousands separators among them. */
#include <string.h>

#include "reader.h"

#define NO_THOUSANDS "may be one number with a thousands separator: write numbers without them"

const char *fault_of(span cell) {
    int64_t value;
    number_kind kind = number_parse(cell, &value);
    size_t length = (size_t)(cell.end - cell.start), digits = strspn(cell.start, DIGITS);
    if (kind == NUMBER_FRACTION) return "is a fraction: scale the grid to whole numbers";
    if (kind == NUMBER_OUT_OF_RANGE)
        return digits == length ? "is out of range for a 64-bit integer; if each digit is a cell, "
                                  "put spaces between them"
                                : "is out of range for a 64-bit integer";
    if (length == 3 && memcmp(cell.start, "...", 3) == 0)
        return "stands for cells left out: save the whole array, as numpy.savetxt does";
    if (number_begins(cell) &&
        strspn(cell.start, DIGITS "+-.,' \xC2\xA0\xE2\x80\x89\xAF") >= length)
        return "is not a number: write it with no thousands separator or decimal comma, and use no "
               "mixed separators";
    return "is not a number";
}

static const char *plural(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "spaces or tabs";
}

static int check_gap(reader *self, span last, char separator, span cell) {
    char kind = separator == '\t' ? ' ' : separator;
    if (self->separator && self->separator != kind)
        return report(self, last.end,
                      "mixed separators, %s after %s: use one kind, with no decimal commas or "
                      "thousands separators",
                      plural(kind), plural(self->separator));
    self->separator = kind;
    if (cell.start - last.end != 1 || (*last.end != ',' && *last.end != ' ')) {
        self->grouped.is_likely |= kind == ',';
        return 1;
    }
    if (self->grouped.is_disproved && *cell.start != '0' && separator != '\t') return 1;
    /* Three digits, hard by a short number. */
    span both = {last.start, cell.end};
    long last_digits = (long)(last.end - last.start) - (*last.start == '-');
    if (cell.end - cell.start != 3 || last_digits > 3 || strspn(cell.start, DIGITS) != 3) {
        self->grouped.is_disproved = 1;
        return 1;
    }
    if ((*cell.start == '0' && last.end - last.start < 3) || separator == '\t')
        return refuse(self, both, NO_THOUSANDS);
    if (!self->grouped.example.start) self->grouped.example = both;
    self->grouped.is_likely |= last_digits < 3;
    return 1;
}

static void watch_point(reader *self, span cell) {
    long length = (long)(cell.end - cell.start) - (*cell.start == '-');
    if (length < 5 || cell.end[-4] != '.' || memcmp(cell.end - 3, "000", 3) != 0) {
        /* Among numbers with no decimals, these would be odd ones out. */
        if (self->dotted.is_likely) return;
        self->dotted.is_likely = strspn(cell.start, DIGITS "+-") >= (size_t)(cell.end - cell.start);
        self->dotted.is_disproved |= !self->dotted.is_likely;
    } else {
        self->dotted.is_disproved |= length > 7 || cell.end[-length] == '0';
        if (!self->dotted.example.start) self->dotted.example = cell;
    }
}

int add_cell(reader *self, span last, char separator, span cell) {
    int64_t value = 0;
    number_kind kind = number_parse(cell, &value);
    if (cell.start == cell.end)
        return report(self, cell.start - is_quoted(self, cell), "a hole: this cell is empty");
    if (kind != NUMBER_OK) return refuse(self, cell, fault_of(cell));
    if (last.start && !check_gap(self, last, separator, cell)) return 0;
    watch_point(self, cell);
    if (self->out.cell_count == self->options.max_cells)
        return report(self, cell.start, "the grid is over the limit of %zu cells",
                      self->options.max_cells);
    self->out.cells = grown(self->out.cells, self->out.cell_count, sizeof value);
    self->out.cells[self->out.cell_count++] = value;
    return 1;
}

int add_line(reader *self, const line *in, size_t first) {
    span last = {NULL, NULL};
    for (size_t i = first; i < in->count; last = field_at(self, in, i++))
        if (!add_cell(self, last, in->separator, field_at(self, in, i))) return 0;
    return 1;
}

int check_row_length(const reader *self, size_t length, size_t cols, const char *at) {
    return length == cols ||
           report(self, at, "ragged rows: this row has a length of %zu, and the first of %zu",
                  length, cols);
}

void add_grid(reader *self, size_t rows, size_t cols) {
    self->out.grids = grown(self->out.grids, self->out.grid_count, sizeof(grid));
    self->out.grids[self->out.grid_count++] = (grid){NULL, rows, cols};
}

void note_thousands(const reader *self) {
    span grouped = self->grouped.example, dotted = self->dotted.example;
    if (grouped.start && self->grouped.is_likely && !self->grouped.is_disproved)
        report(self, grouped.start,
               "note: read '%.*s' as two cells; if it is one, remove the thousands separators",
               (int)(grouped.end - grouped.start), grouped.start);
    /* Where commas divide the cells, a point is for decimals. */
    if (dotted.start && !self->dotted.is_disproved &&
        (self->dotted.is_likely || self->separator != ','))
        report(self, dotted.start,
               "note: read .000 as decimals; if it is thousands, remove the points");
}
