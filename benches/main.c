/* Prints the tables of docs/performance.md. Each round times the textbook loop, the library and a
 * bare read back to back, and each figure is a median over the rounds. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "workload.h"

enum { ROUNDS = 21, LEAST_CELLS_TIMED = 10000000 };

static const recipe recipes[] = {
    {ANSWER, 4, 3, 3, 1, PLAIN},
    {ANSWER, 4, 10, 10, 1, PLAIN},
    {ANSWER, 4, 32, 32, 1, PLAIN},
    {ANSWER, 4, 200, 200, 1, PLAIN},
    {ANSWER, 4, 1000, 1000, 1, PLAIN},
    {ANSWER, 4, 1000, 1000, 1, BALANCED},
    {ANSWER, 4, 1024, 1024, 1, PLAIN},
    {ANSWER, 4, 777, 1333, 1, PLAIN},
    {ANSWER, 4, 4096, 4096, 1, PLAIN},
    {ANSWER, 4, 8192, 8192, 1, PLAIN},
    {ANSWER, 4, 10000, 10000, 1, PLAIN},
    {ANSWER, 4, 10000, 10000, 1, TWO_THREADS},
    {ANSWER, 4, 4, 500000, 1, PLAIN},
    {ANSWER, 4, 500000, 4, 1, PLAIN},
    {ANSWER, 4, 16, 200000, 1, PLAIN},
    {ANSWER, 4, 200000, 16, 1, PLAIN},
    {ANSWER, 4, 100, 100000, 1, PLAIN},
    {ANSWER, 4, 100000, 100, 1, PLAIN},
    {ANSWER, 4, 2000, 2000, 1, HUGE_VALUES},
    {ANSWER, 4, 2000, 2000, 1, COLUMN_MAJOR},
    {ANSWER, 4, 2000, 2000, 1, WALLS_AND_CAP},
    {ANSWER, 4, 2000, 2000, 1, COSTS},
    {ANSWER, 4, 1000, 1000, 1, STRUCT_FIELD},
    {ANSWER, 1, 10000, 10000, 1, PLAIN},
    {ANSWER, 2, 10000, 10000, 1, PLAIN},
    {ANSWER, 8, 1000, 1000, 1, PLAIN},
    {ROUTE, 4, 1000, 1000, 1, PLAIN},
    {ROUTE, 4, 10000, 10000, 1, PLAIN},
    {TABLE, 4, 1000, 1000, 1, PLAIN},
    {BEST_EXIT, 4, 2000, 2000, 1, PLAIN},
    {BATCH, 4, 16, 16, 10000, PLAIN},
    {BATCH, 1, 8, 8, 50000, PLAIN},
};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double ns_per_cell(void (*run)(const workload *), const workload *work) {
    size_t repeats = LEAST_CELLS_TIMED / work->total + 1;
    double start = seconds_now();
    for (size_t i = 0; i < repeats; i++) run(work);
    return (seconds_now() - start) * 1e9 / (double)(repeats * work->total);
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Each array is sorted. */
typedef struct {
    double textbook[ROUNDS], library[ROUNDS], read[ROUNDS], speedup[ROUNDS], of_read[ROUNDS];
} timings;

static timings measure(const workload *work) {
    timings self;
    check_library(work);
    for (int round = 0; round < ROUNDS; round++) {
        self.textbook[round] = ns_per_cell(run_textbook, work);
        self.library[round] = ns_per_cell(run_library, work);
        self.read[round] = ns_per_cell(run_bare_read, work);
        self.speedup[round] = self.textbook[round] / self.library[round];
        self.of_read[round] = self.read[round] / self.library[round];
    }
    double *arrays[] = {self.textbook, self.library, self.read, self.speedup, self.of_read};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        qsort(arrays[i], ROUNDS, sizeof(double), ascending);
    return self;
}

static int print_workloads(const char *word) {
    static const char *const calls[] = {"answer", "route", "table", "best exit", "batch"};
    static const char *const variants[] = {"",
                                           ", balanced cells",
                                           ", 64-bit sums",
                                           ", column-major",
                                           ", struct field",
                                           ", walls and cap",
                                           ", costs",
                                           ", 2 threads"};
    int printed = 0;
    puts(
        "| workload | ns per cell | of read speed | times textbook | worst to best round |\n| --- "
        "| ---: | ---: | ---: | ---: |");
    for (const recipe *made = recipes; made < recipes + sizeof recipes / sizeof *recipes; made++) {
        char name[100], count[30] = "";
        if (made->count > 1) snprintf(count, sizeof count, "%zu of ", made->count);
        snprintf(name, sizeof name, "%s, %s%zux%zu i%zu%s", calls[made->call], count, made->rows,
                 made->cols, 8 * made->cell_bytes, variants[made->variant]);
        if (!strstr(name, word)) continue;
        workload work = workload_new(*made);
        timings took = measure(&work);
        printf("| %s | %.2f | %.0f%% | %.1f | %.1f to %.1f |\n", name, took.library[ROUNDS / 2],
               100 * took.of_read[ROUNDS / 2], took.speedup[ROUNDS / 2], took.speedup[0],
               took.speedup[ROUNDS - 1]);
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
    workload answer = workload_new((recipe){ANSWER, 4, side, side, 1, PLAIN}), route = answer;
    route.recipe.call = ROUTE;
    double before = peak_mib();
    run_library(&answer);
    double answer_mib = peak_mib() - before;
    run_library(&route);
    double route_mib = peak_mib() - before;
    timings of_answer = measure(&answer), of_route = measure(&route);
    printf("| %zu | %.2f | %.2f | %.2f | %.2f | %.1f | %.1f |\n", answer.total,
           of_answer.textbook[ROUNDS / 2], of_answer.read[ROUNDS / 2],
           of_answer.library[ROUNDS / 2], of_route.library[ROUNDS / 2], answer_mib, route_mib);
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
    return argc > 1 && strcmp(argv[1], "--scale") == 0 ? print_scale()
                                                       : print_workloads(argc > 1 ? argv[1] : "");
}
