/* Rows in brackets, as JSON, Python, NumPy and C write them. Line breaks mean nothing here. */
#include <ctype.h>
#include <string.h>

#include "reader.h"

/* What lies between two fields: spaces, line breaks, comments, commas and semicolons. */
typedef struct {
    const char *end, *mark, *second_mark; /* a mark is a comma or a semicolon */
} gap;

static gap gap_at(const reader *self, const char *at) {
    for (gap found = {NULL, NULL, NULL};; at++) {
        if (begins_comment(self, at, at)) at += strcspn(at, "\n");
        if (*at == '\0' || !strchr(" \t\n,;", *at)) return found.end = at, found;
        if ((*at == ',' || *at == ';') && !found.second_mark)
            *(found.mark ? &found.second_mark : &found.mark) = at;
    }
}

static const char *skip_field(const char *at, span *field) {
    const char *after = skip_quoted(at, field);
    if (!after) *field = (span){at, after = at + strcspn(at, " \t\n,;[]{}")};
    return after;
}

static int is_opening(const char *at) {
    return *at == '[' || *at == '{';
}

static int is_closing(const char *at) {
    return *at == ']' || *at == '}';
}

/* The bracket that begins a grid: first on its line or after `name =` or `array(`, and not a stray
 * one below rows of text. */
const char *find_brackets(const reader *self) {
    char last = '=';
    for (const char *at = strpbrk(self->text, "[{") ? self->text : ""; *at; at++) {
        span first;
        if ((at == self->text || at[-1] == '\n') && is_row(self, split_line(self, at), 0)) break;
        if (begins_comment(self, last == '=' ? at : self->text, at)) at += strcspn(at, "\n") - 1;
        if (is_opening(at) && strchr("=(:", last) && !find_id(self, (span){at, at + 1})) {
            const char *inside = gap_at(self, at + 1).end;
            skip_field(inside, &first);
            if (is_opening(inside) || is_closing(inside) || number_begins(first) ||
                find_id(self, first))
                return at;
            at = inside - 1;
        }
        if (*at != ' ' && *at != '\t') last = *at == '\n' ? '=' : *at;
    }
    return NULL;
}

/* Reads the row that `*at` opens, and moves past its closing bracket. */
static int read_row(reader *self, const char **at, size_t *cols) {
    size_t cells_before = self->out.cell_count;
    span last = {NULL, NULL}, cell;
    gap before = gap_at(self, *at + 1);
    for (before.second_mark = before.mark; !before.second_mark && !is_closing(before.end);
         last = cell) {
        if (*before.end == '\0') return report(self, *at, "this bracket is never closed");
        if (is_opening(before.end))
            return report(self, before.end, "a bracket within a row: a grid has two dimensions");
        if (before.mark && *before.mark == ';')
            return report(self, before.mark, "a semicolon may end a row: write [[1,2],[3,4]]");
        const char *after = skip_field(before.end, &cell);
        if (!add_cell(self, last, before.mark ? ',' : ' ', cell)) return 0;
        before = gap_at(self, after);
    }
    if (before.second_mark) return report(self, before.second_mark, "a hole: this cell is empty");
    if (cells_before == 0) *cols = self->out.cell_count;
    if (*cols == 0) return report(self, before.end, "no grid: the first row is empty");
    *at = before.end + 1;
    return check_row_length(self, self->out.cell_count - cells_before, *cols, before.end);
}

int read_bracketed_grid(reader *self, const char **at) {
    const char *opening = *at;
    int is_nested = is_opening(gap_at(self, opening + 1).end);
    size_t rows = 0, cols = 0;
    for (*at = is_nested ? gap_at(self, opening + 1).end : opening; is_opening(*at); rows++) {
        const char *row = *at;
        if (!read_row(self, at, &cols)) return 0;
        if (!is_nested && memchr(row, '\n', (size_t)(*at - row)))
            return report(self, row, "these lines may be one row or many: write [[1,2],[3,4]]");
        gap after = gap_at(self, *at);
        if (after.second_mark)
            return report(self, after.second_mark, "a hole: this row is missing");
        *at = after.end;
    }
    span stray;
    skip_field(*at, &stray);
    if (is_nested && **at == '\0') return report(self, opening, "this bracket is never closed");
    if (is_nested && !is_closing(*at))
        return refuse(self, stray, "is outside the brackets of a row");
    *at += is_nested;
    return add_grid(self, rows, cols);
}

int read_brackets(reader *self, const char *opening) {
    const char *at = opening, *line_start = opening;
    while (line_start > self->text && line_start[-1] != '\n') line_start--;
    if (!read_bracketed_grid(self, &at)) return 0;
    /* Skip the rest of what NumPy prints, as in array([...], shape=(2, 2), dtype=int8). */
    at = gap_at(self, at).end;
    if (strncmp(at, "dtype=", 6) == 0 || strncmp(at, "shape=", 6) == 0) at += strcspn(at, "[]{}\n");
    at = gap_at(self, at + (*at == ')')).end;
    at = gap_at(self, at + strspn(at, "`*")).end;
    /* Words may follow, as in an example's "Output: 7", but nothing that could be more cells. */
    if (*at != '\0' && (!isalpha((unsigned char)*at) || strstr(at, "[[") || strstr(at, "\n[")))
        return report(self, at, "more text after the end of the grid: keep only the one to solve");
    if (!skip_titles(self, line_start, self->out.grids->cols)) return 0;
    if (gap_at(self, line_start).end != opening)
        report(self, line_start, "note: skipped the text before the first bracket");
    if (*at != '\0') report(self, at, "note: skipped the text after the grid");
    return 1;
}
