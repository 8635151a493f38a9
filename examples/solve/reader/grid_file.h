/* Reads grids of whole numbers as people and programs save them. docs/files.md lists the forms.
 *
 * It reads what a file declares. Where two readings remain, it takes the plainer and prints a note
 * that names the other. It refuses the rest by name. */
#ifndef GRID_FILE_H
#define GRID_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "number.h"

typedef struct {
    int64_t *cells; /* packed row after row */
    size_t rows, cols;
} grid;

/* A CELL_WORD holds the index of its word among the ids. A CELL_NO_DATA is a wall by the file's
 * own declaration. */
typedef enum { CELL_NUMBER, CELL_WORD, CELL_NO_DATA } cell_kind;

typedef struct {
    grid *grids;
    int64_t *cells;       /* of all the grids, end to end */
    unsigned char *kinds; /* the cell_kind of each cell */
    size_t grid_count, cell_count;
    int is_esri;
} grid_file;

typedef struct {
    const char *name; /* of the file, for messages */
    FILE *messages;
    size_t max_cells;
    int has_header;       /* the first line is not cells */
    int has_index;        /* the user has said how many columns are labels, */
    size_t label_columns; /* and this is how many */
    const span *ids;      /* the numbers and words that the user has given a meaning */
    size_t id_count;
    int are_numbers_ids; /* every number needs such a meaning */
} read_options;

/* Returns 1 after printing any notes, or 0 after printing the cause, line and column. Either way
 * `out` is to be freed. */
int grid_file_read(FILE *file, read_options options, grid_file *out);
void grid_file_free(grid_file *self);

/* `realloc` that ends the program with exit status 2 where memory runs out. */
void *resize(void *array, size_t count, size_t size);

#endif
