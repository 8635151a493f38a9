/* A file as UTF-8 text, and messages that point into it. */
#ifndef TEXT_H
#define TEXT_H

#include <stdio.h>

#define TEXT_MOST_BYTES ((size_t)1 << 30)

typedef struct {
    const char *name; /* for messages */
    FILE *messages;
    char *start, *end; /* `*end` is the only NUL */
} text;

/* Reads all of `file`, as UTF-8 or as UTF-16 with a byte-order mark. Returns 0 after saying why
 * it cannot. Either way the caller frees `start`. */
int text_load(text *self, FILE *file);

/* Prints "NAME: line L, column C: ..." for the character at `at`, and returns 0. */
int text_report(const text *self, const char *at, const char *format, ...);

/* The bytes in the line ending at `at`, or 0 if there is none. */
size_t text_line_ending(const char *at);

/* The bytes in the space at `at`, breaking or not, or 0 if there is none. A tab is not one. */
size_t text_space(const char *at);

/* The bytes in the character at `at`, or 0 if they are not UTF-8. */
size_t text_character(const char *at);

#endif
