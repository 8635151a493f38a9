/* Collects fields as cells, and watches for thousands separators among them. */
#include <string.h>

#include "reader.h"

#define NO_THOUSANDS "may be one number with a thousands separator: write numbers without them"

const span *find_id(const reader *self, span text) {
    for (size_t i = 0, length = (size_t)(text.end - text.start); i < self->options.id_count; i++) {
        const span *id = self->options.ids + i;
        if ((size_t)(id->end - id->start) == length && memcmp(id->start, text.start, length) == 0)
            return id;
    }
    return NULL;
}

int is_cell(const reader *self, span field) {
    int64_t value;
    return number_parse(field, &value) != NUMBER_NOT_ONE || find_id(self, field);
}

const char *fault_of(span cell) {
    int64_t value;
    number_kind kind = number_parse(cell, &value);
    size_t length = (size_t)(cell.end - cell.start);
    if (kind == NUMBER_FRACTION) return "is a fraction: scale the grid to whole numbers";
    if (kind == NUMBER_OUT_OF_RANGE)
        return "is out of range for 64 bits; if each digit is a cell, put spaces between them";
    if (length == 3 && memcmp(cell.start, "...", 3) == 0)
        return "stands for cells left out: save the whole array, as numpy.savetxt does";
    if (number_begins(cell) &&
        strspn(cell.start, DIGITS "+-.,' \xC2\xA0\xE2\x80\x89\xAF") >= length)
        return "is not a number: use no thousands separators, decimal commas or mixed separators";
    return "is not a number; if it is a cell, give its meaning with --wall or --tile";
}

/* Checks what divides two cells, and whether it could be a thousands separator instead. */
static int check_gap(reader *self, span last, char separator, span cell) {
    char kind = separator == '\t' ? ' ' : separator;
    if (self->separator && self->separator != kind)
        return report(self, last.end, "mixed separators: use one kind, and none within numbers");
    self->separator = kind;
    if (cell.start - last.end != 1 || (*last.end != ',' && *last.end != ' ')) {
        self->grouped.is_likely |= kind == ',';
        return 1;
    }
    if (self->grouped.is_disproved && *cell.start != '0' && separator != '\t') return 1;
    if (!number_begins(last) || !number_begins(cell)) return 1;
    /* One number would have up to three digits before the separator, and three after it. */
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

/* Watches for cells such as 1.000, whose point may be a thousands separator. */
static void watch_point(reader *self, span cell) {
    long length = (long)(cell.end - cell.start) - (*cell.start == '-');
    int has_point = memchr(cell.start, '.', (size_t)(cell.end - cell.start)) != NULL;
    int is_like_thousands =
        length >= 5 && length <= 7 && cell.end[-length] != '0' && !memcmp(cell.end - 4, ".000", 4);
    if (is_like_thousands && !self->dotted.example.start) self->dotted.example = cell;
    /* A number with no decimals makes that likely. One with other decimals rules it out. */
    self->dotted.is_likely |= !has_point;
    self->dotted.is_disproved |= has_point && !is_like_thousands;
}

/* Makes room for one more element in an array of `count`. It doubles at each power of two. */
static void *grown(void *array, size_t count, size_t size) {
    return count & (count - 1) ? array : resize(array, 2 * count + 1, size);
}

int store_cell(reader *self, const char *at, int64_t value, cell_kind kind) {
    grid_file *out = &self->out;
    if (out->cell_count == self->options.max_cells) return refuse_size(self, at);
    out->cells = grown(out->cells, out->cell_count, sizeof value);
    out->kinds = grown(out->kinds, out->cell_count, 1);
    out->cells[out->cell_count] = value;
    out->kinds[out->cell_count++] = (unsigned char)kind;
    return 1;
}

int add_cell(reader *self, span last, char separator, span cell) {
    int64_t value = 0;
    if (cell.start == cell.end)
        return report(self, cell.start - is_quoted(self, cell), "a hole: this cell is empty");
    int is_number = number_parse(cell, &value) == NUMBER_OK;
    const span *word = is_number ? NULL : find_id(self, cell);
    if (!is_number && !word) return refuse(self, cell, fault_of(cell));
    if (last.start && !self->is_map && !check_gap(self, last, separator, cell)) return 0;
    if (word) return store_cell(self, cell.start, word - self->options.ids, CELL_WORD);
    watch_point(self, cell);
    return store_cell(self, cell.start, value, CELL_NUMBER);
}

int add_line(reader *self, line in, size_t first) {
    span last = {NULL, NULL};
    for (size_t i = 0; i < in.count; i++) {
        span cell = take_field(&in);
        if (i < first) continue;
        if (!add_cell(self, last, in.separator, cell)) return 0;
        last = cell;
    }
    return 1;
}

int check_row_length(const reader *self, size_t length, size_t cols, const char *at) {
    return length == cols ||
           report(self, at, "ragged rows: this row has a length of %zu, and the first of %zu",
                  length, cols);
}

int add_grid(reader *self, size_t rows, size_t cols) {
    self->out.grids = grown(self->out.grids, self->out.grid_count, sizeof(grid));
    self->out.grids[self->out.grid_count++] = (grid){NULL, rows, cols};
    return 1;
}
