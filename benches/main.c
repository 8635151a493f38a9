/* Prints the tables of docs/performance.md. Each round times the library and its three baselines
 * back to back, and each figure is a median over the rounds. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "explaining.h"
#include "mending.h"
#include "rivals.h"
#include "timing.h"
#include "workload.h"

enum { MIN_CELLS_TIMED = 4000000 };

static const recipe recipes[] = {
    {ANSWER, 4, 16, 16, 10000, PLAIN},
    {ANSWER, 4, 64, 64, 500, WALLS_AND_CAP},
    {ANSWER, 4, 3, 3, 1, PLAIN},
    {ANSWER, 4, 12, 12, 1, WALLS_AND_CAP},
    {ANSWER, 4, 26, 26, 1, PLAIN},
    {ANSWER, 4, 32, 32, 1, WALLS_AND_CAP},
    {ROUTE, 4, 30, 30, 1, WALLS_AND_CAP},
    {NEED_TABLE, 4, 10, 10, 1, PLAIN},
    {ANSWER, 4, 200, 200, 1, PLAIN},
    {ANSWER, 4, 1000, 1000, 1, PLAIN},
    {ANSWER, 1, 1000, 1000, 1, COSTS},
    {ANSWER, 4, 1000, 1000, 1, COLUMN_MAJOR},
    {ANSWER, 4, 1000, 1000, 1, STRUCT_FIELD},
    {ANSWER, 4, 1000, 1000, 1, WALLS_AND_CAP},
    {ANSWER, 4, 1000, 1000, 1, HUGE_VALUES},
    {ANSWER, 4, 1000, 1000, 1, HEALING},
    {ANSWER, 4, 1000, 1000, 1, BLOCKED},
    {BEST_EXIT, 4, 1000, 1000, 1, WEAK},
    {ROUTE, 4, 1000, 1000, 1, PLAIN},
    {HEALTH_TABLE, 4, 1000, 1000, 1, WALLS_AND_CAP},
    {ANSWER, 4, 4, 500000, 1, PLAIN},
    {ANSWER, 4, 10000, 10000, 1, PLAIN},
    {ANSWER, 4, 10000, 10000, 1, WALLS_AND_CAP},
    {ANSWER, 4, 10000, 10000, 1, HEALING},
    {ANSWER, 4, 10000, 10000, 1, TWO_THREADS},
    {ANSWER, 1, 10000, 10000, 1, BUSY},
};

static double ns_per_cell(void (*run)(const workload *), const workload *work) {
    size_t repeats = MIN_CELLS_TIMED / work->total + 1;
    double start = seconds_now();
    for (size_t i = 0; i < repeats; i++) run(work);
    return (seconds_now() - start) * 1e9 / (double)(repeats * work->total);
}

static void run_on_one_thread(const workload *work) {
    workload alone = *work;
    alone.options.threads = 1;
    run_library(&alone);
}

enum { LIBRARY, SAME_JOB, TEXTBOOK, BARE_READ, ONE_THREAD, CONTENDERS };

/* Medians: of each contender's nanoseconds per cell, and of how many times as fast the library is.
 */
typedef struct {
    double ns[CONTENDERS], speedup[CONTENDERS];
} timings;

static timings measure(const workload *work) {
    static void (*const runs[])(const workload *) = {run_library, run_same_job, run_textbook,
                                                     run_bare_read, run_on_one_thread};
    double ns[CONTENDERS][ROUNDS], speedup[CONTENDERS][ROUNDS];
    int contenders = work->options.threads > 1 ? CONTENDERS : ONE_THREAD;
    check_library(work);
    if (work->recipe.variant == BUSY) rivals_start();
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < contenders; i++) {
            ns[i][round] = ns_per_cell(runs[i], work);
            speedup[i][round] = ns[i][round] / ns[LIBRARY][round];
        }
    }
    rivals_stop();
    timings self = {0};
    for (int i = 0; i < contenders; i++)
        self.ns[i] = median(ns[i]), self.speedup[i] = median(speedup[i]);
    return self;
}

