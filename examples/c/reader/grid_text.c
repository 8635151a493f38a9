/* Finds the layout of the text: titles first, then rows as lines or rows in brackets. */
#include "grid_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "grid_builder.h"
#include "number.h"

static const char *next_line(const char *at) {
    while (!is_line_end(at)) at++;
    return at + text_line_ending(at);
}

/* What a line holds, for telling a title from a damaged row. */
typedef struct {
    size_t fields, words;
    size_t values; /* numbers, and words that stand where a number was meant */
    field first_word;
    char separator; /* a comma or a semicolon if the line has one */
    size_t columns; /* as that separator divides it */
    int is_comment;
} survey;

static int stands_for_a_value(field word) {
    static const char *const names[] = {"nan",  "inf",  "-inf", "na", "n/a", "null",
                                        "none", "#n/a", "?",    "-",  "..."};
    size_t length = (size_t)(word.value_end - word.value_start);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)word.value_start[same]) == names[i][same])
            same++;
        if (same == length && names[i][same] == '\0') return 1;
    }
    /* The likes of 12a, $12 and (12), but not c12. */
    const char *at = word.value_start;
    while (at < word.value_end && !isalnum((unsigned char)*at)) at++;
    return number_begins(at, word.value_end);
}

static void count_column(survey *self, gap before) {
    char separator = before.separator == '\t' ? ' ' : before.separator;
    if (self->separator == 0 || (self->separator == ' ' && separator != ' ')) {
        self->separator = separator;
        self->columns = 1;
    }
    self->columns += separator == self->separator;
}

static survey survey_line(const char *line) {
    survey self = {.columns = 1};
    gap before = gap_at(line, 0);
    self.is_comment = before.end[0] == '#' && (before.end[1] == ' ' || before.end[1] == '#');
    for (size_t index = 0; !is_line_end(before.end); index++) {
        field cell = field_at(before.end, 0);
        int64_t value;
        if (index > 0) count_column(&self, before);
        if (cell.value_start < cell.value_end) {
            int is_word = number_parse(cell.value_start, cell.value_end, &value) == NUMBER_NOT_ONE;
            if (is_word && self.words++ == 0) self.first_word = cell;
            self.values += !is_word || stands_for_a_value(cell);
            self.fields++;
        }
        before = gap_at(cell.end, 0);
    }
    return self;
}

/* The line that opens or closes a block of code in Markdown. */
static int is_fence(const char *line) {
    return strncmp(line, "```", 3) == 0 && is_line_end(line + 3);
}

/* Spreadsheets write an empty row as separators alone, or with empty quotes between them. */
static int is_blank(const char *line) {
    if (is_fence(line)) return 1;
    for (const char *at = gap_at(line, 0).end; !is_line_end(at);) {
        field cell = field_at(at, 0);
        if (cell.value_start < cell.value_end) return 0;
        at = gap_at(cell.end, 0).end;
    }
    return 1;
}

static int read_lines(grid_builder *builder, const char *line) {
    size_t indent = gap_at(line, 0).count;
    for (; *line; line = next_line(line)) {
        if (is_blank(line)) continue;
        gap before = gap_at(line, 0);
        /* Leading tabs are an indent only if every row has as many. */
        if (before.count != indent || before.separator == ',' || before.separator == ';')
            return text_report(builder->source, line,
                               "a hole: the first cell of this row or of the first is empty");
        while (!is_line_end(before.end)) {
            field cell = field_at(before.end, 0);
            if (cell.value_start == cell.value_end && is_blank(cell.end)) break;
            if (!builder_add(builder, before, cell)) return 0;
            before = gap_at(cell.end, 0);
        }
        if (!builder_end_row(builder, before.start)) return 0;
    }
    return 1;
}

static int is_opening(const char *at) {
    return *at == '[' || *at == '{';
}

static int is_closing(const char *at) {
    return *at == ']' || *at == '}';
}

/* The bracket that begins a grid on this line, alone or after `name =` or `array(`. Else NULL. */
static const char *find_opening(const char *line) {
    char last = '=';
    for (const char *at = line; !is_line_end(at); at++) {
        if (is_opening(at) && strchr("=(:", last)) {
            const char *inside = gap_at(at + 1, 1).end;
            field first = field_at(inside, 1);
            if (is_opening(inside) || is_closing(inside) ||
                number_begins(first.value_start, first.value_end))
                return at;
        }
        if (*at != ' ' && *at != '\t') last = *at;
    }
    return NULL;
}

/* Reads the row that `*at` opens, and moves past its closing bracket. */
static int read_bracketed_row(grid_builder *builder, const char **at) {
    const char *opening = *at;
    gap before = gap_at(opening + 1, 1);
    if (before.count > 0)
        return text_report(builder->source, opening + 1, "a hole: this cell is empty");
    while (!is_closing(before.end)) {
        if (*before.end == '\0')
            return text_report(builder->source, opening, "this bracket is never closed");
        if (is_opening(before.end))
            return text_report(builder->source, before.end,
                               "a bracket within a row: a grid has two dimensions");
        if (before.separator == ';')
            return text_report(builder->source, before.start,
                               "a semicolon in brackets may end a row: write [[1,2],[3,4]]");
        field cell = field_at(before.end, 1);
        if (!builder_add(builder, before, cell)) return 0;
        before = gap_at(cell.end, 1);
    }
    if (before.count > 1)
        return text_report(builder->source, before.second, "a hole: this cell is empty");
    *at = before.end + 1;
    return builder_end_row(builder, before.end);
}

