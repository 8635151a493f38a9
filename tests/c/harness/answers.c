/* Grids whose answers are known, through every function. */
#include <string.h>

#include "../check.h"
#include "../questions.h"
#include "suites.h"

#define NEVER DUNGEON_UNREACHABLE
#define PACKED(cells, rows, cols, options) cells, rows, cols, DUNGEON_TYPE_I32, NULL, options
#define WIDE(cells, rows, cols, options) cells, rows, cols, DUNGEON_TYPE_I64, NULL, options
#define CHECK_ARRAY(actual, ...)                                                            \
    do {                                                                                    \
        const int64_t expected[] = {__VA_ARGS__};                                           \
        for (size_t i = 0; i < COUNT(expected); i++) CHECK_EQUAL((actual)[i], expected[i]); \
    } while (0)

static const int32_t classic[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};

static void known_grids(void) {
    static const struct {
        size_t rows, cols;
        int32_t cells[12];
        int64_t health;
        const char *route;
    } known[] = {
        {3, 3, {-2, -3, 3, -5, -10, 1, 10, 30, -5}, 7, "RRDD"},
        {3, 4, {-1, -2, -100, -1000, -3, -20, 1500, -1000, 4, 3, 2, 1}, 5, "DDRRR"},
        {2, 2, {-10, 1, 30, -5}, 11, "DR"},
        /* Each of these breaks a common solution. */
        {1, 3, {-1000, -1000, 0}, 2001, "RR"},               /* a guessed upper bound */
        {3, 3, {1, -3, 3, 0, -2, 0, -3, -3, -3}, 3, "RRDD"}, /* one forward state a cell */
        {1, 3, {-1000000000, -1000000000, -1000000000}, 3000000001, "RR"}, /* 32-bit sums */
        {1, 1, {INT32_MIN}, 2147483649, ""},                               /* negation */
        {2, 2, {0, 0, 0, -1100000000}, 1100000001, "RD"},                  /* a finite infinity */
    };
    for (size_t i = 0; i < COUNT(known); i++) {
        int64_t simple = 0, routed = 0;
        uint8_t moves[8] = {0};
        CHECK_EQUAL(dungeon_min_health(known[i].cells, known[i].rows, known[i].cols, &simple),
                    DUNGEON_OK);
        CHECK_EQUAL(dungeon_route(PACKED(known[i].cells, known[i].rows, known[i].cols, NULL), moves,
                                  sizeof moves, &routed),
                    DUNGEON_OK);
        CHECK_EQUAL(simple, known[i].health);
        CHECK_EQUAL(routed, known[i].health);
        CHECK(strcmp((const char *)moves, known[i].route) == 0);
    }
}

static void tables_and_layouts(void) {
    const int32_t small[] = {-10, 1, 30, -5};
    int64_t needs[5] = {0, 0, 0, 0, -7}, health;
    CHECK_EQUAL(dungeon_need_table(PACKED(small, 2, 2, NULL), needs, SIZE_MAX), DUNGEON_OK);
    CHECK_ARRAY(needs, 11, 5, 1, 6, -7);

    const ptrdiff_t transposed[] = {4, 12}, reversed[] = {-12, -4}, one_row[] = {PTRDIFF_MIN, 4};
    uint8_t moves[4];
    CHECK_EQUAL(dungeon_route(classic, 3, 3, DUNGEON_TYPE_I32, transposed, NULL, moves, 4, &health),
                DUNGEON_OK);
    CHECK(health == 7 && memcmp(moves, "DDRR", 4) == 0);
    CHECK_EQUAL(dungeon_min_health_ex(classic + 8, 3, 3, DUNGEON_TYPE_I32, reversed, NULL, &health),
                DUNGEON_OK);
    CHECK_EQUAL(health, 6);
    CHECK_EQUAL(dungeon_best_exit(classic, 1, 3, DUNGEON_TYPE_I32, one_row, NULL, 6, &health),
                DUNGEON_OK);
    CHECK_EQUAL(health, 4);

    char unaligned[sizeof classic + 1];
    memcpy(unaligned + 1, classic, sizeof classic);
    CHECK_EQUAL(dungeon_min_health_ex(PACKED(unaligned + 1, 3, 3, NULL), &health), DUNGEON_OK);
    CHECK_EQUAL(health, 7);
    CHECK_EQUAL(dungeon_route(PACKED(classic, 1, 1, NULL), NULL, 0, &health), DUNGEON_OK);
    CHECK_EQUAL(health, 3);
}

