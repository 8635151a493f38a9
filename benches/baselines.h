/* What the library is timed against. A file of their own keeps them from being inlined. */
#ifndef BASELINES_H
#define BASELINES_H

#include <stddef.h>
#include <stdint.h>

/* The usual solution at its fastest: one rolling row of `cols` needs, 32 bits, no checks. */
int32_t textbook(const int32_t *cells, long rows, long cols, int32_t *needs);

/* Reads the bytes and does nothing with them. */
uint64_t bare_read(const void *bytes, size_t length);

#endif
