/* Asks the library any question about a grid, and holds the reply against a plain table. */
#ifndef QUESTIONS_H
#define QUESTIONS_H

#include "dungeon.h"

typedef struct {
    void *cells;
    size_t rows, cols;
    uint32_t type;
    ptrdiff_t strides[2];
    dungeon_options options;
} view;

/* The six arguments with which most functions begin. */
#define GRID(v) (v)->cells, (v)->rows, (v)->cols, (v)->type, (v)->strides, &(v)->options

typedef enum {
    MIN_HEALTH,
    ROUTE,
    NEED_TABLE,
    BEST_EXIT,
    BEST_EXIT_ROUTE,
    HEALTH_TABLE,
    VIA_TABLE,
    EXPLAIN,
    MARGIN_TABLE,
    LEAST_CAP,
    MEND,
    REPLAY,
    ROUTE_NEED,
    BATCH,
    TILE,
    QUESTIONS
} question;

/* The right replies for a grid, and room for the library's. */
typedef struct {
    const view *grid;
    int64_t *needs, *healths, *scratch;
    uint8_t *route, *moves;
} examiner;

size_t type_size(uint32_t type);
/* A packed grid of seeded cells of up to `scale`. The caller frees `cells`. */
view random_grid(size_t rows, size_t cols, uint32_t type, int64_t scale);
/* Writes seeded cells of up to `scale`, and walls if the options have them. Some route stays open.
 */
void fill_randomly(const view *grid, int64_t scale);

examiner examiner_new(const view *grid);
void examiner_free(examiner *self);
/* Checks the outputs, or after an error that the single ones are untouched. Does not allocate. */
dungeon_status ask(const examiner *self, question which);
void ask_everything(const view *grid);

#endif
