/* The command line that run.sh and ../c/bisect.c share. */
#ifndef COMMAND_H
#define COMMAND_H

#include "dungeon.h"
#include "reader/grid_file.h"

/* The six arguments with which most of the library's functions begin. */
#define GRID(dungeon, options) \
    (dungeon)->cells, (dungeon)->rows, (dungeon)->cols, DUNGEON_TYPE_I64, NULL, options

enum { PRINT_NEEDS = 1, PRINT_JSON = 2, PRINT_VIA = 4, PRINT_FROM_START = 8 };

typedef struct {
    unsigned outputs;     /* PRINT_ flags */
    int64_t start_health; /* with PRINT_FROM_START */
} wishes;

typedef struct {
    const char *summary;
    unsigned outputs; /* the PRINT_ flags that `solve` can honour */
    /* Prints the result for a grid, or that it has no route, and returns the library's status. */
    dungeon_status (*solve)(const grid *dungeon, const dungeon_options *options, wishes wanted);
} command;

/* Reads the options and the grids, solves each, and returns the exit status. */
int command_run(int argc, char **argv, command self);

#endif
