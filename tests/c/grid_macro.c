/* DUNGEON_GRID finds the type and the strides of every kind of cells that it takes. */
#include "check.h"
#include "dungeon.h"

static int64_t cost_of(const void *cells, size_t rows, size_t cols, uint32_t type,
                       const ptrdiff_t *strides) {
    const dungeon_options costs = {sizeof costs, DUNGEON_FLAG_COSTS, 0, 0, 0, 0};
    int64_t health = 0;
    CHECK_EQUAL(dungeon_min_health_ex(cells, rows, cols, type, strides, &costs, &health), 0);
    return health - 1;
}

/* Read with another size or sign, `first` would be another number. */
#define TRY(Cell, first)                                                                 \
    do {                                                                                 \
        Cell packed[] = {first, 9, 1, 2}, matrix[3][4] = {{first, 9}, {1, 2}, {50, 50}}; \
        const Cell *pointer = packed, fixed[2][3] = {{first, 9}, {1, 2}};                \
        const int64_t wanted = (first) < 0 ? 0 : (int64_t)(first) + 3;                   \
        CHECK_EQUAL(cost_of(DUNGEON_GRID(packed, 2, 2)), wanted);                        \
        CHECK_EQUAL(cost_of(DUNGEON_GRID(pointer, 2, 2)), wanted);                       \
        CHECK_EQUAL(cost_of(DUNGEON_GRID(matrix, 2, 2)), wanted);                        \
        CHECK_EQUAL(cost_of(DUNGEON_GRID(fixed, 2, 2)), wanted);                         \
    } while (0)

static void every_type(void) {
    TRY(int8_t, -100);
    TRY(int8_t, 100);
    TRY(uint8_t, 200);
    TRY(int16_t, -30000);
    TRY(int16_t, 30000);
    TRY(uint16_t, 60000);
    TRY(int, 2000000000);
    TRY(long, 2000000000);
    TRY(long long, 5000000000);
}

static void each_argument_is_evaluated_once(void) {
    int levels[2][2][2] = {{{1, 2}, {3, 4}}}, *pointer = levels[0][0];
    size_t level = 0, rows = 2, cols = 2;
    CHECK_EQUAL(cost_of(DUNGEON_GRID(levels[level++], rows++, cols++)), 7);
    CHECK_EQUAL(cost_of(DUNGEON_GRID(pointer++, 1, 2)), 3);
    CHECK(level == 1 && rows == 3 && cols == 3 && pointer == levels[0][0] + 1);
}

static void variable_length(size_t width) {
    int levels[2][2][width], packed[] = {1, 2, 0, 0, 0, 3, 4, 0, 0, 0};
    for (size_t i = 0; i < 2 * width; i++) levels[0][i / width][i % width] = packed[i];
    CHECK_EQUAL(cost_of(DUNGEON_GRID(levels[0], 2, 2)), 7);
    CHECK_EQUAL(cost_of(DUNGEON_GRID((int (*)[width])packed, 2, 2)), 7);
#ifndef __clang__
    size_t level = 0;
    CHECK_EQUAL(cost_of(DUNGEON_GRID(levels[level++], 2, 2)), 7);
    CHECK_EQUAL(level, 1);
#endif
}

static void a_batch_takes_only_packed_cells(void) {
    const int8_t packed[] = {-1, -2, -3, -4}, matrix[2][2] = {{-1, -2}, {-3, -4}};
    int64_t healths[2];
    CHECK_EQUAL(dungeon_min_health_batch(DUNGEON_GRID(packed, 1, 2), NULL, 2, healths), DUNGEON_OK);
    CHECK(healths[0] == 4 && healths[1] == 8);
    CHECK(dungeon_min_health_batch(DUNGEON_GRID(matrix, 1, 2), NULL, 2, healths) < 0);
}

#define STATUS_OF(cells, rows, cols) \
    dungeon_min_health_ex(DUNGEON_GRID(cells, rows, cols), NULL, &health)

