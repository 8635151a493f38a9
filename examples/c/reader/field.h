/* Splits text into fields, and the gaps between them. */
#ifndef FIELD_H
#define FIELD_H

#include <stddef.h>

/* Spaces, tabs, commas and semicolons. */
typedef struct {
    const char *start, *end;
    char separator;     /* ',' or ';' if there is one, else '\t' if there is one, else ' ' */
    size_t count;       /* of that separator, or 0 for spaces */
    const char *second; /* where it comes a second time */
} gap;

typedef struct {
    const char *start, *end;             /* with any quotes */
    const char *value_start, *value_end; /* without them */
} field;

/* The gap at `at`, which may be empty. In brackets, line endings and tabs count as spaces. */
gap gap_at(const char *at, int in_brackets);

/* The field at `at`, which must not be the start of a gap. Brackets end it if `in_brackets`. */
field field_at(const char *at, int in_brackets);

int is_line_end(const char *at);

#endif
