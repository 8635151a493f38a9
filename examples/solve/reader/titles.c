/* Lines of words above a grid, which are skipped unless they could be damaged rows. */
#define _POSIX_C_SOURCE 200809L
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "reader.h"

int is_no_data_word(span word) {
    static const char *const words[] = {"nan",  "-nan", "inf",  "-inf", "na", "n/a",
                                        "null", "none", "wall", "?",    "-",  "..."};
    size_t length = (size_t)(word.end - word.start);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strlen(words[i]) == length && strncasecmp(word.start, words[i], length) == 0) return 1;
    return length > 1 && *word.start == '#';
}

/* Whether the word is a cell or looks like a damaged one: 12a, $12 or (12), but not c12. */
static int stands_for_a_value(const reader *self, span word) {
    if (is_no_data_word(word) || find_id(self, word)) return 1;
    while (word.start < word.end && !isalnum((unsigned char)*word.start)) word.start++;
    return number_begins(word);
}

static int check_title(const reader *self, line title, size_t cols) {
    size_t values = 0;
    span word = {NULL, NULL}; /* the first field that is not a cell */
    for (size_t i = 0; i < title.count; i++) {
        span field = take_field(&title);
        values += (size_t)stands_for_a_value(self, field);
        if (!word.start && field.start < field.end && !is_cell(self, field)) word = field;
    }
    /* A title may be a damaged row if most of it is values, or it has a row's shape and a value. */
    char separator = title.count == 1 ? 0 : title.separator == '\t' ? ' ' : title.separator;
    int is_spaced_alike = separator == self->separator,
        is_mostly_values = values > 1 && 2 * values > title.count;
    int may_be_row = is_mostly_values ? is_spaced_alike || cols == 0 || separator != ' '
                                      : values > 0 && cols == 0 && separator != ' ';
    may_be_row |= values > 0 && is_spaced_alike && title.count == cols;
    /* The message offers no way to skip the line: if it is a row, that gives a wrong answer. */
    return !may_be_row || !word.start || refuse(self, word, fault_of(word));
}

line first_title(const reader *self) {
    line first = line_at(self, self->text);
    return self->options.has_header ? line_after(self, first) : first;
}

int skip_titles(const reader *self, const char *body, size_t cols) {
    enum { MAX_NOTES = 10 };
    size_t skipped = 0;
    for (line title = first_title(self); title.start < body; title = line_after(self, title))
        if (!self->is_map && !check_title(self, title, cols)) return 0;
    for (line title = first_title(self); cols && title.start < body;
         title = line_after(self, title))
        if (++skipped <= MAX_NOTES)
            report(self, title.start, "note: skipped this line as a title or header");
    if (skipped > MAX_NOTES) report(self, body, "note: skipped %zu lines above this one", skipped);
    return 1;
}