static int read_brackets(grid_builder *builder, const char *opening) {
    const char *at = gap_at(opening + 1, 1).end;
    int is_nested = is_opening(at);
    if (!is_nested) at = opening;
    while (is_opening(at)) {
        const char *row = at;
        if (!read_bracketed_row(builder, &at)) return 0;
        for (const char *inside = row; !is_nested && inside < at; inside++)
            if (is_line_end(inside))
                return text_report(
                    builder->source, row,
                    "a flat list over several lines may be one row or many: write [[1,2],[3,4]]");
        gap after = gap_at(at, 1);
        if (after.count > 1)
            return text_report(builder->source, after.second, "a hole: this row is missing");
        at = after.end;
    }
    if (is_nested && *at == '\0')
        return text_report(builder->source, opening, "this bracket is never closed");
    if (is_nested && !is_closing(at))
        return builder_refuse(builder, field_at(at, 1), "is outside the brackets of a row");

    /* What NumPy's array([...], shape=(2, 2), dtype=int8) has left. */
    at = gap_at(at + is_nested, 1).end;
    if (strncmp(at, "dtype=", 6) == 0 || strncmp(at, "shape=", 6) == 0)
        at += strcspn(at, "[]{}\r\n");
    at = gap_at(at + (*at == ')'), 1).end;
    if (is_fence(at)) at = gap_at(at + 3, 1).end;
    return *at == '\0' || text_report(builder->source, at, "more text after the end of the grid");
}

/* Whether `count` cells, `step` apart, go up by one from `from`. */
static int counts_up(const int64_t *cells, size_t count, size_t step, int64_t from) {
    for (size_t i = 0; i < count; i++)
        if (cells[i * step] != from + (int64_t)i) return 0;
    return 1;
}

/* Lines before `body` hold words. Refuses any that could be a row of the grid that follows. */
static int check_titles(const grid_builder *builder, const char *body) {
    const grid *found = &builder->result;
    for (const char *line = builder->source->start; line < body; line = next_line(line)) {
        survey title = survey_line(line);
        if (title.fields == 0 || title.is_comment) continue;
        int is_spaced_alike = title.separator == builder->separator;
        int is_mostly_values = title.values > 1 && 2 * title.values > title.fields;
        if (title.values > 0 && is_spaced_alike && title.columns == found->cols)
            return builder_refuse(builder, title.first_word,
                                  "is not a number; if this line is a title, begin it with '# '");
        if (is_mostly_values && (is_spaced_alike || found->rows == 0 || title.separator != ' '))
            return builder_refuse(builder, title.first_word, "is not a number");
        if (found->rows == 0 && title.values > 0 && title.separator != ' ')
            return builder_refuse(builder, title.first_word, "is not a number");
        /* A table's header has no name for the column of row numbers. */
        if (is_spaced_alike && title.columns + 1 == found->cols && gap_at(line, 0).end > line &&
            next_line(line) == body)
            return text_report(builder->source, line,
                               "this header leaves the first column unnamed, as for row labels: "
                               "save the grid without them");
    }
    return 1;
}

static void print_notes(const grid_builder *builder, const char *body) {
    enum { MOST_NOTES = 10 };
    const grid *found = &builder->result;
    size_t skipped = 0;
    for (const char *line = builder->source->start; line < body; line = next_line(line))
        if (!is_blank(line) && ++skipped <= MOST_NOTES)
            text_report(builder->source, line, "note: skipped this line as a title or header");
    if (skipped > MOST_NOTES)
        text_report(builder->source, body, "note: skipped %zu lines in all before this one",
                    skipped);
    if (found->rows > 1 && found->cols > 2 && counts_up(found->cells, found->cols, 1, 0))
        text_report(builder->source, body,
                    "note: read the row 0, 1, 2... as cells; remove it if it numbers the columns");
    if (skipped > 0 && found->rows > 2 && found->cols > 1 &&
        (counts_up(found->cells, found->rows, found->cols, 0) ||
         counts_up(found->cells, found->rows, found->cols, 1)))
        text_report(builder->source, body,
                    "note: read the first column as cells; remove it if it numbers the rows");
}

static int read_text(grid_builder *builder) {
    const char *body = builder->source->start, *opening = NULL;
    for (; *body; body = next_line(body)) {
        survey line = survey_line(body);
        if (line.is_comment) continue;
        if ((opening = find_opening(body)) != NULL || (line.fields > 0 && line.words == 0)) break;
    }
    if (!(opening ? read_brackets(builder, opening) : read_lines(builder, body))) return 0;
    if (!check_titles(builder, body) || !builder_finish(builder)) return 0;
    print_notes(builder, body);
    if (opening && opening != gap_at(body, 0).end)
        text_report(builder->source, body, "note: skipped the text before the first bracket");
    return 1;
}

int grid_text_read(FILE *file, const char *name, size_t most_cells, FILE *messages, grid *out) {
    text source = {.name = name, .messages = messages};
    grid_builder builder = {.source = &source, .most_cells = most_cells};
    int is_read = text_load(&source, file) && read_text(&builder);
    free(source.start);
    if (is_read) *out = builder.result;
    else free(builder.result.cells);
    return is_read;
}
