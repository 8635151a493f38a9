/* The plain form: a row to a line, perhaps under titles or a header, perhaps with row labels. */
#include <string.h>

#include "reader.h"

/* Leading tabs are an indent, if every row has as many. */
static size_t indent_of(const reader *self, const line *row) {
    size_t indent = 0;
    while (row->separator == '\t' &&
           field_at(self, row, indent).start == field_at(self, row, indent).end)
        indent++;
    return indent;
}

static int add_rows(reader *self, const line *body, int has_labels) {
    const line *end = self->lines + self->line_count;
    size_t indent = has_labels ? 0 : indent_of(self, body), first = indent + (size_t)has_labels,
           cols = body->count - first;
    for (const line *row = body; row < end; row++) {
        if (!has_labels && indent_of(self, row) != indent)
            return report(self, field_at(self, row, 0).start,
                          "a hole: the first cell of this row or of the first is empty");
        const char *at = row->count > body->count ? field_at(self, row, body->count).start
                                                  : field_at(self, row, row->count - 1).end;
        if (!add_line(self, row, first) || !check_row_length(self, row->count - first, cols, at))
            return 0;
    }
    add_grid(self, (size_t)(end - body), cols);
    return 1;
}

static int check_named_columns(const reader *self, const line *header, const line *body) {
    if (header->count <= body->count || (body->count > 1 && header->separator != body->separator) ||
        header->separator == ' ')
        return 1;
    /* Phrases with commas between them are a title, unless the rows leave room for more. */
    span all = {field_at(self, header, 0).start, field_at(self, header, header->count - 1).end};
    if (!body->ends_in_separator && memchr(all.start, ' ', (size_t)(all.end - all.start))) return 1;
    return refuse(self, field_at(self, header, body->count),
                  "names a column that is empty: fill in its cells, or remove it");
}

/* At least two lines of one length, with no digits. Lines of walls will have passed as comments. */
static const char *find_character_map(const char *text) {
    for (size_t last = 0, length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        int is_map_row =
            length > 1 && strcspn(text, DIGITS "\n") == length && strcspn(text, ".#@*~\n") < length;
        if (is_map_row && length == last) return text - length - 1;
        last = is_map_row ? length : 0;
    }
    return NULL;
}

static int refuse_for_want_of_rows(const reader *self) {
    const line *end = self->lines + self->line_count, *named = end;
    const char *map = find_character_map(self->text);
    if (map)
        return report(self, map,
                      "this is a map of characters: write a number for each, and give their "
                      "meanings with --tile");
    while (named > self->lines && named[-1].count == end[-1].count &&
           is_numeric(self, named - 1, 1))
        named--;
    if (end - named > 1 && end[-1].separator != ' ' && has_named_rows(self, named))
        return refuse(self, field_at(self, named, 0),
                      "is not a number; if the first column is row labels, pass --index");
    return check_titles(self, end, 0) &&
           report(self, self->text + strlen(self->text), "no grid: found no row of numbers");
}

int read_rows(reader *self) {
    const line *body = self->lines, *end = self->lines + self->line_count;
    labels declared = NO_LABELS;
    for (; body < end; body++) {
        int is_header = body == self->lines && self->options.has_header;
        if (!is_header && !self->options.has_index && is_judged(self, body))
            return read_judged(self, body);
        if ((declared = labels_declared_by(self, body)) != NO_LABELS) break;
        if (!is_header && is_numeric(self, body, (size_t)self->options.has_index)) break;
    }
    if (body == end) return refuse_for_want_of_rows(self);
    const line *titles_end = body;
    int has_labels = declared != NO_LABELS || self->options.has_index;
    body += declared != NO_LABELS;
    if (!add_rows(self, body, has_labels) ||
        !check_titles(self, titles_end, self->out.grids->cols + (size_t)has_labels))
        return 0;
    if (body > self->lines && !check_named_columns(self, body - 1, body)) return 0;

    note_titles(self, titles_end);
    if (declared == LIKELY_LABELS && !self->options.has_index)
        report(self, field_at(self, titles_end, 0).start,
               "note: read this line as a header, and the first column as row labels; --header "
               "--index confirms that");
    int has_header = declared != NO_LABELS || self->options.has_header ||
                     (body > self->lines && body[-1].count == body->count);
    note_other_readings(self, body, has_header, has_labels);
    return 1;
}
