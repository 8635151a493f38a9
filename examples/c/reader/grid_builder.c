#include "grid_builder.h"

#include <stdlib.h>
#include <string.h>

#include "number.h"

#define MAY_BE_THOUSANDS "may be one number with a thousands separator: write numbers without them"

int builder_refuse(const grid_builder *self, field cell, const char *fault) {
    enum { MOST_SHOWN = 40 };
    const char *shown_end = cell.value_start;
    for (const char *at = cell.value_start; at < cell.value_end;) {
        if (!text_character(at))
            return text_report(
                self->source, at,
                "byte 0x%02X is in an encoding that is not read: save the grid as UTF-8",
                (unsigned char)*at);
        at += text_character(at);
        if (at - cell.value_start <= MOST_SHOWN) shown_end = at;
    }
    return text_report(self->source, cell.start, "'%.*s%s' %s", (int)(shown_end - cell.value_start),
                       cell.value_start, shown_end < cell.value_end ? "..." : "", fault);
}

static int refuse_non_number(const grid_builder *self, field cell) {
    size_t length = (size_t)(cell.value_end - cell.value_start);
    if (length == 0) return text_report(self->source, cell.start, "a hole: this cell is empty");
    if (length == 3 && memcmp(cell.value_start, "...", 3) == 0)
        return builder_refuse(
            self, cell, "stands for cells left out: save the whole array, as numpy.savetxt does");
    if (number_begins(cell.value_start, cell.value_end) && memchr(cell.value_start, ',', length))
        return builder_refuse(
            self, cell, "is not a number: write it with no thousands separator or decimal comma");
    return builder_refuse(self, cell, "is not a number");
}

static const char *separator_name(char separator) {
    return separator == ',' ? "commas" : separator == ';' ? "semicolons" : "spaces or tabs";
}

static size_t cells_in_row(const grid_builder *self) {
    return self->count - self->result.rows * self->result.cols;
}

static int check_gap(grid_builder *self, gap before, field cell) {
    if (before.count > 1)
        return text_report(self->source, before.second, "a hole: this cell is empty");
    char separator = before.separator == '\t' ? ' ' : before.separator;
    if (self->separator && self->separator != separator)
        return text_report(self->source, before.start,
                           "mixed separators, %s after %s: use one kind, with no decimal commas or "
                           "thousands separators",
                           separator_name(separator), separator_name(self->separator));
    self->separator = separator;
    self->has_tabs |= before.separator == '\t';

    /* Three digits, hard by a short number. */
    const field last = self->previous, both = {last.start, cell.end, last.start, cell.end};
    size_t last_digits = (size_t)(last.end - last.start) - (*last.start == '-');
    if (cell.end - cell.start != 3 || strspn(cell.start, "0123456789") != 3 || last_digits > 3 ||
        before.start + text_character(before.start) != before.end ||
        strchr(";\t\r\n", *before.start))
        return 1;
    int is_padded_alone = *cell.start == '0' && last.end - last.start < 3;
    int is_typographic_space = before.end - before.start > 1;
    if (is_padded_alone || is_typographic_space)
        return builder_refuse(self, both, MAY_BE_THOUSANDS);
    if (separator == ' ' && !self->spaced_group.start) self->spaced_group = both;
    return 1;
}

static void note_spelling(grid_builder *self, field cell) {
    size_t length = (size_t)(cell.value_end - cell.value_start);
    const char *point = memchr(cell.value_start, '.', length);
    if (!point)
        self->has_plain_number |=
            !memchr(cell.value_start, 'e', length) && !memchr(cell.value_start, 'E', length);
    else if (cell.value_end - point == 4 && strncmp(point, ".000", 4) == 0 &&
             !self->dotted_group.start)
        self->dotted_group = cell;
}

static int append(grid_builder *self, field cell, int64_t value) {
    if (self->count == self->most_cells)
        return text_report(self->source, cell.start, "the grid is over the limit of %zu cells",
                           self->most_cells);
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 64;
        int64_t *grown = realloc(self->result.cells, self->capacity * sizeof *grown);
        if (!grown) return text_report(self->source, cell.start, "out of memory");
        self->result.cells = grown;
    }
    self->result.cells[self->count++] = value;
    self->previous = cell;
    return 1;
}

int builder_add(grid_builder *self, gap before, field cell) {
    int64_t value = 0;
    switch (number_parse(cell.value_start, cell.value_end, &value)) {
    case NUMBER_FRACTION:
        return builder_refuse(self, cell, "is a fraction: scale the grid to whole numbers");
    case NUMBER_OUT_OF_RANGE:
        return builder_refuse(self, cell, "is out of range for a 64-bit integer");
    case NUMBER_NOT_ONE: return refuse_non_number(self, cell);
    case NUMBER_OK: break;
    }
    if (cells_in_row(self) > 0 && !check_gap(self, before, cell)) return 0;
    if (self->result.rows > 0 && cells_in_row(self) == self->result.cols)
        return text_report(self->source, cell.start,
                           "ragged rows: this row has more cells than the %zu of the first",
                           self->result.cols);
    note_spelling(self, cell);
    return append(self, cell, value);
}

int builder_end_row(grid_builder *self, const char *at) {
    size_t cells = cells_in_row(self);
    if (self->result.rows > 0 && cells != self->result.cols)
        return text_report(self->source, at,
                           "ragged rows: this row has %zu of the %zu cells that the first has",
                           cells, self->result.cols);
    if (cells == 0) return text_report(self->source, at, "no grid: the first row is empty");
    self->result.cols = cells;
    self->result.rows++;
    return 1;
}

int builder_finish(const grid_builder *self) {
    if (self->result.rows == 0)
        return text_report(self->source, self->source->end, "no grid: found no row of numbers");
    if (self->has_tabs && self->spaced_group.start)
        return builder_refuse(self, self->spaced_group, MAY_BE_THOUSANDS);
    if (self->has_plain_number && self->dotted_group.start)
        text_report(self->source, self->dotted_group.start,
                    "note: read .000 as decimals, not as thousands");
    return 1;
}