static void rules(void) {
    dungeon_options walled = {32, DUNGEON_FLAG_WALLS, 3, 0, 0, 0}, capped = {32, 0, 0, 6, 0, 0},
                    costs = {32, DUNGEON_FLAG_COSTS, 0, 0, 0, 0};
    int64_t health, needs[9];
    uint8_t moves[4];
    CHECK_EQUAL(dungeon_route(PACKED(classic, 3, 3, &walled), moves, 4, &health), DUNGEON_OK);
    CHECK(health == 8 && memcmp(moves, "DDRR", 4) == 0);
    CHECK_EQUAL(dungeon_min_health_ex(PACKED(classic, 3, 3, &costs), &health), DUNGEON_OK);
    CHECK_EQUAL(health, 1);

    memcpy(moves, "????", 4);
    CHECK_EQUAL(dungeon_route(PACKED(classic, 3, 3, &capped), moves, 4, &health), DUNGEON_NO_ROUTE);
    CHECK(health == NEVER && memcmp(moves, "????", 4) == 0);
    health = 0;
    CHECK_EQUAL(dungeon_min_health_ex(PACKED(classic, 3, 3, &capped), &health), DUNGEON_NO_ROUTE);
    CHECK_EQUAL(health, NEVER);
    CHECK_EQUAL(dungeon_need_table(PACKED(classic, 3, 3, &capped), needs, 9), DUNGEON_OK);
    CHECK_ARRAY(needs, NEVER, 5, 2, 6, NEVER, 5, 1, 1, 6);
}

static void forward(void) {
    dungeon_options capped = {32, 0, 0, 8, 0, 0}, walled = {32, DUNGEON_FLAG_WALLS, 3, 0, 0, 0};
    int64_t health, healths[6] = {-7, -7, -7, -7, -7, -7};
    size_t survived;
    CHECK_EQUAL(dungeon_best_exit(PACKED(classic, 3, 3, NULL), 8, &health), DUNGEON_OK);
    CHECK_EQUAL(health, 36);
    CHECK_EQUAL(dungeon_best_exit(PACKED(classic, 3, 3, &capped), 8, &health), DUNGEON_OK);
    CHECK_EQUAL(health, 3);
    CHECK_EQUAL(dungeon_best_exit(PACKED(classic, 3, 3, NULL), 6, &health), DUNGEON_NO_ROUTE);
    CHECK_EQUAL(health, 0);

    int64_t table[10] = {0, 0, 0, 0, 0, 0, 0, 0, 0, -7};
    CHECK_EQUAL(dungeon_health_table(PACKED(classic, 3, 3, NULL), 7, table, 10), DUNGEON_OK);
    CHECK_ARRAY(table, 5, 2, 5, 0, 0, 6, 0, 0, 1, -7);
    CHECK_EQUAL(dungeon_health_table(PACKED(classic, 3, 3, &capped), 8, table, 9), DUNGEON_OK);
    CHECK_ARRAY(table, 6, 3, 6, 1, 0, 7, 8, 8, 3, -7);
    CHECK_EQUAL(dungeon_health_table(PACKED(classic, 3, 3, &walled), 7, table, 9), DUNGEON_OK);
    CHECK_ARRAY(table, 5, 2, 0, 0, 0, 0, 0, 0, 0, -7);

    const uint8_t *route = (const uint8_t *)"RRDD";
    CHECK_EQUAL(dungeon_replay(PACKED(classic, 3, 3, &walled), 7, route, 4, healths, 6, &survived),
                DUNGEON_NO_ROUTE);
    CHECK_EQUAL(survived, 2);
    CHECK_ARRAY(healths, 5, 2, -7);
    CHECK_EQUAL(dungeon_replay(PACKED(classic, 3, 3, NULL), 6, route, 4, healths, 6, &survived),
                DUNGEON_NO_ROUTE);
    CHECK_EQUAL(survived, 4);
    CHECK_ARRAY(healths, 4, 1, 4, 5, -7);
    CHECK_EQUAL(dungeon_replay(PACKED(classic, 3, 3, NULL), 7, route, 4, healths, 6, &survived),
                DUNGEON_OK);
    CHECK_EQUAL(survived, 5);
    CHECK_ARRAY(healths, 5, 2, 5, 6, 1, -7);
    CHECK_EQUAL(dungeon_replay(PACKED(classic, 1, 1, NULL), 3, NULL, 0, healths, 1, &survived),
                DUNGEON_OK);
    CHECK(survived == 1 && healths[0] == 1);
}

static void batches(void) {
    dungeon_options walled = {32, DUNGEON_FLAG_WALLS, -10, 0, 0, 0};
    const ptrdiff_t columns[] = {4, 12, 0};
    int64_t healths[4] = {0, 0, 0, -7};
    CHECK_EQUAL(dungeon_min_health_batch(PACKED(classic, 1, 3, &walled), 3, healths), DUNGEON_OK);
    CHECK_ARRAY(healths, 6, NEVER, 1, -7);
    CHECK_EQUAL(
        dungeon_min_health_batch(classic, 3, 1, DUNGEON_TYPE_I32, columns, NULL, 3, healths),
        DUNGEON_OK);
    CHECK_ARRAY(healths, 8, 14, 2, -7);
    CHECK_EQUAL(dungeon_min_health_batch(PACKED(NULL, 3, 3, NULL), 0, NULL), DUNGEON_OK);
}

