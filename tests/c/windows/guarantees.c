/* What only Windows can show: its threads, and its alignment. */
#include <windows.h>

#include "../check.h"
#include "../questions.h"

static LONG started, ended;

static void NTAPI count_thread(void *module, DWORD reason, void *unused) {
    (void)module, (void)unused;
    if (reason == DLL_THREAD_ATTACH) InterlockedIncrement(&started);
    if (reason == DLL_THREAD_DETACH) InterlockedIncrement(&ended);
}

/* The loader calls what lies in this section for each thread of the process. */
__attribute__((section(".CRT$XLB"), used)) const PIMAGE_TLS_CALLBACK on_thread = count_thread;

/* 32-bit MSVC may put an int64_t or the options anywhere that is a multiple of 4. */
static void test_alignment(void) {
    const int32_t cells[] = {-2, -3};
    const dungeon_options options = DUNGEON_OPTIONS_INIT;
    const int64_t below[] = {9, 9};
    static __attribute__((aligned(8))) char room[4 + 32 + 2 * sizeof(int64_t)];
    void *odd_options = memcpy(room + 4, &options, 32),
         *odd = memcpy(room + 36, below, sizeof below);
    dungeon_status expected = sizeof(void *) == 4 ? DUNGEON_OK : DUNGEON_ERR_MISALIGNED;
    int64_t found[2];
    CHECK_EQUAL(
        dungeon_tile(cells, 1, 2, DUNGEON_TYPE_I32, NULL, odd_options, odd, NULL, odd, NULL),
        expected);
    memcpy(found, odd, sizeof found);
    CHECK_EQUAL(found[0], expected == DUNGEON_OK ? 11 : 9);
    CHECK_EQUAL(dungeon_need_table(cells, 1, 2, DUNGEON_TYPE_I32, NULL, NULL, odd, 2), expected);
    CHECK_EQUAL(dungeon_min_health(cells, 1, 2, odd), expected);
    memcpy(found, odd, sizeof found);
    CHECK(expected != DUNGEON_OK || (found[0] == 6 && found[1] == 4));
}

int main(void) {
    DWORD_PTR allowed, all;
    CHECK(GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all));
    int has_other_cores = (allowed & (allowed - 1)) != 0;
    view grid = random_grid(1500, 1500, DUNGEON_TYPE_I8, 100);
    examiner self = examiner_new(&grid);
    for (question which = MIN_HEALTH; which < QUESTIONS; which++) {
        for (grid.options.threads = 1; grid.options.threads <= 2; grid.options.threads++) {
            started = ended = 0;
            CHECK_EQUAL(ask(&self, which), DUNGEON_OK);
            /* The least cap and mending start a thread for each of their passes. */
            CHECK_EQUAL(which == LEAST_CAP || which == MEND ? started > 0 : started,
                        grid.options.threads == 2 && which != REPLAY && which != ROUTE_NEED &&
                            has_other_cores);
            CHECK_EQUAL(ended, started);
        }
    }
    test_alignment();
    puts("threads and alignment: ok");
    return 0;
}
