/* A file as plain text, and messages that point into it. */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "reader.h"

#define MAX_BYTES ((size_t)1 << 30)
#define UNREAD_ENCODING "an encoding that is not read: save the grid as UTF-8 text or CSV"

void *resize(void *array, size_t count, size_t size) {
    if (count <= SIZE_MAX / size && (array = realloc(array, count * size)) != NULL) return array;
    fputs("out of memory\n", stderr);
    exit(2);
}

int report(const reader *self, const char *at, const char *format, ...) {
    size_t row = 1, column = 1;
    for (const char *next = self->text; next < at; next++) {
        row += *next == '\n';
        column = *next == '\n' ? 1 : column + ((*next & 0xC0) != 0x80);
    }
    va_list arguments;
    va_start(arguments, format);
    fprintf(self->options.messages, "%s: line %zu, column %zu: ", self->options.name, row, column);
    vfprintf(self->options.messages, format, arguments);
    fputc('\n', self->options.messages);
    va_end(arguments);
    return 0;
}

int refuse(const reader *self, span field, const char *fault) {
    enum { MAX_SHOWN = 40 };
    const char *shown = field.start;
    for (const char *at = field.start; at < field.end;) {
        unsigned char lead = (unsigned char)*at;
        int length = lead < 0x80 ? 1 : lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        for (int i = 1; i < length; i++) length *= (at[i] & 0xC0) == 0x80;
        if (length == 0) return report(self, at, "byte 0x%02X is in " UNREAD_ENCODING, lead);
        if ((at += length) - field.start <= MAX_SHOWN) shown = at;
    }
    return report(self, field.start - is_quoted(self, field), "'%.*s%s' %s",
                  (int)(shown - field.start), field.start, shown < field.end ? "..." : "", fault);
}

int refuse_size(const reader *self, const char *at) {
    return report(self, at, "the grid is over the limit of %zu cells", self->options.max_cells);
}

static int cannot_read(const reader *self, const char *why) {
    fprintf(self->options.messages, "%s: cannot read: %s\n", self->options.name, why);
    return 0;
}

static int read_bytes(reader *self, FILE *file, size_t *length) {
    struct stat about;
    int has_size = fstat(fileno(file), &about) == 0 && S_ISREG(about.st_mode);
    int is_too_long = has_size && about.st_size > (off_t)MAX_BYTES;
    for (size_t room = has_size ? (size_t)about.st_size + 1 : 4096; !is_too_long; room *= 2) {
        if (room > MAX_BYTES) room = MAX_BYTES + 1;
        self->text = resize(self->text, room + 1, 1);
        *length += fread(self->text + *length, 1, room - *length, file);
        self->text[*length] = '\0';
        if (*length < room) return !ferror(file) || cannot_read(self, strerror(errno));
        is_too_long = *length > MAX_BYTES;
    }
    return cannot_read(self, "the text is over the limit of 1 GiB");
}

static int convert_from_utf16(reader *self, size_t *length) {
    size_t room = *length / 2 * 3;
    char *utf16 = self->text, *in = utf16, *out = self->text = resize(NULL, room + 1, 1);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    int is_whole = converter != (iconv_t)-1 && iconv(converter, &in, length, &out, &room) == 0;
    if (converter != (iconv_t)-1) iconv_close(converter);
    free(utf16);
    *out = '\0';
    *length = (size_t)(out - self->text);
    return is_whole || report(self, out, "the UTF-16 encoding has half a character here");
}

/* Spells line endings, spaces and minus signs one way each, so that nothing else need know them. */
static int simplify(reader *self, const char *at, const char *end) {
    /* Six ways to end a line, four spaces and two dashes, and then what each of them becomes. */
    static const char *const spellings[] = {
        "\r\r\n",   "\r\n",         "\r",           "\xC2\x85",     "\xE2\x80\xA8", "\xE2\x80\xA9",
        "\xC2\xA0", "\xE2\x80\x89", "\xE2\x80\xAF", "\xEF\xBB\xBF", "\xE2\x88\x92", "\xE2\x80\x93",
        ""};
    static const char plain[] = "\n\n\n\n\n\n    --";
    char *out = self->text;
    while (at < end) {
        while ((signed char)*at >= ' ' || *at == '\n' || *at == '\t') *out++ = *at++;
        /* DOS tools end a file with Ctrl-Z. */
        if (at == end || (*at == 0x1A && at + 1 == end)) break;
        size_t known = 0, length;
        while (strncmp(at, spellings[known], length = strlen(spellings[known])) != 0) known++;
        if (length == 0 && (unsigned char)*at < ' ')
            return report(self, out, "byte 0x%02X means a binary file or " UNREAD_ENCODING, *at);
        /* A typographic space within 1 234 is a thousands separator. It is kept, to be refused. */
        int groups_digits = plain[known] == ' ' && out > self->text && strchr(DIGITS, out[-1]) &&
                            strspn(at + length, DIGITS) == 3;
        if (length == 0 || groups_digits) *out++ = *at++;
        else *out++ = plain[known], at += length;
    }
    *out = '\0';
    return 1;
}

/* A quick refusal of far too many lines. A judge's input can have two lines for each cell. */
static int check_line_count(const reader *self) {
    size_t left = 2 * self->options.max_cells + 4096;
    for (const char *at = self->text; *at; at++)
        if (at[1] == '\n' && *at != '\n' && left-- == 0) return refuse_size(self, at);
    return 1;
}

int load_text(reader *self, FILE *file) {
    size_t length = 0;
    if (!read_bytes(self, file, &length)) return 0;
    if (length >= 4 &&
        (!memcmp(self->text, "\xFF\xFE\0\0", 4) || !memcmp(self->text, "\0\0\xFE\xFF", 4)))
        return report(self, self->text, "the UTF-32 encoding is " UNREAD_ENCODING);
    int is_utf16 = !strncmp(self->text, "\xFF\xFE", 2) || !strncmp(self->text, "\xFE\xFF", 2);
    if (is_utf16 && !convert_from_utf16(self, &length)) return 0;
    const char *start = self->text + (strncmp(self->text, "\xEF\xBB\xBF", 3) ? 0 : 3);
    return simplify(self, start, self->text + length) && check_line_count(self);
}
