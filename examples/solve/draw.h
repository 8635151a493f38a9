/* Draws a grid with its route, or with its needs. */
#ifndef DRAW_H
#define DRAW_H

#include "dungeon.h"
#include "reader/grid_file.h"

/* Prints the cells if they fit a screen, else a map to scale. The cell reached after `marked`
 * moves stands out; a number past the end of the route marks none. */
void draw_route(const grid *dungeon, const dungeon_options *options, const uint8_t *moves,
                size_t marked);

void draw_needs(const grid *dungeon, const dungeon_options *options, const int64_t *needs);

#endif
