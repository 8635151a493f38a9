/* A call on seeded cells, ready to be timed. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "dungeon.h"

typedef enum { ANSWER, ROUTE, TABLE, BEST_EXIT, BATCH } call;
typedef enum {
    PLAIN,
    BALANCED,
    HUGE_VALUES,
    COLUMN_MAJOR,
    STRUCT_FIELD,
    WALLS_AND_CAP,
    COSTS,
    TWO_THREADS
} variant;

typedef struct {
    call call;
    size_t cell_bytes, rows, cols, count;
    variant variant;
} recipe;

typedef struct {
    recipe recipe;
    size_t total, bytes;
    int32_t *packed, *rolling_row; /* for the textbook loop */
    void *cells;
    ptrdiff_t strides[3];
    dungeon_options options;
    int64_t start_health, *out;
    uint8_t *moves;
} workload;

/* Ends the program if memory runs out. */
workload workload_new(recipe recipe);
void workload_free(workload *self);

void run_library(const workload *self);
void run_textbook(const workload *self);
void run_bare_read(const workload *self);

/* Runs the library, and ends the program unless it agrees with a plain 64-bit loop. */
void check_library(const workload *self);

#endif