static int print_workloads(const char *word) {
    static const char *const questions[] = {"answer", "route", "need table", "best exit",
                                            "health table"};
    static const char *const variants[] = {"",
                                           ", 64-bit sums",
                                           ", healing",
                                           ", column-major",
                                           ", struct field",
                                           ", walls and cap",
                                           ", costs",
                                           ", no route for walls",
                                           ", no route from the start health",
                                           ", 2 threads",
                                           ", 2 threads, busy machine"};
    int printed = 0;
    puts(
        "| workload | million cells a second | times same-job loop | times textbook loop | of read "
        "speed |");
    puts("| --- | ---: | ---: | ---: | ---: |");
    for (const recipe *made = recipes; made < recipes + sizeof recipes / sizeof *recipes; made++) {
        char name[100], batch[40] = "";
        if (made->batch > 1) snprintf(batch, sizeof batch, "batch of %zu, ", made->batch);
        snprintf(name, sizeof name, "%s, %s%zux%zu i%zu%s", questions[made->question], batch,
                 made->rows, made->cols, 8 * made->cell_bytes, variants[made->variant]);
        if (!strstr(name, word)) continue;
        workload work = workload_new(*made);
        timings took = measure(&work);
        printf("| %s", name);
        if (work.options.threads > 1) printf(" (%.1f times one thread)", took.speedup[ONE_THREAD]);
        printf(" | %.0f | %.1f | %.1f | ", 1000 / took.ns[LIBRARY], took.speedup[SAME_JOB],
               took.speedup[TEXTBOOK]);
        if (made->variant == HEALING || made->variant == BLOCKED || made->variant == WEAK)
            puts("the grid is not read in full |");
        else printf("%.0f%% |\n", 100 * took.speedup[BARE_READ]);
        fflush(stdout);
        workload_free(&work);
        printed++;
    }
    if (printed == 0) fprintf(stderr, "no workload has '%s' in its name\n", word);
    return printed == 0;
}

static double peak_mib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static void print_scale_row(size_t side) {
    /* Brings in the library's code, which is not working memory. */
    workload small = workload_new((recipe){ROUTE, 4, 64, 64, 1, PLAIN});
    run_library(&small);
    workload route = workload_new((recipe){ROUTE, 4, side, side, 1, PLAIN}), answer = route;
    answer.recipe.question = answer.job.question = ANSWER;
    double before = peak_mib();
    run_library(&answer);
    double answer_mib = peak_mib() - before;
    run_library(&route);
    double route_mib = peak_mib() - before;
    timings of_route = measure(&route), of_answer = measure(&answer);
    printf("| %zu | %.2f | %.2f | %.2f | %.2f | %.1f | %.1f |\n", side * side,
           of_answer.ns[TEXTBOOK], of_answer.ns[BARE_READ], of_answer.ns[LIBRARY],
           of_route.ns[LIBRARY], answer_mib, route_mib);
}

static int print_scale(void) {
    static const size_t sides[] = {100, 316, 1000, 3162, 10000, 31623};
    puts(
        "| cells | textbook ns | bare read ns | answer ns | route ns | answer MiB | route MiB |\n| "
        "---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++) {
        /* A process for each size, as a peak never comes down. */
        fflush(stdout);
        pid_t child = fork();
        if (child == 0) {
            print_scale_row(sides[i]);
            exit(0);
        }
        int outcome;
        if (child < 0 || waitpid(child, &outcome, 0) != child || outcome != 0) return 1;
    }
    return 0;
}

int main(int argc, char **argv) {
    fprintf(stderr, "libdungeon %s on %s\n", dungeon_version(), dungeon_kernel());
    if (argc > 1 && strcmp(argv[1], "--explain") == 0) return print_explaining();
    if (argc > 1 && strcmp(argv[1], "--mend") == 0) return print_mending();
    return argc > 1 && strcmp(argv[1], "--scale") == 0 ? print_scale()
                                                       : print_workloads(argc > 1 ? argv[1] : "");
}
