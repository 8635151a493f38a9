/* Every argument error of every function: the right status, and nothing written. */
#include <string.h>

#include "../check.h"
#include "../questions.h"
#include "suites.h"

/* The arguments of all the functions at once, so that one fault can be tried on each. */
typedef struct {
    const void *cells;
    size_t rows, cols;
    uint32_t type;
    const ptrdiff_t *strides;
    const dungeon_options *options;
    int64_t start, *single, *array;
    const uint8_t *moves;
    uint8_t *out_bytes;
    size_t move_count, shortfall, count, *survived;
    const int64_t *below, *right;
} call;

static struct {
    int64_t single[2], array[16];
    size_t survived[2];
    uint8_t moves[8];
} outputs;

static const int32_t cells[12] = {0};
static const int64_t edge[4] = {1, 1, 1, 1};

static call valid(void) {
    call self = {cells,
                 2,
                 3,
                 DUNGEON_TYPE_I32,
                 NULL,
                 NULL,
                 5,
                 outputs.single,
                 outputs.array,
                 (const uint8_t *)"RDR",
                 outputs.moves,
                 3,
                 0,
                 2,
                 outputs.survived,
                 edge,
                 edge};
    return self;
}

enum { SIMPLE = QUESTIONS };
#define ON(function) (1u << (function))
#define ON_TABLES (ON(NEED_TABLE) | ON(HEALTH_TABLE) | ON(VIA_TABLE) | ON(MARGIN_TABLE))
#define ON_ROUTES (ON(ROUTE) | ON(BEST_EXIT_ROUTE))
#define ON_GIVEN_ROUTE (ON(REPLAY) | ON(ROUTE_NEED))
#define ON_EXTENDED (ON(QUESTIONS) - 1)
#define ON_ALL (ON_EXTENDED | ON(SIMPLE))

static dungeon_status make(const call *c, int function) {
#define ARGUMENTS c->cells, c->rows, c->cols, c->type, c->strides, c->options
    size_t path = c->rows + c->cols - 1 - c->shortfall;
    switch (function) {
    case SIMPLE: return dungeon_min_health(c->cells, c->rows, c->cols, c->single);
    case MIN_HEALTH: return dungeon_min_health_ex(ARGUMENTS, c->single);
    case ROUTE: return dungeon_route(ARGUMENTS, c->out_bytes, path - 1, c->single);
    case NEED_TABLE:
        return dungeon_need_table(ARGUMENTS, c->array, c->rows * c->cols - c->shortfall);
    case BEST_EXIT: return dungeon_best_exit(ARGUMENTS, c->start, c->single);
    case BEST_EXIT_ROUTE:
        return dungeon_best_exit_route(ARGUMENTS, c->start, c->out_bytes, path - 1, c->single);
    case HEALTH_TABLE:
        return dungeon_health_table(ARGUMENTS, c->start, c->array,
                                    c->rows * c->cols - c->shortfall);
    case VIA_TABLE: return dungeon_via_table(ARGUMENTS, c->array, c->rows * c->cols - c->shortfall);
    case EXPLAIN:
        return dungeon_explain(ARGUMENTS, c->start, c->out_bytes, c->rows * c->cols - c->shortfall);
    case MARGIN_TABLE:
        return dungeon_margin_table(ARGUMENTS, c->start, c->array,
                                    c->rows * c->cols - c->shortfall);
    case LEAST_CAP: return dungeon_least_cap(ARGUMENTS, c->start, c->single);
    case MEND:
        return dungeon_mend(ARGUMENTS, c->start, c->out_bytes, path - 1, c->survived, c->single);
    case REPLAY:
        return dungeon_replay(ARGUMENTS, c->start, c->moves, c->move_count, c->array, path,
                              c->survived);
    case ROUTE_NEED: return dungeon_route_need(ARGUMENTS, c->moves, c->move_count, c->single);
    case BATCH: return dungeon_min_health_batch(ARGUMENTS, c->count, c->array);
    default: return dungeon_tile(ARGUMENTS, c->below, c->right, c->array, outputs.array + 8);
    }
}

