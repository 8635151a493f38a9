/* Splits the text into lines and fields, leaving out comments and blank lines. */
#include <ctype.h>
#include <string.h>

#include "reader.h"

/* A # begins no comment where it is an id, or may stand for a cell: in 1,#,3 or 1#3, or in a
 * spreadsheet's #N/A or #DIV/0!. */
int begins_comment(const reader *self, const char *line_start, const char *at) {
    if (*at != '#' || find_id(self, (span){at, at + 1 + strcspn(at + 1, "# \t\n,;]}\"")})) return 0;
    size_t name = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    if (strncmp(at, "#N/A", 4) == 0 || (name > 2 && at[name + 1] && strchr("!?", at[name + 1])))
        return 0;
    if (at == line_start || at[-1] == ' ')
        return at[1] != ',' && at[1] != ';' && at[1] != '\t' && at[1] != '"';
    return at[1] == ' ' || isalpha((unsigned char)at[1]);
}

const char *character_end(const char *at) {
    while (*at && (*++at & 0xC0) == 0x80) continue;
    return at;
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

int is_quoted(const reader *self, span field) {
    return field.start > self->text && (*field.end == '"' || *field.end == '\'') &&
           field.start[-1] == *field.end;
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

const char *find_comment(const reader *self, const char *line_start) {
    /* A spreadsheet puts a comment in quotes if it holds the separator. */
    const char *at = line_start + strspn(line_start, " \t"), *first = at + (*at == '"');
    /* In a map, only a # with a space and a word after it is a comment. */
    int has_word = strncmp(at, "# ", 2) == 0 && isalpha((unsigned char)at[2]);
    if (self->is_map && has_word && !find_id(self, (span){at + 1, at + 2})) return at;
    if (self->is_map) return at + strcspn(at, "\n");
    if (begins_comment(self, first, first)) return at;
    while (*(at = find_unquoted(line_start, at, "#")) == '#' &&
           !begins_comment(self, line_start, at))
        at++;
    return at;
}

static const char *skip_padding(const char *at, const line *in) {
    while (at < in->end && (*at == ' ' || (*at == '\t' && in->separator != '\t'))) at++;
    return at;
}

span take_field(line *rest) {
    const char *at = rest->start, separator = rest->separator;
    span field = {at, character_end(at)};
    if (separator == '\0') return rest->start = field.end, field;
    const char *after = skip_quoted(at, &field);
    if (!after || after > rest->end ||
        (after < rest->end && *after != separator && *after != ' ' && *after != '\t')) {
        /* In a line with tabs, a space also ends a number, but not a name such as New York. */
        char also = separator == '\t' && !isalpha((unsigned char)*at) ? ' ' : separator;
        for (after = at; after < rest->end && *after != separator && *after != also;) after++;
        field = (span){at, after};
        while (field.end > at && (field.end[-1] == ' ' || field.end[-1] == '\t')) field.end--;
    }
    at = skip_padding(after, rest);
    rest->start = at < rest->end && *at == separator ? skip_padding(at + 1, rest) : at;
    return field;
}

span field_at(line in, size_t index) {
    while (index-- > 0) take_field(&in);
    return take_field(&in);
}

/* A line's separator is the first of semicolon, comma, tab and space that it has. */
line split_line(const reader *self, const char *start) {
    line found = {.end = find_comment(self, start)};
    for (; found.end > start && strchr(" \t,;", found.end[-1]); found.end--) {
        if (self->is_map && find_id(self, (span){found.end - 1, found.end})) break;
        found.ends_in_separator |= found.end[-1] != ' ';
    }
    const char *separator = ";\0,\0\t\0 ";
    while (*separator != ' ' && find_unquoted(start, start, separator) >= found.end) separator += 2;
    found.separator = *separator;
    int keeps_spaces = self->is_map && find_id(self, (span){start, start + 1});
    if (self->is_map) found.separator = '\0';
    found.start = keeps_spaces ? start : skip_padding(start, &found);
    if (found.end - start == 3 && strncmp(start, "```", 3) == 0) return found;
    line rest = found;
    for (size_t count = 1; rest.start < rest.end; count++) {
        span field = take_field(&rest);
        if (field.start < field.end) found.count = count;
    }
    return found;
}

line line_at(const reader *self, const char *start) {
    char follows_blank = 0;
    for (size_t length; *start; start += length + (start[length] != '\0')) {
        line found = split_line(self, start);
        if (found.count > 0) return found.follows_blank = follows_blank, found;
        length = strcspn(start, "\n");
        follows_blank |= !memchr(start, '#', length);
    }
    return (line){.start = start, .end = start, .separator = ' '};
}

line line_after(const reader *self, line last) {
    const char *end = last.end + strcspn(last.end, "\n");
    return line_at(self, end + (*end != '\0'));
}

int is_row(const reader *self, line in, size_t first) {
    for (size_t i = 0; i < in.count; i++) {
        span field = take_field(&in);
        if (i >= first && field.start < field.end && !is_cell(self, field)) return 0;
    }
    return first < in.count;
}
