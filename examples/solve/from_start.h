/* What becomes of him from a given start health. */
#ifndef FROM_START_H
#define FROM_START_H

#include "command.h"

/* Says whether he makes it, and draws the live cells and chokepoints. */
void print_from_start(const grid *dungeon, const dungeon_options *options, int64_t start,
                      const int64_t *healths, const int64_t *via);

#endif
