/* The command line that solve.c and bisect.c share. */
#ifndef COMMAND_H
#define COMMAND_H

#include "dungeon.h"
#include "reader/grid_text.h"

enum { EXIT_SOLVED = 0, EXIT_NO_ROUTE = 1, EXIT_BAD_INPUT = 2 };

/* Prints the result for a grid, and returns the library's status. Prints nothing unless it is OK.
 */
typedef dungeon_status command_solver(const grid *dungeon, const dungeon_options *options);

/* Reads the options and the grid, runs `solver`, and returns the exit status. */
int command_run(int argc, char **argv, const char *summary, command_solver *solver);

#endif
