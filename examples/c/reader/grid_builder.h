/* Collects fields into a rectangle of numbers, refusing whatever could be read in two ways.
 * Each function returns 0 after reporting a fault. */
#ifndef GRID_BUILDER_H
#define GRID_BUILDER_H

#include "field.h"
#include "grid_text.h"
#include "text.h"

typedef struct {
    const text *source;
    size_t most_cells;
    grid result;
    size_t count, capacity;
    field previous;
    char separator; /* as in a gap, with tabs counted as spaces; 0 until one is seen */
    /* Spellings that are harmless unless the file also holds their counterpart. */
    field spaced_group, dotted_group;
    int has_tabs, has_plain_number;
} grid_builder;

/* Adds a cell to the current row. `before` is ignored for the first of a row. */
int builder_add(grid_builder *self, gap before, field cell);
int builder_end_row(grid_builder *self, const char *at);
int builder_finish(const grid_builder *self);

/* Reports `cell`, quoted, followed by `fault`. */
int builder_refuse(const grid_builder *self, field cell, const char *fault);

#endif
