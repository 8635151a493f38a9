#include "explaining.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "dungeon.h"
#include "timing.h"
#include "workload.h"

enum { BOTH_TABLES, MARKS, MARGINS, FORWARD_PASS, LEAST_CAP, CALLS };

#define GRID DUNGEON_GRID(work->packed, side, side), NULL

/* The call's time, or NaN if it fails. */
static double seconds_for(int call, const workload *work, int64_t start, int64_t *second_table) {
    size_t side = work->recipe.rows, area = side * side;
    int64_t *out = work->outputs;
    dungeon_status status;
    double before = seconds_now();
    switch (call) {
    case BOTH_TABLES:
        status = dungeon_need_table(GRID, out, area);
        if (status == DUNGEON_OK) status = dungeon_health_table(GRID, start, second_table, area);
        break;
    case MARKS: status = dungeon_explain(GRID, start, (uint8_t *)out, area); break;
    case MARGINS: status = dungeon_margin_table(GRID, start, out, area); break;
    case FORWARD_PASS: status = dungeon_best_exit(GRID, start, out); break;
    default: status = dungeon_least_cap(GRID, 0, out);
    }
    return status == DUNGEON_OK ? seconds_now() - before : NAN;
}

static int64_t health_before(const int64_t *healths, size_t side, size_t index, int64_t start) {
    const int64_t left = index % side ? healths[index - 1] : 0;
    const int64_t above = index >= side ? healths[index - side] : 0;
    return index == 0 ? start : left > above ? left : above;
}

/* A plain table of the health after each cell, or 0. Returns the last entry. */
static int64_t fill_healths(const workload *work, int64_t start, int64_t cap, int64_t *healths) {
    const size_t side = work->recipe.rows, area = side * side;
    for (size_t i = 0; i < area; i++) {
        const int64_t before = health_before(healths, side, i, start);
        const int64_t after = before > 0 ? before + work->packed[i] : 0;
        healths[i] = after < 0 ? 0 : after > cap ? cap : after;
    }
    return healths[area - 1];
}

/* Holds the least cap, the margins and the live cells against plain tables. */
static int is_right(const workload *work, int64_t start, int64_t *healths) {
    const size_t side = work->recipe.rows, area = side * side;
    int64_t cap, *margins = work->outputs, *needs = calloc(side, sizeof *needs);
    uint8_t *marks = malloc(area);
    int agrees = needs && marks && dungeon_least_cap(GRID, 0, &cap) == DUNGEON_OK &&
                 fill_healths(work, cap, cap, healths) > 0 &&
                 fill_healths(work, cap - 1, cap - 1, healths) == 0 &&
                 dungeon_margin_table(GRID, start, margins, area) == DUNGEON_OK &&
                 dungeon_explain(GRID, start, marks, area) == DUNGEON_OK;
    fill_healths(work, start, INT64_MAX, healths);
    for (size_t i = area; agrees && i-- > 0;) {
        const size_t col = i % side;
        const int64_t below = i + side < area ? needs[col] : i + 1 == area ? 1 : INT64_MAX;
        const int64_t next = col + 1 < side && needs[col + 1] < below ? needs[col + 1] : below;
        const int64_t before = health_before(healths, side, i, start);
        needs[col] = next > work->packed[i] ? next - work->packed[i] : 1;
        const int64_t margin = before > 0 ? before + work->packed[i] - next : DUNGEON_UNREACHABLE;
        agrees =
            margins[i] == margin && (before >= needs[col]) == ((marks[i] & DUNGEON_MARK_LIVE) != 0);
    }
    free(needs);
    free(marks);
    return agrees;
}

static int print_row(size_t side, int is_smooth) {
    workload work = workload_new((recipe){NEED_TABLE, 4, side, side, 1, PLAIN});
    for (size_t i = 0; is_smooth && i < side * side; i++) {
        double x = (double)(i % side) / (double)side, y = (double)(i / side) / (double)side;
        work.packed[i] = (int32_t)(-1000 * sin(9 * x) * cos(7 * y));
    }
    int64_t start, *second_table = malloc(side * side * sizeof *second_table);
    int has_failed = !second_table ||
                     dungeon_min_health(work.packed, side, side, &start) != DUNGEON_OK ||
                     !is_right(&work, start + start / 4, second_table);
    double ratios[CALLS][ROUNDS];
    for (int round = 0; round < ROUNDS && !has_failed; round++) {
        double seconds[CALLS];
        for (int call = 0; call < CALLS; call++) {
            seconds[call] = seconds_for(call, &work, start + start / 4, second_table);
            ratios[call][round] =
                seconds[call < FORWARD_PASS ? BOTH_TABLES : FORWARD_PASS] / seconds[call];
            has_failed |= isnan(seconds[call]);
        }
    }
    if (has_failed)
        fputs("benchmark failed: a result is wrong, or a call did not succeed\n", stderr);
    else
        printf("| %zux%zu, %s | %.2f | %.2f | %.2f |\n", side, side,
               is_smooth ? "smooth" : "random", median(ratios[MARKS]), median(ratios[MARGINS]),
               median(ratios[LEAST_CAP]));
    free(second_table);
    workload_free(&work);
    return has_failed;
}

int print_explaining(void) {
    puts(
        "| grid | `explain`, of both tables' speed | `margin_table`, of both tables' speed | "
        "`least_cap`, of `best_exit`'s speed |\n| --- | ---: | ---: | ---: |");
    return print_row(30, 0) || print_row(1000, 0) || print_row(1000, 1) || print_row(4000, 1);
}
