/* Reads grids of whole numbers as people and programs save them. docs/files.md lists the forms.
 *
 * It reads what a file declares. Where two readings remain, it takes the plainer and prints a note
 * that names the other. It refuses the rest by name. */
#ifndef GRID_FILE_H
#define GRID_FILE_H

#include <stdint.h>
#include <stdio.h>

typedef struct {
    int64_t *cells; /* packed row after row */
    size_t rows, cols;
} grid;

typedef struct {
    grid *grids;
    int64_t *cells;         /* of all the grids, end to end */
    unsigned char *is_wall; /* for each cell, or NULL if the file declares no walls */
    size_t grid_count, cell_count;
} grid_file;

typedef struct {
    const char *name; /* of the file, for messages */
    FILE *messages;
    size_t max_cells;
    int has_header, has_index; /* the first line, or the first column, is not cells */
} read_options;

/* Returns 1 after printing any notes, or 0 after printing the cause, line and column. Either way
 * `out` is to be freed. */
int grid_file_read(FILE *file, read_options options, grid_file *out);
void grid_file_free(grid_file *self);

/* `realloc` that ends the program with exit status 2 where memory runs out. */
void *resize(void *array, size_t count, size_t size);

#endif