static void expect(const call *c, unsigned functions, dungeon_status expected, int line) {
    for (int function = 0; function <= SIMPLE; function++) {
        if (!(functions & ON(function))) continue;
        memset(&outputs, 0x5A, sizeof outputs);
        dungeon_status status = make(c, function);
        if (status != expected) fprintf(stderr, "in function %d:\n", function);
        check_equal(status, expected, "the status", __FILE__, line);
        for (size_t i = 0; expected < 0 && i < sizeof outputs; i++)
            check_equal(((unsigned char *)&outputs)[i], 0x5A, "an output's byte", __FILE__, line);
    }
}

/* Makes the changes to a valid call `c`, and tries it on `functions`. */
#define EXPECT(status, functions, ...)           \
    do {                                         \
        call c = valid();                        \
        __VA_ARGS__;                             \
        expect(&c, functions, status, __LINE__); \
    } while (0)

static void *misaligned(const void *pointer) {
    return (void *)((uintptr_t)pointer + 2);
}

static void pointers(void) {
    static const ptrdiff_t strides[4] = {0};
    static const dungeon_options options[2] = {DUNGEON_OPTIONS_INIT, DUNGEON_OPTIONS_INIT};
    const unsigned with_single = ON(SIMPLE) | ON(MIN_HEALTH) | ON_ROUTES | ON(BEST_EXIT) |
                                 ON(LEAST_CAP) | ON(MEND) | ON(ROUTE_NEED);
    const unsigned with_array = ON_TABLES | ON(REPLAY) | ON(BATCH);
    EXPECT(DUNGEON_OK, ON_ALL, c.strides = strides, c.options = options);
    EXPECT(DUNGEON_ERR_NULL_POINTER, ON_ALL, c.cells = NULL);
    EXPECT(DUNGEON_ERR_NULL_POINTER, with_single, c.single = NULL);
    EXPECT(DUNGEON_ERR_NULL_POINTER, with_array, c.array = NULL);
    EXPECT(DUNGEON_ERR_NULL_POINTER, ON_ROUTES | ON(MEND) | ON(EXPLAIN), c.out_bytes = NULL);
    EXPECT(DUNGEON_ERR_NULL_POINTER, ON_GIVEN_ROUTE, c.moves = NULL);
    EXPECT(DUNGEON_ERR_NULL_POINTER, ON(REPLAY) | ON(MEND), c.survived = NULL);
    EXPECT(DUNGEON_ERR_MISALIGNED, ON_EXTENDED, c.strides = misaligned(strides));
    EXPECT(DUNGEON_ERR_MISALIGNED, ON_EXTENDED, c.options = misaligned(options));
    EXPECT(DUNGEON_ERR_MISALIGNED, with_single, c.single = misaligned(c.single));
    EXPECT(DUNGEON_ERR_MISALIGNED, with_array | ON(TILE), c.array = misaligned(c.array));
    EXPECT(DUNGEON_ERR_MISALIGNED, ON(REPLAY) | ON(MEND), c.survived = misaligned(c.survived));
    EXPECT(DUNGEON_ERR_MISALIGNED, ON(TILE), c.below = misaligned(edge));
    EXPECT(DUNGEON_ERR_MISALIGNED, ON(TILE), c.right = misaligned(edge));
}

