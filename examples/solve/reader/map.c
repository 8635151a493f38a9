/* A map of characters, with one for each cell and nothing between them. */
#include <ctype.h>
#include <string.h>

#include "reader.h"

static int has_separator(const reader *self, line row) {
    for (span each; row.start < row.end;)
        if (each = take_field(&row), strchr(" \t,;", *each.start) && !find_id(self, each)) return 1;
    return 0;
}

/* Whether the line is mostly cells, and cannot be one cell of a plain column. */
static int is_surely_row(const reader *self, line row) {
    if (row.count < 2 || has_separator(self, row)) return 0;
    if (strspn(row.start, DIGITS) == row.count)
        return self->options.are_numbers_ids && find_id(self, field_at(row, 0));
    if (is_cell(self, (span){row.start, row.end})) return 0;
    size_t cells = 0;
    while (row.start < row.end) cells += (size_t)is_cell(self, take_field(&row));
    return 2 * cells >= row.count;
}

int find_map(reader *self, line *first_row) {
    int has_words = 0;
    for (size_t i = 0; i < self->options.id_count; i++) {
        if (character_end(self->options.ids[i].start) != self->options.ids[i].end) return 0;
        has_words |= !number_begins(self->options.ids[i]);
    }
    self->is_map = has_words || self->options.are_numbers_ids;
    line row = first_title(self), last = row;
    int has_row = 0;
    for (line each = row; self->is_map && each.count > 0; each = line_after(self, each))
        last = each, has_row |= is_surely_row(self, each);
    if (!has_row || has_separator(self, last)) return self->is_map = 0;
    /* A line of the map's width is a row whatever it holds, unless it begins as a word does. */
    for (; !is_surely_row(self, row); row = line_after(self, row)) {
        const unsigned char *text = (const unsigned char *)row.start;
        if (row.count == last.count &&
            !(isalpha(text[0]) && islower(text[1]) && text[0] != text[1]))
            break;
    }
    return *first_row = row, 1;
}
