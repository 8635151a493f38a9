/* Draws a grid with its route, a table, or a character for each cell. */
#ifndef DRAW_H
#define DRAW_H

#include "dungeon.h"
#include "reader/grid_file.h"

/* Prints the cells if they fit a screen, else a map to scale. The cell reached after `marked`
 * moves stands out; a number past the end of the route marks none. */
void draw_route(const grid *dungeon, const dungeon_options *options, const uint8_t *moves,
                size_t marked);

/* Prints a number for each cell, with # for a wall and - for any other that is unreachable. */
void draw_table(const grid *dungeon, const dungeon_options *options, const int64_t *entries);

/* Prints a character for each cell if they fit a screen. Otherwise each character printed stands
 * for several cells, and is the one of theirs that comes first in `ranking`. */
void draw_marks(const grid *dungeon, const char *marks, const char *ranking);

int is_wall(int64_t cell, const dungeon_options *options);

#endif
