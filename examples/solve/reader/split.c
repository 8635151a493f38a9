/* Splits the text into lines and fields, leaving out comments and blank lines. */
#include <ctype.h>
#include <string.h>

#include "reader.h"

/* Not where it may stand for a cell: in 1,#,3 or 1#3, or in a spreadsheet's #N/A or #DIV/0!. */
int begins_comment(const char *line_start, const char *at) {
    if (*at != '#') return 0;
    size_t name = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    if (strncmp(at, "#N/A", 4) == 0 || (name > 2 && at[name + 1] && strchr("!?", at[name + 1])))
        return 0;
    if (at == line_start || at[-1] == ' ')
        return at[1] != ',' && at[1] != ';' && at[1] != '\t' && at[1] != '"';
    return at[1] == ' ' || isalpha((unsigned char)at[1]);
}

const char *skip_quoted(const char *at, span *inside) {
    if (*at != '"' && *at != '\'') return NULL;
    const char *close = at + 1;
    for (; *close && *close != '\n' && (*close != *at || close[1] == *at); close++)
        close += *close == *at;
    if (*close != *at || !strchr(" \t\n,;]}", close[1])) return NULL;
    *inside = (span){at + 1, close};
    while (inside->start < inside->end && *inside->start == ' ') inside->start++;
    while (inside->start < inside->end && inside->end[-1] == ' ') inside->end--;
    return close + 1;
}

/* The first of `wanted` from `at` on that is not in quotes, or the end of the line. */
static const char *find_unquoted(const char *line_start, const char *at, const char *wanted) {
    char stops[8] = "\n\"'";
    span quoted;
    for (strcat(stops, wanted); *(at += strcspn(at, stops)) == '"' || *at == '\'';) {
        const char *after =
            at == line_start || strchr(" \t,;", at[-1]) ? skip_quoted(at, &quoted) : NULL;
        at = after ? after : at + 1;
    }
    return at;
}

/* Finds where the line's fields end, and its separator: the first of ; , and tab that it has. */
static line survey(const char *start, const char **end) {
    /* A spreadsheet puts a comment in quotes if it holds the separator. */
    const char *at = start + strspn(start, " \t"), *first = at + (*at == '"');
    if (!begins_comment(first, first))
        while (*(at = find_unquoted(start, at, "#")) == '#' && !begins_comment(start, at)) at++;
    line found = {0};
    for (*end = at; *end > start && strchr(" \t,;", (*end)[-1]); --*end)
        found.ends_in_separator |= (*end)[-1] != ' ';
    const char *separator = ";\0,\0\t\0 ";
    while (*separator != ' ' && find_unquoted(start, start, separator) >= *end) separator += 2;
    found.separator = *separator;
    return found;
}

static const char *split_field(const char *at, const char *end, char separator, span *field) {
    const char *after = *at == '"' || *at == '\'' ? skip_quoted(at, field) : NULL;
    if (after && after <= end &&
        (after == end || *after == separator || *after == ' ' || *after == '\t'))
        return after;
    /* Spaces divide numbers that tabs also divide, but not the words of a name. */
    char also = separator == '\t' && !isalpha((unsigned char)*at) ? ' ' : separator;
    for (field->start = at; at < end && *at != separator && *at != also;) at++;
    for (field->end = at;
         field->end > field->start && (field->end[-1] == ' ' || field->end[-1] == '\t');)
        field->end--;
    return at;
}

static const char *skip_padding(const char *at, const char *end, char separator) {
    while (at < end && (*at == ' ' || (*at == '\t' && separator != '\t'))) at++;
    return at;
}

int split_lines(reader *self, const char *text_end) {
    char follows_blank = 0;
    for (const char *start = self->text, *end; start < text_end;
         start = end + strcspn(end, "\n") + 1) {
        line found = survey(start, &end);
        found.first_field = (uint32_t)self->field_count, found.follows_blank = follows_blank;
        int is_fence = end - start == 3 && strncmp(start, "```", 3) == 0;
        for (const char *at = skip_padding(start, end, found.separator); at < end && !is_fence;) {
            span field;
            at = skip_padding(split_field(at, end, found.separator, &field), end, found.separator);
            if (at < end && *at == found.separator) at = skip_padding(at + 1, end, found.separator);
            /* Row labels can double the fields of a grid. */
            if (self->field_count > 2 * self->options.max_cells + 4096)
                return report(self, field.start, "the grid is over the limit of %zu cells",
                              self->options.max_cells);
            self->fields = grown(self->fields, self->field_count, sizeof *self->fields);
            self->fields[self->field_count][0] = (uint32_t)(field.start - self->text);
            self->fields[self->field_count++][1] = (uint32_t)(field.end - self->text);
            if (field.start < field.end)
                found.count = (uint32_t)self->field_count - found.first_field;
        }
        self->field_count = found.first_field + found.count;
        follows_blank =
            found.count == 0 && (follows_blank || !memchr(start, '#', strcspn(start, "\n")));
        if (found.count == 0) continue;
        self->lines = grown(self->lines, self->line_count, sizeof found);
        self->lines[self->line_count++] = found;
    }
    return 1;
}

int is_numeric(const reader *self, const line *in, size_t first) {
    int64_t value;
    for (size_t i = first; i < in->count; i++) {
        span field = field_at(self, in, i);
        if (field.start < field.end && number_parse(field, &value) == NUMBER_NOT_ONE) return 0;
    }
    return first < in->count;
}
