/* A call on seeded cells, ready to be timed. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "baselines.h"
#include "dungeon.h"

typedef enum {
    PLAIN,
    HUGE_VALUES,
    HEALING,
    COLUMN_MAJOR,
    STRUCT_FIELD,
    WALLS_AND_CAP,
    COSTS,
    BLOCKED, /* so many walls that there is no route */
    WEAK,    /* a start health that lasts a few cells */
    TWO_THREADS,
    BUSY /* two threads, while every processor has other work */
} variant;

typedef struct {
    question question;
    size_t cell_bytes, rows, cols;
    size_t batch; /* the grids in one call; 1 is not a batch */
    variant variant;
} recipe;

typedef struct {
    recipe recipe;
    size_t grids, total, bytes;
    int32_t *packed, *rolling_row; /* for the textbook loop */
    char *cells;
    ptrdiff_t strides[3];
    dungeon_options options;
    job job; /* for the same-job loop */
    size_t outputs_per_grid;
    int64_t *outputs;
    uint8_t *moves;
} workload;

/* Ends the program if memory runs out. */
workload workload_new(recipe recipe);
void workload_free(workload *self);

void run_library(const workload *self);
void run_same_job(const workload *self);
void run_textbook(const workload *self);
void run_bare_read(const workload *self);

/* Ends the program unless every output of the library is that of the same-job loop. */
void check_library(const workload *self);

#endif
