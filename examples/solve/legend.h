/* What the numbers and words in a file stand for: walls, and the values of tile ids. */
#ifndef LEGEND_H
#define LEGEND_H

#include "dungeon.h"
#include "reader/grid_file.h"

typedef struct {
    span id;
    int is_word;    /* if not, the id is a whole number, */
    int64_t number; /* and this is its value */
    int is_wall;
    int64_t value;
} tile;

typedef struct {
    tile *tiles; /* the numbers in order, and then the words */
    span *ids;   /* of the tiles, in the same order */
    size_t count;
    int are_numbers_ids; /* if not, a number that is not listed stands for itself */
} legend;

/* Returns 0 if the id already has another meaning. */
int legend_add(legend *self, tile added);
void legend_free(legend *self);

/* Replaces ids by their values, and every kind of wall by one value, which it sets in `options`.
 * Returns 0 after naming an id that has no meaning. */
int legend_apply(const legend *self, const char *name, grid_file *file, dungeon_options *options);

#endif