static void tiles(void) {
    dungeon_options capped = {32, 0, 0, 20, 0, 0};
    int64_t row[3], column[2] = {NEVER, NEVER};
    CHECK_EQUAL(dungeon_tile(PACKED(classic + 6, 1, 3, NULL), NULL, NULL, row, NULL), DUNGEON_OK);
    CHECK_ARRAY(row, 1, 1, 6);
    CHECK_EQUAL(dungeon_tile(PACKED(classic, 2, 3, NULL), row, column, row, column), DUNGEON_OK);
    CHECK_ARRAY(row, 7, 5, 2);
    CHECK_ARRAY(column, 7, 6);

    /* The potion would bring this need under the cap, but he could never hold it. */
    const int64_t above_cap = 21, at_cap = 20;
    CHECK_EQUAL(dungeon_tile(PACKED(classic + 7, 1, 1, &capped), NULL, &above_cap, row, NULL),
                DUNGEON_OK);
    CHECK_EQUAL(row[0], NEVER);
    CHECK_EQUAL(dungeon_tile(PACKED(classic + 7, 1, 1, &capped), NULL, &at_cap, NULL, column),
                DUNGEON_OK);
    CHECK_EQUAL(column[0], 1);
}

static void overflow(void) {
    const int64_t swing[] = {INT64_MAX, INT64_MIN}, largest[] = {2 - INT64_MAX, 1 - INT64_MAX},
                  one = 1;
    dungeon_options capped = {32, 0, 0, INT64_MAX, 0, 0};
    int64_t health, array[2];
    uint8_t move;
    size_t survived = 7;
    CHECK_EQUAL(dungeon_route(WIDE(swing, 1, 2, NULL), &move, 1, &health), DUNGEON_OK);
    CHECK(health == 2 && move == 'R');
    CHECK_EQUAL(dungeon_min_health_ex(WIDE(swing, 1, 2, &capped), &health), DUNGEON_NO_ROUTE);
    CHECK_EQUAL(dungeon_best_exit(WIDE(swing, 1, 2, NULL), INT64_MAX, &health), DUNGEON_OK);
    CHECK_EQUAL(health, INT64_MAX - 1);
    CHECK_EQUAL(dungeon_min_health_ex(WIDE(largest, 1, 1, NULL), &health), DUNGEON_OK);
    CHECK_EQUAL(health, INT64_MAX - 1);

    health = -7;
    CHECK_EQUAL(dungeon_min_health_ex(WIDE(largest + 1, 1, 1, NULL), &health),
                DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_min_health_ex(WIDE(largest + 1, 1, 1, &capped), &health),
                DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_route(WIDE(largest, 1, 2, NULL), &move, 1, &health), DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_best_exit(WIDE(&one, 1, 1, NULL), INT64_MAX - 1, &health),
                DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(
        dungeon_replay(WIDE(swing, 1, 2, NULL), 2, (const uint8_t *)"R", 1, array, 2, &survived),
        DUNGEON_ERR_OVERFLOW);
    CHECK(health == -7 && survived == 7);
    CHECK_EQUAL(dungeon_health_table(WIDE(swing, 1, 2, NULL), 2, array, 2), DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_need_table(WIDE(swing, 1, 2, NULL), array, 2), DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_min_health_batch(WIDE(largest, 1, 1, NULL), 2, array),
                DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_tile(WIDE(swing, 1, 2, NULL), NULL, NULL, array, NULL),
                DUNGEON_ERR_OVERFLOW);
    CHECK_EQUAL(dungeon_tile(WIDE(swing, 1, 2, NULL), NULL, NULL, NULL, array), DUNGEON_OK);
    CHECK_EQUAL(array[0], 2);
}

static void strings(void) {
    char version[40];
    snprintf(version, sizeof version, "%d.%d.%d", DUNGEON_VERSION_MAJOR, DUNGEON_VERSION_MINOR,
             DUNGEON_VERSION_PATCH);
    CHECK(strcmp(dungeon_version(), version) == 0);
    static const char *const causes[] = {"no route",  "success",  "NULL",   "empty",   "too large",
                                         "cell type", "options",  "health", "moves",   "too small",
                                         "aligned",   "overflow", "memory", "internal"};
    for (size_t i = 0; i < COUNT(causes); i++)
        CHECK(strstr(dungeon_status_message(1 - (int)i), causes[i]));
    CHECK(strstr(dungeon_status_message(INT32_MIN), "unknown") &&
          strstr(dungeon_status_message(2), "unknown"));
}

void test_answers(void) {
    known_grids();
    tables_and_layouts();
    rules();
    forward();
    batches();
    tiles();
    overflow();
    strings();
}