static void shapes(void) {
    const size_t most = PTRDIFF_MAX;
    static const ptrdiff_t broadcast[3] = {0}, lowest[3] = {PTRDIFF_MIN, PTRDIFF_MIN, 4};
    static const ptrdiff_t spanning[3] = {PTRDIFF_MAX - 3, 0, 0};
    EXPECT(DUNGEON_ERR_EMPTY_GRID, ON_ALL, c.rows = 0);
    EXPECT(DUNGEON_ERR_EMPTY_GRID, ON_ALL, c.cols = 0);
    EXPECT(DUNGEON_ERR_EMPTY_GRID, ON_ALL, c.rows = c.cols = c.count = 0, c.cells = NULL);
    EXPECT(DUNGEON_ERR_EMPTY_GRID, ON(BATCH), c.rows = c.count = 0);
    EXPECT(DUNGEON_ERR_EMPTY_GRID, ON(BATCH), c.cols = c.count = 0);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON_ALL, c.rows = c.cols = SIZE_MAX);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON_ALL, c.rows = 1, c.cols = most / 4 + 1);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON_EXTENDED, c.strides = broadcast, c.cols = most / 2 + 1);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON_EXTENDED, c.strides = lowest);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON_EXTENDED, c.strides = spanning);
    /* One byte less is allowed. The first cell is a wall, so no other is read. */
    static const ptrdiff_t widest[2] = {PTRDIFF_MAX - 4, 0};
    static const dungeon_options walled = {32, DUNGEON_FLAG_WALLS, 0, 0, 0, 0};
    EXPECT(DUNGEON_NO_ROUTE, ON(REPLAY), c.strides = widest, c.options = &walled);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON(BATCH), c.count = most / 20);
    /* The cells fit, but the output would not. */
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON_TABLES | ON(REPLAY) | ON(TILE), c.strides = broadcast,
           c.cols = c.move_count = most / 8 + 1);
    EXPECT(DUNGEON_ERR_TOO_LARGE, ON(BATCH), c.strides = broadcast, c.count = most / 8 + 1);
    EXPECT(DUNGEON_ERR_BUFFER_TOO_SMALL,
           ON_ROUTES | ON(MEND) | ON_TABLES | ON(EXPLAIN) | ON(REPLAY), c.shortfall = 1);

    /* Strides that count cells are refused, unless their dimension has a length of 1. */
    static const ptrdiff_t in_cells[][3] = {{3, 4, 4}, {12, 1, 4}, {-12, -3, 4}, {24, 12, 1}};
    for (size_t i = 0; i < 3; i++)
        EXPECT(DUNGEON_ERR_STRIDES, ON_EXTENDED, c.strides = in_cells[i]);
    EXPECT(DUNGEON_ERR_STRIDES, ON(BATCH), c.strides = in_cells[3]);
    EXPECT(DUNGEON_OK, ON(MIN_HEALTH) | ON(BATCH), c.strides = in_cells[0], c.rows = c.count = 1);
    EXPECT(DUNGEON_OK, ON_EXTENDED, c.strides = in_cells[1], c.type = DUNGEON_TYPE_I8);

    static const uint32_t unknown_types[] = {0,     1,     4,     8,       0x100,
                                             0x103, 0x204, 0x208, 0x10104, UINT32_MAX};
    for (size_t i = 0; i < COUNT(unknown_types); i++)
        EXPECT(DUNGEON_ERR_CELL_TYPE, ON_EXTENDED, c.type = unknown_types[i]);
}

