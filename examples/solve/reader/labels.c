/* A header that marks the first column as row labels, as R and pandas write one. */
#include <ctype.h>
#include <string.h>

#include "reader.h"

/* Whether `field` is number `index` of a count from 0 or 1. The first one sets `*start`. */
static int continues_count(span field, size_t index, int64_t *start) {
    int64_t value;
    if (number_parse(field, &value) != NUMBER_OK) return 0;
    if (index == 0) *start = value == 1;
    return value == *start + (int64_t)index;
}

/* How many rows there are if the first column numbers them all, or else 0. */
static size_t numbered_rows(const reader *self, line body) {
    int64_t start = 0;
    size_t rows = 0;
    for (line row = body; row.count > 0; row = line_after(self, row))
        if (!continues_count(field_at(row, 0), rows++, &start)) return 0;
    return rows;
}

int has_named_rows(const reader *self, line body) {
    for (line row = body; row.count > 0; row = line_after(self, row)) {
        span label = field_at(row, 0);
        int alone_is_quoted = is_quoted(self, label) && !is_quoted(self, field_at(row, 1));
        if (row.count != body.count || !is_row(self, row, 1) || label.start == label.end ||
            is_no_data_word(label) || (find_id(self, label) && !number_begins(label)) ||
            (is_cell(self, label) && !alone_is_quoted))
            return 0;
    }
    return 1;
}

labels labels_under(const reader *self, line header) {
    size_t columns = self->options.has_index ? self->options.label_columns : 1;
    line body = line_after(self, header), names = header;
    span corner = field_at(header, 0), label = field_at(body, 0);
    if (columns == 0 || label.start == label.end || !is_row(self, body, columns)) return NO_LABELS;
    if (header.count > 1 && header.separator != body.separator) return NO_LABELS;
    size_t first = corner.start == corner.end ? columns : 0;
    int names_count = 1, are_names_short = 1; /* as in 0 1 2; as in a b or V1 V2 */
    int64_t start = 0;
    for (size_t i = 0; i < header.count; i++) {
        span name = take_field(&names);
        long length = (long)(name.end - name.start);
        if (i < first) continue;
        if (!self->options.has_header && (length == 0 || is_no_data_word(name))) return NO_LABELS;
        names_count &= continues_count(name, i - first, &start);
        are_names_short &= length == 1 || (length > 0 && isdigit((unsigned char)name.end[-1]));
    }
    int has_words = !is_row(self, header, first), has_corner = first > 0;

    if (has_corner) {
        /* A first row that ends in empty cells is still a row, and will be refused as such. */
        if (header.count < body.count || (header.count > body.count && !body.ends_in_separator))
            return NO_LABELS;
        /* Numbers after the corner could be a row with a hole, and one word an indented title. */
        if (self->options.has_header || (has_words && header.count > 2) || names_count ||
            has_named_rows(self, body))
            return DECLARED_LABELS;
        return numbered_rows(self, body) > 1 ? INFERRED_LABELS : NO_LABELS;
    }
    /* One name too few. A title can have that many words, so the first column must bear it out. */
    if (header.count + columns != body.count) return NO_LABELS;
    if (!has_words && (header.count < 2 || !names_count || line_after(self, body).count == 0))
        return NO_LABELS;
    if (has_named_rows(self, body))
        return is_quoted(self, label) ? DECLARED_LABELS : INFERRED_LABELS;
    /* A lone word such as Level1 is a title, unless it is indented or quoted as a column's name. */
    int is_set_off = corner.start > self->text && strchr(" \"", corner.start[-1]);
    if (header.count == 1 && (!are_names_short || (corner.end - corner.start > 2 && !is_set_off)))
        return NO_LABELS;
    return numbered_rows(self, body) > (are_names_short ? 1u : 2u) ? INFERRED_LABELS : NO_LABELS;
}
