/* Whole numbers as people and programs spell them, read exactly. */
#ifndef NUMBER_H
#define NUMBER_H

#include <stdint.h>

#define DIGITS "0123456789"

/* A part of a text. The whole text ends in a NUL, but the part need not. */
typedef struct {
    const char *start, *end;
} span;

typedef enum { NUMBER_OK, NUMBER_FRACTION, NUMBER_OUT_OF_RANGE, NUMBER_NOT_ONE } number_kind;

/* Reads all of `text`: 3, +3, -3, 3.0, 3. or 3e+00. Writes `*value` only for NUMBER_OK. */
number_kind number_parse(span text, int64_t *value);

/* Whether the text begins as a number does, whatever follows. */
int number_begins(span text);

#endif
