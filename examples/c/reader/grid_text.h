/* Reads a grid of whole numbers as people save or paste them. docs/examples.md lists the forms. */
#ifndef GRID_TEXT_H
#define GRID_TEXT_H

#include <stdint.h>
#include <stdio.h>

typedef struct {
    int64_t *cells; /* packed row after row; the caller frees it */
    size_t rows, cols;
} grid;

/* Returns 1 with the grid, or 0 with nothing to free after printing the cause, line and column to
 * `messages`. Notes on skipped lines go there too. */
int grid_text_read(FILE *file, const char *name, size_t most_cells, FILE *messages, grid *out);

#endif
