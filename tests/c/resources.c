/* Stands in for glibc's allocator and pthread_create, to count them and to make them fail.
 * Usage: resources failures|no_heap|threads|cancellation|memory */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>

#include "check.h"
#include "questions.h"

void *__libc_memalign(size_t alignment, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

static long allocations, doomed_allocation = -1, live_bytes, peak_bytes, threads_started,
                         threads_joined, most_threads;
static int threads_fail, questions_answered;

static void *counted(void *block) {
    long live = __atomic_add_fetch(&live_bytes, (long)malloc_usable_size(block), __ATOMIC_RELAXED);
    if (live > __atomic_load_n(&peak_bytes, __ATOMIC_RELAXED))
        __atomic_store_n(&peak_bytes, live, __ATOMIC_RELAXED);
    return block;
}

static void *allocate(size_t alignment, size_t size) {
    if (__atomic_fetch_add(&allocations, 1, __ATOMIC_RELAXED) != doomed_allocation)
        return counted(__libc_memalign(alignment, size));
    errno = ENOMEM;
    return NULL;
}

void *malloc(size_t size) {
    return allocate(16, size);
}

void *calloc(size_t count, size_t size) {
    void *block = allocate(16, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    return (*block = allocate(alignment, size)) ? 0 : ENOMEM;
}

void *realloc(void *block, size_t size) {
    __atomic_sub_fetch(&live_bytes, (long)malloc_usable_size(block), __ATOMIC_RELAXED);
    return counted(__libc_realloc(block, size));
}

void free(void *block) {
    __atomic_sub_fetch(&live_bytes, (long)malloc_usable_size(block), __ATOMIC_RELAXED);
    __libc_free(block);
}

static int (*real_create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
static int (*real_join)(pthread_t, void **);

static int is_blocked(int signal) {
    sigset_t mask;
    CHECK(pthread_sigmask(SIG_BLOCK, NULL, &mask) == 0);
    return sigismember(&mask, signal);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument) {
    /* The new thread inherits this mask. */
    CHECK(is_blocked(SIGINT) && is_blocked(SIGALRM) && is_blocked(SIGRTMIN) && !is_blocked(SIGBUS));
    int error = threads_fail ? EAGAIN : real_create(thread, attributes, start, argument);
    threads_started += error == 0;
    if (threads_started - threads_joined > most_threads)
        most_threads = threads_started - threads_joined;
    return error;
}

int pthread_join(pthread_t thread, void **result) {
    threads_joined++;
    /* The real one acts on a cancellation only if it has to wait. */
    pthread_testcancel();
    return real_join(thread, result);
}

/* Fails each allocation of each question in turn, until a call gets by without reaching it. */
static void fail_each_allocation(view grid, uint32_t threads) {
    grid.options.threads = threads;
    examiner self = examiner_new(&grid);
    long refusals = 0;
    /* The first thread leaves glibc a little memory, which it uses again for every later one. */
    CHECK_EQUAL(ask(&self, MIN_HEALTH), DUNGEON_OK);
    for (question which = MIN_HEALTH; which < QUESTIONS; which++) {
        for (long doomed = 0, reached = 1; reached; doomed++) {
            long live_before = live_bytes;
            allocations = 0;
            doomed_allocation = doomed;
            dungeon_status status = ask(&self, which);
            doomed_allocation = -1;
            reached = allocations > doomed;
            refusals += status == DUNGEON_ERR_OUT_OF_MEMORY;
            CHECK_EQUAL(threads_joined, threads_started);
            CHECK_EQUAL(live_bytes, live_before);
            /* Where it is pthread_create that runs out, fewer threads do the work. */
            if (threads > 1 && status == DUNGEON_OK) continue;
            CHECK_EQUAL(status, reached ? DUNGEON_ERR_OUT_OF_MEMORY : DUNGEON_OK);
        }
    }
    CHECK(refusals >= QUESTIONS);
    examiner_free(&self);
    free(grid.cells);
}

static void test_failures(void) {
    view walled = random_grid(200, 600, DUNGEON_TYPE_I16, 90);
    walled.options.flags = DUNGEON_FLAG_WALLS | DUNGEON_FLAG_COSTS;
    walled.options.wall_value = 100;
    fill_randomly(&walled, 90);
    fail_each_allocation(walled, 1);
    fail_each_allocation(random_grid(600, 600, DUNGEON_TYPE_I8, 100), 1);
    fail_each_allocation(random_grid(1100, 45, DUNGEON_TYPE_I32, 100), 1);
    fail_each_allocation(random_grid(45, 2100, DUNGEON_TYPE_I64, (int64_t)1 << 40), 1);
    fail_each_allocation(random_grid(130, 16200, DUNGEON_TYPE_I16, 100), 2);
}

static void takes_no_heap(size_t rows, size_t cols, uint32_t type, int64_t scale, uint32_t flags) {
    view grid = random_grid(rows, cols, type, scale);
    grid.options.flags = flags;
    grid.options.wall_value = flags & DUNGEON_FLAG_WALLS ? 100 : 0;
    fill_randomly(&grid, scale);
    examiner self = examiner_new(&grid);
    for (question which = MIN_HEALTH; which < QUESTIONS; which++) {
        allocations = 0;
        CHECK_EQUAL(ask(&self, which), DUNGEON_OK);
        /* The via table always keeps its profiles on the heap. The questions that explain a level
         * keep a table or a route, which is long for a thin grid. */
        int explains = which == EXPLAIN || which == MARGIN_TABLE || which == LEAST_CAP;
        /* Mending needs more room the more layers it takes. */
        if (which == MEND && rows * cols > 12 * 10) continue;
        CHECK_EQUAL(allocations > 0, which == VIA_TABLE || (explains && rows * cols > 40 * 40));
    }
    examiner_free(&self);
    free(grid.cells);
}

static void test_no_heap(void) {
    static const size_t shapes[][2] = {{1, 1},    {3, 3},    {12, 10},  {30, 30}, {40, 40},
                                       {1, 3000}, {3000, 1}, {4, 3000}, {3000, 4}};
    for (size_t i = 0; i < COUNT(shapes); i++) {
        for (uint32_t flags = 0; flags <= (DUNGEON_FLAG_WALLS | DUNGEON_FLAG_COSTS); flags++) {
            takes_no_heap(shapes[i][0], shapes[i][1], DUNGEON_TYPE_I8, 90, flags);
            takes_no_heap(shapes[i][0], shapes[i][1], DUNGEON_TYPE_I64, (int64_t)1 << 40, flags);
        }
    }
}

/* The most threads that a call has running at once, beside the caller's. */
static long threads_for(const examiner *self, question which) {
    threads_started = threads_joined = most_threads = 0;
    CHECK_EQUAL(ask(self, which), DUNGEON_OK);
    CHECK_EQUAL(threads_joined, threads_started);
    CHECK(!is_blocked(SIGINT));
    return most_threads;
}

static void test_threads(void) {
    cpu_set_t allowed;
    CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
    long other_cores = CPU_COUNT(&allowed) - 1;
    view small = random_grid(200, 200, DUNGEON_TYPE_I32, 100),
         large = random_grid(3000, 3000, DUNGEON_TYPE_I8, 100);
    examiner of_small = examiner_new(&small), of_large = examiner_new(&large);
    small.options.threads = UINT32_MAX;
    for (question which = MIN_HEALTH; which < QUESTIONS; which++) {
        CHECK_EQUAL(threads_for(&of_small, which), 0);
        for (large.options.threads = 0; large.options.threads <= 2; large.options.threads++)
            CHECK_EQUAL(threads_for(&of_large, which), large.options.threads == 2 &&
                                                           which != REPLAY && which != ROUTE_NEED &&
                                                           other_cores > 0);
        large.options.threads = UINT32_MAX;
        CHECK(threads_for(&of_large, which) <= other_cores);
        threads_fail = 1;
        CHECK_EQUAL(threads_for(&of_large, which), 0);
        threads_fail = 0;
    }
}

static void *ask_while_cancelled(void *examiner) {
    CHECK(pthread_cancel(pthread_self()) == 0);
    for (question which = MIN_HEALTH; which < QUESTIONS; which++)
        questions_answered += ask(examiner, which) == DUNGEON_OK;
    pthread_testcancel();
    return NULL;
}

/* No call acts on a cancellation, and the caller's own next cancellation point still does. */
static void test_cancellation(void) {
    view grid = random_grid(1500, 1500, DUNGEON_TYPE_I8, 100);
    grid.options.threads = 2;
    examiner self = examiner_new(&grid);
    pthread_t caller;
    void *result;
    CHECK(real_create(&caller, NULL, ask_while_cancelled, &self) == 0);
    CHECK(real_join(caller, &result) == 0 && result == PTHREAD_CANCELED);
    CHECK_EQUAL(questions_answered, QUESTIONS);
    CHECK_EQUAL(threads_joined, threads_started);
}

/* With strides {1, 1}, cell (r, c) is byte r + c: billions of cells, and every route alike. */
static void solve_diagonals(size_t rows, size_t cols, int with_route, long most_bytes) {
    const ptrdiff_t strides[] = {1, 1};
    size_t length = rows + cols - 1;
    int8_t *cells = malloc(length);
    uint8_t *moves = malloc(length);
    int64_t need = 1, health;
    CHECK(cells && moves);
    for (size_t i = length; i--;) {
        cells[i] = (int8_t)(40 - (int)(i * 7919 % 151));
        need = need - cells[i] < 1 ? 1 : need - cells[i];
    }
    long before = peak_bytes = live_bytes;
    CHECK_EQUAL(with_route ? dungeon_route(cells, rows, cols, DUNGEON_TYPE_I8, strides, NULL, moves,
                                           length, &health)
                           : dungeon_min_health_ex(cells, rows, cols, DUNGEON_TYPE_I8, strides,
                                                   NULL, &health),
                DUNGEON_OK);
    CHECK_EQUAL(health, need);
    for (size_t i = 0; with_route && i + 1 < length; i++)
        CHECK_EQUAL(moves[i], i + 1 < cols ? 'R' : 'D');
    CHECK(peak_bytes - before <= most_bytes);
    CHECK_EQUAL(live_bytes, before);
    free(cells);
    free(moves);
}

static void explaining_takes_at_most_16_bytes_a_cell(size_t rows, size_t cols) {
    view grid = random_grid(rows, cols, DUNGEON_TYPE_I32, 100);
    examiner self = examiner_new(&grid);
    for (question which = EXPLAIN; which <= MARGIN_TABLE; which++) {
        long before = peak_bytes = live_bytes;
        CHECK_EQUAL(ask(&self, which), DUNGEON_OK);
        CHECK(peak_bytes - before <= (long)(16 * rows * cols));
    }
    examiner_free(&self);
    free(grid.cells);
}

static void test_memory(void) {
    enum { MIB = 1 << 20 };
    explaining_takes_at_most_16_bytes_a_cell(1500, 1500);
    explaining_takes_at_most_16_bytes_a_cell(1, 1000000);
    explaining_takes_at_most_16_bytes_a_cell(1000000, 1);
    explaining_takes_at_most_16_bytes_a_cell(20, 50000);
    solve_diagonals(3, 3, 0, 0);
    solve_diagonals(50, 2000000, 0, MIB);
    solve_diagonals(2000000, 50, 0, MIB);
    solve_diagonals(2, 5000000, 1, MIB);
    solve_diagonals(50000, 50000, 0, 2 * MIB);
    solve_diagonals(50000, 50000, 1, 40 * MIB);
}

int main(int argc, char **argv) {
    *(void **)&real_create = dlsym(RTLD_NEXT, "pthread_create");
    *(void **)&real_join = dlsym(RTLD_NEXT, "pthread_join");
    CHECK(argc == 2 && real_create && real_join);
    if (strcmp(argv[1], "failures") == 0) test_failures();
    else if (strcmp(argv[1], "no_heap") == 0) test_no_heap();
    else if (strcmp(argv[1], "threads") == 0) test_threads();
    else if (strcmp(argv[1], "cancellation") == 0) test_cancellation();
    else if (strcmp(argv[1], "memory") == 0) test_memory();
    else return 2;
    return 0;
}
