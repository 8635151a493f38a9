/* The plain form: a row to a line, perhaps under titles or a header, perhaps with row labels. */
#include <string.h>

#include "reader.h"

/* Leading tabs are an indent, if every row has as many. */
static size_t indent_of(line row) {
    size_t indent = 0;
    for (; row.separator == '\t' && *row.start == '\t'; take_field(&row)) indent++;
    return indent;
}

static int add_rows(reader *self, line body, size_t labels) {
    size_t first = labels ? labels : indent_of(body), cols = body.count - first, rows = 0;
    for (line row = body; row.count > 0; row = line_after(self, row), rows++) {
        if (!labels && indent_of(row) != first)
            return report(self, row.start, "a hole: this row or the first begins with no cell");
        const char *at = row.count > body.count ? field_at(row, body.count).start : row.end;
        size_t length = row.count > first ? row.count - first : 0;
        if (!add_line(self, row, first) || !check_row_length(self, length, cols, at)) return 0;
        if (rows > 0 && row.follows_blank && !self->after_blank) self->after_blank = row.start;
    }
    return add_grid(self, rows, cols);
}

int read_map(reader *self, line first_row) {
    if (self->options.label_columns) return report(self, first_row.start, "a map has no --index");
    return add_rows(self, first_row, 0) && skip_titles(self, first_row.start, first_row.count);
}

/* Rows that end in a separator, under a header that is wider than they are, have lost a column. */
static int check_named_columns(const reader *self, line header, line body) {
    return header.count <= body.count || !body.ends_in_separator || header.separator == ' ' ||
           (body.count > 1 && header.separator != body.separator) ||
           refuse(self, field_at(header, body.count),
                  "names a column that is empty: fill in its cells, or remove it");
}

/* `labelled` is the first of the last lines that would be rows, but for their first field. */
static int refuse_for_want_of_rows(const reader *self, line labelled, const char *end) {
    const char *bar = strchr(self->text, '|'), *mark = strpbrk(self->text, ".#@*~");
    while (mark && mark > self->text && mark[-1] != '\n') mark--;
    if (bar && strstr(bar, "--"))
        return report(self, bar, "this is a Markdown table: write its cells as CSV");
    if (mark && !strpbrk(mark, DIGITS " ,;"))
        return report(self, mark, "this is a map of characters: give each a --tile or a --wall");
    if (labelled.separator != ' ' && line_after(self, labelled).count > 0 &&
        has_named_rows(self, labelled))
        return refuse(
            self, field_at(labelled, 0),
            "is not a number; for row labels, pass --index; for a cell, --wall or --tile");
    return skip_titles(self, end, 0) &&
           report(self, end, "no grid: found no row of numbers, or of --tile or --wall ids");
}

int read_rows(reader *self) {
    size_t label_columns = self->options.label_columns;
    line above = {0}, body = line_at(self, self->text), labelled = body;
    labels found = NO_LABELS;
    for (; body.count > 0; above = body, body = line_after(self, body)) {
        int is_header = above.count == 0 && self->options.has_header;
        if (!is_header && !label_columns && is_judged(self, body)) return read_judged(self, body);
        if ((found = labels_under(self, body)) != NO_LABELS) break;
        if (!is_header && is_row(self, body, label_columns)) break;
        if (above.count != body.count || !is_row(self, above, 1)) labelled = body;
    }
    if (body.count == 0) return refuse_for_want_of_rows(self, labelled, body.start);
    const char *titles_end = body.start;
    if (found != NO_LABELS) above = body, body = line_after(self, body);
    if (found != NO_LABELS && !self->options.has_index) label_columns = 1;
    if (!add_rows(self, body, label_columns) || !check_named_columns(self, above, body) ||
        !skip_titles(self, titles_end, self->out.grids->cols + label_columns))
        return 0;
    if (found == INFERRED_LABELS && !self->options.has_index)
        report(self, titles_end,
               "note: read this line as a header, and the first column as row labels; --index=0 "
               "reads that column as cells");
    int has_header = found != NO_LABELS || self->options.has_header || above.count == body.count;
    note_other_readings(self, above, body, has_header, label_columns);
    return 1;
}