static void options(void) {
    static const dungeon_options bad[] = {
        {0, 0, 0, 0, 0, 0},
        {31, 0, 0, 0, 0, 0},
        {4097, 0, 0, 0, 0, 0},
        {32, 4, 0, 0, 0, 0},
        {32, 1u << 31, 0, 0, 0, 0},
        {32, 0, 1, 0, 0, 0},
        {32, DUNGEON_FLAG_COSTS, 1, 0, 0, 0},
        {32, 0, 0, -1, 0, 0},
        {32, 0, 0, 0, 0, 1},
    };
    for (size_t i = 0; i < COUNT(bad); i++)
        EXPECT(DUNGEON_ERR_OPTIONS, ON_EXTENDED, c.options = &bad[i]);

    /* A struct from a later header is fine until it asks for something new. */
    static struct {
        dungeon_options known;
        char later[4096 - 32];
    } longer = {{4096, 0, 0, 0, 0, 0}, {0}};
    EXPECT(DUNGEON_OK, ON_EXTENDED, c.options = &longer.known);
    longer.later[sizeof longer.later - 1] = 1;
    EXPECT(DUNGEON_ERR_OPTIONS, ON_EXTENDED, c.options = &longer.known);
    EXPECT(DUNGEON_OK, ON_EXTENDED, c.options = &longer.known, longer.known.size = 4095);
    EXPECT(DUNGEON_ERR_OPTIONS, ON_EXTENDED, c.options = &longer.known, longer.known.size = 33,
           longer.later[0] = 1);
    longer.later[0] = 0;

    static const struct {
        uint32_t type;
        int64_t least, most;
    } ranges[] = {{DUNGEON_TYPE_I8, INT8_MIN, INT8_MAX},
                  {DUNGEON_TYPE_I16, INT16_MIN, INT16_MAX},
                  {DUNGEON_TYPE_I32, INT32_MIN, INT32_MAX},
                  {DUNGEON_TYPE_U8, 0, UINT8_MAX},
                  {DUNGEON_TYPE_U16, 0, UINT16_MAX}};
    for (size_t i = 0; i < COUNT(ranges); i++) {
        for (int beyond = 0; beyond <= 1; beyond++) {
            dungeon_options low = {32, DUNGEON_FLAG_WALLS, ranges[i].least - beyond, 0, 0, 0},
                            high = low;
            high.wall_value = ranges[i].most + beyond;
            dungeon_status status = beyond ? DUNGEON_ERR_OPTIONS : DUNGEON_OK;
            EXPECT(status, ON_TABLES | ON(BATCH), c.type = ranges[i].type, c.options = &low);
            EXPECT(status, ON_EXTENDED, c.type = ranges[i].type, c.options = &high);
        }
    }
}

static void healths_and_moves(void) {
    static const dungeon_options capped = {32, 0, 0, 5, 0, 0};
    static const int64_t ends_dead[3] = {1, 1, 0}, negative[2] = {1, INT64_MIN};
    const unsigned forward = ON(BEST_EXIT) | ON(BEST_EXIT_ROUTE) | ON(HEALTH_TABLE) | ON(EXPLAIN) |
                             ON(MARGIN_TABLE) | ON(REPLAY);
    EXPECT(DUNGEON_OK, ON(LEAST_CAP) | ON(MEND), c.start = 0);
    EXPECT(DUNGEON_OK, ON(LEAST_CAP), c.options = &capped, c.start = 6);
    EXPECT(DUNGEON_ERR_HEALTH, ON(LEAST_CAP) | ON(MEND), c.start = -1);
    EXPECT(DUNGEON_OK, forward, c.start = 1);
    EXPECT(DUNGEON_OK, forward, c.options = &capped);
    EXPECT(DUNGEON_ERR_HEALTH, forward, c.start = 0);
    EXPECT(DUNGEON_ERR_HEALTH, forward, c.start = INT64_MIN);
    EXPECT(DUNGEON_ERR_HEALTH, forward | ON(MEND), c.options = &capped, c.start = 6);
    EXPECT(DUNGEON_ERR_HEALTH, ON(TILE), c.below = ends_dead);
    EXPECT(DUNGEON_ERR_HEALTH, ON(TILE), c.right = negative, c.below = NULL);

    static const char *const bad_moves[] = {"", "RD", "RDRR", "RRR", "DDR", "RDr", "RxR"};
    for (size_t i = 0; i < COUNT(bad_moves); i++)
        EXPECT(DUNGEON_ERR_MOVES, ON_GIVEN_ROUTE, c.moves = (const uint8_t *)bad_moves[i],
               c.move_count = strlen(bad_moves[i]));
}

void test_errors(void) {
    pointers();
    shapes();
    options();
    healths_and_moves();
}