static void a_parameter_has_only_its_columns_checked(int cells[][2]) {
    int64_t health;
    CHECK_EQUAL(STATUS_OF(cells, 4, 2), DUNGEON_OK);
    CHECK_EQUAL(STATUS_OF(cells, 2, 3), DUNGEON_ERR_TOO_LARGE);
}

static void it_keeps_within_a_matrix(size_t width) {
    int flat[9] = {-2, -3, 3, -5, -10, 1, 10, 30, -5}, tall[4][2] = {{0}}, varying[1][width];
    struct {
        short before[8], cells[2][2];
    } level = {{0}, {{0}}};
    int64_t health = 0;
    uint8_t moves[8];
    CHECK_EQUAL(STATUS_OF(&flat, 3, 3), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(STATUS_OF(tall, 2, 4), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(STATUS_OF(tall, 1, 3), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(STATUS_OF(tall, 5, 1), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(STATUS_OF(&tall[1], 4, 2), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(STATUS_OF(level.cells, 3, 2), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(STATUS_OF(varying, 1, width + 1), DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(dungeon_route(DUNGEON_GRID(tall, 5, 3), NULL, moves, 8, &health),
                DUNGEON_ERR_TOO_LARGE);
    CHECK_EQUAL(health, 0);

    CHECK(STATUS_OF(flat, 3, 3) == DUNGEON_OK && health == 7);
    CHECK(STATUS_OF(&flat, 1, 9) == DUNGEON_OK && health == 18);
    CHECK_EQUAL(STATUS_OF(&tall[0], 4, 2), DUNGEON_OK);
    CHECK_EQUAL(STATUS_OF(&tall[1], 3, 2), DUNGEON_OK);
    CHECK_EQUAL(STATUS_OF(&tall[0][0], 2, 4), DUNGEON_OK);
    CHECK_EQUAL(STATUS_OF(level.cells, 2, 2), DUNGEON_OK);
    a_parameter_has_only_its_columns_checked(tall);
}

static inline int64_t cost_of_flat(int *cells, size_t rows, size_t cols) {
    int (*matrix)[cols] = (void *)cells;
    return cost_of(DUNGEON_GRID(matrix, rows, cols));
}

static inline int64_t cost_of_two_wide(int *cells, size_t rows) {
    int (*matrix)[2] = (void *)cells;
    return cost_of(DUNGEON_GRID(matrix, rows, 2));
}

/* Once these are inlined, the compiler sees a pointer into the first row alone. */
static void a_matrix_may_be_made_from_the_address_of_its_first_cell(void) {
    int matrix[3][2] = {{1, 2}, {3, 4}, {5, 6}};
    CHECK_EQUAL(cost_of_flat(&matrix[0][0], 3, 2), 13);
    CHECK_EQUAL(cost_of_two_wide(&matrix[0][0], 3), 13);
}

/* Giving such a member its cells is an extension, which GCC and Clang both have. */
#pragma GCC diagnostic ignored "-Wpedantic"
static void a_flexible_array_member_has_all_its_rows(void) {
    static const struct {
        int rows, cells[][2];
    } plain = {2, {{1, 2}, {3, 4}}};
    static const struct {
        long long seed;
        short rows, cells[][2];
    } padded = {0, 3, {{1, 2}, {3, 4}, {5, 6}}};
    CHECK_EQUAL(cost_of(DUNGEON_GRID(plain.cells, 2, 2)), 7);
    CHECK_EQUAL(cost_of(DUNGEON_GRID(padded.cells, 3, 2)), 13);
    CHECK_EQUAL(cost_of(DUNGEON_GRID(&padded.cells[1], 2, 2)), 13);
}

int main(void) {
    a_flexible_array_member_has_all_its_rows();
    a_matrix_may_be_made_from_the_address_of_its_first_cell();
    it_keeps_within_a_matrix(3);
    every_type();
    each_argument_is_evaluated_once();
    variable_length(5);
    a_batch_takes_only_packed_cells();
    return 0;
}
