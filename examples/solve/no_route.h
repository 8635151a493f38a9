/* Says why a grid has no route, and where he gets to. */
#ifndef NO_ROUTE_H
#define NO_ROUTE_H

#include "command.h"

void print_why_no_route(const grid *dungeon, const dungeon_options *options);

/* Prints the topmost cell on the furthest diagonal that has any health. */
void print_furthest(const grid *dungeon, const int64_t *healths);

/* Prints the least cap under which he would make it from `start`, or from any health if that is 0.
 * Prints nothing if no cap would do. He must fail under the present one. */
void print_least_cap(const grid *dungeon, dungeon_options options, int64_t start);

#endif
