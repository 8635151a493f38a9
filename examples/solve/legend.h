/* What the numbers in a file stand for: walls, and the values of tile ids. */
#ifndef LEGEND_H
#define LEGEND_H

#include "dungeon.h"
#include "reader/grid_file.h"

typedef struct {
    int64_t id, value;
    int is_wall;
} tile;

typedef struct {
    tile *tiles; /* in order of id; the owner frees them */
    size_t count;
    int has_tiles; /* if not, a number that is not listed stands for itself */
} legend;

/* Returns 0 if the id already has another meaning. */
int legend_add(legend *self, tile added);

/* Replaces ids by their values, and every kind of wall by one value, which it sets in `options`.
 * Returns 0 after naming an id that has no meaning. */
int legend_apply(const legend *self, const char *name, grid_file *file, dungeon_options *options);

#endif
