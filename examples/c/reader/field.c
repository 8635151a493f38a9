#include "field.h"

#include <string.h>

#include "text.h"

int is_line_end(const char *at) {
    return *at == '\0' || text_line_ending(at);
}

/* The bytes in the gap character at `at`, or 0 if there is none. */
static size_t gap_character(const char *at, int in_brackets) {
    if (*at == ',' || *at == ';' || *at == '\t') return 1;
    return text_space(at) + (in_brackets ? text_line_ending(at) : 0);
}

gap gap_at(const char *at, int in_brackets) {
    gap self = {at, at, ' ', 0, NULL};
    for (size_t length; (length = gap_character(self.end, in_brackets)) != 0; self.end += length) {
        char c = *self.end;
        int is_tab = c == '\t' && !in_brackets,
            has_mark = self.separator == ',' || self.separator == ';';
        /* Next to a comma or a semicolon, a tab is only padding. */
        if (c != ',' && c != ';' && (!is_tab || has_mark)) continue;
        if (!has_mark && c != self.separator) {
            self.separator = c;
            self.count = 0;
        }
        if (++self.count == 2) self.second = self.end;
    }
    return self;
}

static int ends_field(const char *at, int in_brackets) {
    return is_line_end(at) || gap_character(at, 0) || (in_brackets && strchr("[]{}", *at));
}

field field_at(const char *at, int in_brackets) {
    field self = {at, at, at, at};
    if (*at == '"' || *at == '\'') {
        const char *close = at + 1;
        while (!is_line_end(close) && *close != *at) close++;
        if (*close == *at && ends_field(close + 1, in_brackets)) {
            self.end = close + 1;
            self.value_start = at + 1;
            self.value_end = close;
            while (self.value_start < close && *self.value_start == ' ') self.value_start++;
            while (self.value_start < self.value_end && self.value_end[-1] == ' ') self.value_end--;
            return self;
        }
    }
    while (!ends_field(self.end, in_brackets)) self.end++;
    self.value_end = self.end;
    return self;
}
