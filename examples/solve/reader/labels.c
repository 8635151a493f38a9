/* A header that declares the first column to be row labels, as R and pandas write one. */
#include <ctype.h>

#include "reader.h"

/* Whether `count` fields go up by one from 0 or 1: along a line, or down the first column. */
static int is_numbering(const reader *self, const line *from, size_t first, size_t count,
                        int goes_down) {
    int64_t start = 0, value;
    for (size_t i = 0; i < count; i++) {
        span field = goes_down ? field_at(self, from + i, 0) : field_at(self, from, first + i);
        if (number_parse(field, &value) != NUMBER_OK) return 0;
        if (i == 0) start = value == 1;
        if (value != start + (int64_t)i) return 0;
    }
    return 1;
}

int has_named_rows(const reader *self, const line *body) {
    for (const line *row = body; row < self->lines + self->line_count; row++) {
        int64_t value;
        span label = field_at(self, row, 0);
        if (!is_numeric(self, row, 1) || label.start == label.end || is_no_data_word(label))
            return 0;
        int alone_is_quoted = is_quoted(self, label) && !is_quoted(self, field_at(self, row, 1));
        if (!alone_is_quoted && number_parse(label, &value) != NUMBER_NOT_ONE) return 0;
    }
    return 1;
}

/* Numbers after an empty corner could be a row with a hole, and one name an indented title. */
static labels under_empty_corner(const reader *self, const line *header) {
    int has_words = !is_numeric(self, header, 1);
    if (self->options.has_header || (has_words && header->count > 2)) return LABELS;
    if (is_numbering(self, header, 1, header->count - 1, 0) || has_named_rows(self, header + 1))
        return LABELS;
    size_t rows = (size_t)(self->lines + self->line_count - header - 1);
    if (rows < 2 || !is_numbering(self, header + 1, 0, rows, 1)) return NO_LABELS;
    return has_words ? LABELS : LIKELY_LABELS;
}

labels labels_declared_by(const reader *self, const line *header) {
    size_t rows = (size_t)(self->lines + self->line_count - header - 1);
    const line *body = header + 1;
    if (rows == 0 || body->count < 2) return NO_LABELS;
    span corner = field_at(self, header, 0), label = field_at(self, body, 0);
    if (label.start == label.end || !is_numeric(self, body, 1)) return NO_LABELS;
    if (header->count > 1 && header->separator != body->separator) return NO_LABELS;
    int are_names_short = 1, has_no_data = 0;
    for (size_t i = 0; i < header->count; i++) {
        span name = field_at(self, header, i);
        are_names_short &= name.end - name.start == 1 ||
                           (name.start < name.end && isdigit((unsigned char)name.end[-1]));
        has_no_data |= is_no_data_word(name) || (i > 0 && name.start == name.end);
    }
    if (has_no_data && !self->options.has_header) return NO_LABELS;
    /* A first row that ends in empty cells is still a row, and will be refused as such. */
    int is_as_wide =
        header->count == body->count || (header->count > body->count && body->ends_in_separator);
    if (corner.start == corner.end)
        return is_as_wide ? under_empty_corner(self, header) : NO_LABELS;

    /* One name too few. A title can have that many words, so the first column must bear it out. */
    if (header->count + 1 != body->count) return NO_LABELS;
    if (is_numeric(self, header, 0) &&
        (header->count < 2 || rows < 2 || !is_numbering(self, header, 0, header->count, 0)))
        return NO_LABELS;
    if (has_named_rows(self, body)) return LABELS;
    if (rows < 2 || !is_numbering(self, body, 0, rows, 1)) return NO_LABELS;
    return are_names_short ? LABELS : rows > 2 && header->count > 1 ? LIKELY_LABELS : NO_LABELS;
}
