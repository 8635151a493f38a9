#include "explaining.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "dungeon.h"
#include "timing.h"
#include "workload.h"

enum { BOTH_TABLES, MARKS, MARGINS, FORWARD_PASS, LEAST_CAP, CALLS };

/* The call's time, or NaN if it fails. */
static double seconds_for(int call, const workload *work, int64_t start, int64_t *second_table) {
    size_t side = work->recipe.rows, area = side * side;
    int64_t *out = work->outputs;
    dungeon_status status;
    double before = seconds_now();
#define GRID DUNGEON_GRID(work->packed, side, side), NULL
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

static int print_row(size_t side, int is_smooth) {
    workload work = workload_new((recipe){NEED_TABLE, 4, side, side, 1, PLAIN});
    for (size_t i = 0; is_smooth && i < side * side; i++) {
        double x = (double)(i % side) / (double)side, y = (double)(i / side) / (double)side;
        work.packed[i] = (int32_t)(-1000 * sin(9 * x) * cos(7 * y));
    }
    int64_t start, *second_table = malloc(side * side * sizeof *second_table);
    int has_failed =
        !second_table || dungeon_min_health(work.packed, side, side, &start) != DUNGEON_OK;
    double ratios[CALLS][ROUNDS];
    for (int round = 0; round < ROUNDS && !has_failed; round++) {
        double seconds[CALLS];
        for (int call = 0; call < CALLS; call++) {
            seconds[call] = seconds_for(call, &work, start + start / 4, second_table);
            ratios[call][round] =
                seconds[call] / seconds[call < FORWARD_PASS ? BOTH_TABLES : FORWARD_PASS];
            has_failed |= isnan(seconds[call]);
        }
    }
    if (has_failed) fputs("benchmark failed: a call did not succeed\n", stderr);
    else
        printf("| %zux%zu, %s | %.1f | %.1f | %.0f |\n", side, side,
               is_smooth ? "smooth" : "random", median(ratios[MARKS]), median(ratios[MARGINS]),
               median(ratios[LEAST_CAP]));
    free(second_table);
    workload_free(&work);
    return has_failed;
}

int print_explaining(void) {
    puts(
        "| grid | `explain`, times both tables | `margin_table`, times both tables | `least_cap`, "
        "times `best_exit` |\n| --- | ---: | ---: | ---: |");
    return print_row(30, 0) || print_row(1000, 0) || print_row(1000, 1) || print_row(4000, 1);
}
