/* Says why a grid has no route, and where he gets to. */
#ifndef NO_ROUTE_H
#define NO_ROUTE_H

#include "command.h"

void print_why_no_route(const grid *dungeon, const dungeon_options *options);

#endif
