#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define SAVE_AS_UTF8 "save the grid as UTF-8 text or CSV"

static size_t match_any(const char *at, const char *const *options) {
    for (; *options; options++)
        if (*at == **options && strncmp(at, *options, strlen(*options)) == 0)
            return strlen(*options);
    return 0;
}

size_t text_line_ending(const char *at) {
    static const char *const endings[] = {"\r\r\n",   "\r\n",         "\n",           "\r",
                                          "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9", NULL};
    return match_any(at, endings);
}

size_t text_space(const char *at) {
    /* Plain, no-break, thin, narrow no-break, and the byte-order mark of a file joined to another.
     */
    static const char *const spaces[] = {
        " ", "\xC2\xA0", "\xE2\x80\x89", "\xE2\x80\xAF", "\xEF\xBB\xBF", NULL};
    return match_any(at, spaces);
}

size_t text_character(const char *at) {
    unsigned char lead = (unsigned char)*at;
    size_t length = lead < 0x80   ? 1
                    : lead < 0xC2 ? 0
                    : lead < 0xE0 ? 2
                    : lead < 0xF0 ? 3
                    : lead < 0xF5 ? 4
                                  : 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    return length;
}

int text_report(const text *self, const char *at, const char *format, ...) {
    size_t line = 1, column = 1;
    for (const char *next = self->start; next < at;) {
        size_t ending = text_line_ending(next), character = text_character(next);
        line += ending != 0;
        column = ending ? 1 : column + 1;
        next += ending ? ending : character ? character : 1;
    }
    va_list arguments;
    va_start(arguments, format);
    fprintf(self->messages, "%s: line %zu, column %zu: ", self->name, line, column);
    vfprintf(self->messages, format, arguments);
    fputc('\n', self->messages);
    va_end(arguments);
    return 0;
}

static int fail_to_read(const text *self, int error) {
    fprintf(self->messages, "%s: cannot read: %s\n", self->name, strerror(error));
    return 0;
}

static int read_bytes(text *self, FILE *file) {
    size_t length = 0;
    for (size_t capacity = 4096;; capacity *= 2) {
        /* One byte more than the capacity shows whether the file goes on. */
        char *grown = realloc(self->start, capacity + 2);
        if (!grown) return fail_to_read(self, ENOMEM);
        self->start = grown;
        length += fread(self->start + length, 1, capacity + 1 - length, file);
        self->end = self->start + length;
        *self->end = '\0';
        if (ferror(file)) return fail_to_read(self, errno);
        if (length <= capacity) return 1;
        if (capacity >= TEXT_MOST_BYTES)
            return text_report(self, self->end - 1, "the text is over the limit of %zu bytes",
                               TEXT_MOST_BYTES);
    }
}

/* Only titles can hold surrogate pairs, so each half is left to stand as a character. */
static int convert_from_utf16(text *self, int is_big_endian) {
    size_t length = (size_t)(self->end - self->start);
    char *utf8 = malloc(length / 2 * 3 + 1), *out = utf8;
    if (!utf8) return fail_to_read(self, ENOMEM);
    const unsigned char *bytes = (const unsigned char *)self->start;
    for (size_t i = 2; i + 1 < length; i += 2) {
        unsigned unit = (unsigned)bytes[i + !is_big_endian] << 8 | bytes[i + is_big_endian];
        if (unit >= 0x800) {
            *out++ = (char)(0xE0 | unit >> 12);
            *out++ = (char)(0x80 | (unit >> 6 & 0x3F));
        } else if (unit >= 0x80) {
            *out++ = (char)(0xC0 | unit >> 6);
        }
        *out++ = (char)(unit < 0x80 ? unit : 0x80 | (unit & 0x3F));
    }
    *out = '\0';
    free(self->start);
    self->start = utf8;
    self->end = out;
    return length % 2 == 0 ||
           text_report(self, out, "the UTF-16 encoding ends in half a character");
}

static int begins_with(const text *self, const char *mark, size_t length) {
    return (size_t)(self->end - self->start) >= length && memcmp(self->start, mark, length) == 0;
}

int text_load(text *self, FILE *file) {
    self->start = self->end = NULL;
    if (!read_bytes(self, file)) return 0;
    if (begins_with(self, "\xFF\xFE\0\0", 4) || begins_with(self, "\0\0\xFE\xFF", 4))
        return text_report(self, self->start, "the UTF-32 encoding is not read: " SAVE_AS_UTF8);
    if (begins_with(self, "\xFF\xFE", 2) || begins_with(self, "\xFE\xFF", 2)) {
        if (!convert_from_utf16(self, begins_with(self, "\xFE", 1))) return 0;
    } else if (begins_with(self, "\xEF\xBB\xBF", 3)) {
        self->end -= 3;
        memmove(self->start, self->start + 3, (size_t)(self->end - self->start) + 1);
    }
    /* DOS tools end a file with Ctrl-Z. */
    if (self->end > self->start && self->end[-1] == 0x1A) *--self->end = '\0';
    for (const char *at = self->start; at < self->end; at++)
        if ((unsigned char)*at < ' ' && *at != '\t' && *at != '\n' && *at != '\r')
            return text_report(
                self, at,
                "byte 0x%02X means a binary file or an encoding that is not read: " SAVE_AS_UTF8,
                *at);
    return 1;
}
