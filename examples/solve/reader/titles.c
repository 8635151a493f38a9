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

/* Numbers, and the likes of 12a, $12 and (12), but not c12. */
static int stands_for_a_value(span word) {
    if (is_no_data_word(word)) return 1;
    while (word.start < word.end && !isalnum((unsigned char)*word.start)) word.start++;
    return number_begins(word);
}

static int check_title(const reader *self, const line *title, size_t cols) {
    size_t values = 0;
    span word = field_at(self, title, 0);
    for (size_t i = title->count; i--;) {
        int64_t value;
        span field = field_at(self, title, i);
        values += (size_t)stands_for_a_value(field);
        if (field.start < field.end && number_parse(field, &value) == NUMBER_NOT_ONE) word = field;
    }
    char separator = title->count == 1 ? 0 : title->separator == '\t' ? ' ' : title->separator;
    int is_spaced_alike = separator == self->separator,
        is_mostly_values = values > 1 && 2 * values > title->count;
    int may_be_row = is_mostly_values ? is_spaced_alike || cols == 0 || separator != ' '
                                      : values > 0 && cols == 0 && separator != ' ';
    may_be_row |= values > 0 && is_spaced_alike && title->count == cols;
    /* It offers no way to skip the line, which would give a wrong answer if it is a row. */
    return !may_be_row || is_numeric(self, title, 0) || refuse(self, word, fault_of(word));
}

int check_titles(const reader *self, const line *body, size_t cols) {
    for (const line *title = self->lines + self->options.has_header; title < body; title++)
        if (!check_title(self, title, cols)) return 0;
    return 1;
}

void note_titles(const reader *self, const line *body) {
    enum { MAX_NOTES = 10 };
    size_t skipped = 0;
    for (const line *title = self->lines + self->options.has_header; title < body; title++) {
        span first = field_at(self, title, 0);
        if (++skipped <= MAX_NOTES)
            report(self, first.start - is_quoted(self, first),
                   "note: skipped this line as a title or header");
        else if (title + 1 == body)
            report(self, first.start, "note: skipped %zu lines in all, up to this one", skipped);
    }
}
