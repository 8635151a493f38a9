/* Whole numbers as people and programs spell them, read exactly. */
#ifndef NUMBER_H
#define NUMBER_H

#include <stdint.h>

typedef enum { NUMBER_OK, NUMBER_FRACTION, NUMBER_OUT_OF_RANGE, NUMBER_NOT_ONE } number_kind;

/* Reads all of the UTF-8 from `start` to `end`: 3, +3, -3 with any minus sign, 3.0, 3. or 3e+00.
 * Writes `*value` only for NUMBER_OK. */
number_kind number_parse(const char *start, const char *end, int64_t *value);

/* Whether the text begins as a number does, whatever follows. */
int number_begins(const char *start, const char *end);

#endif
