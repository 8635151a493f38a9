/* Calls from many threads, on small stacks, and after fork. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "../check.h"
#include "../questions.h"
#include "suites.h"

enum { CALLERS = 6, SMALL_STACK = 128 * 1024 };

static void *call_everything(void *shared) {
    const examiner *large = shared;
    CHECK_EQUAL(ask(large, MIN_HEALTH), DUNGEON_OK);
    /* Cells that take each width of word in turn. */
    static const int64_t scales[] = {100, (int64_t)1 << 40};
    for (size_t i = 0; i < COUNT(scales); i++) {
        view own = random_grid(70, 600, DUNGEON_TYPE_I64, scales[i]);
        ask_everything(&own);
        free(own.cells);
    }
    return NULL;
}

static void *call_without_a_table(void *unused) {
    enum { SIDE = 1500 };
    int32_t *cells = malloc(SIDE * SIDE * sizeof *cells);
    int64_t health;
    CHECK(cells);
    for (size_t i = 0; i < SIDE * SIDE; i++) cells[i] = -1;
    CHECK_EQUAL(dungeon_min_health(cells, SIDE, SIDE, &health), DUNGEON_OK);
    CHECK_EQUAL(health, 3000);
    free(cells);
    return unused;
}

static void many_callers(const view *grid) {
    pthread_t callers[CALLERS];
    examiner examiners[CALLERS];
    pthread_attr_t attributes;
    CHECK(pthread_attr_init(&attributes) == 0 &&
          pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0);
    for (size_t i = 0; i < CALLERS; i++) examiners[i] = examiner_new(grid);
    for (size_t i = 0; i < CALLERS; i++)
        CHECK(pthread_create(&callers[i], &attributes, i ? call_everything : call_without_a_table,
                             &examiners[i]) == 0);
    for (size_t i = 0; i < CALLERS; i++) {
        CHECK(pthread_join(callers[i], NULL) == 0);
        examiner_free(&examiners[i]);
    }
    pthread_attr_destroy(&attributes);
}

#ifndef _WIN32
static void after_fork(view *grid) {
    examiner self = examiner_new(grid);
    CHECK_EQUAL(ask(&self, ROUTE), DUNGEON_OK);
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        /* Turns a hang into a failure. */
        alarm(300);
        dungeon_status status = ask(&self, ROUTE);
        examiner_free(&self);
        free(grid->cells);
        _exit(status != DUNGEON_OK);
    }
    int outcome;
    CHECK(waitpid(child, &outcome, 0) == child && WIFEXITED(outcome) && WEXITSTATUS(outcome) == 0);
    examiner_free(&self);
}
#endif

void test_concurrency(void) {
    /* Large enough for the library to start a thread. */
    view grid = random_grid(1400, 1531, DUNGEON_TYPE_I32, 1000);
    grid.options.threads = UINT32_MAX;
    ask_everything(&grid);
    many_callers(&grid);
#ifndef _WIN32
    after_fork(&grid);
#endif
    free(grid.cells);
}
