/* Finds the least health the other classic way: by asking "can he make it from here?". */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "dungeon.h"

static const int cells[3][3] = {{-2000, -3000, 3000}, {-5000, -10000, 1000}, {10000, 30000, -4000}};
static int passes;

static dungeon_status checked(dungeon_status status) {
    if (status >= 0) return status;
    fprintf(stderr, "%s\n", dungeon_status_message(status));
    exit(2);
}

static int survives(int64_t start) {
    int64_t left;
    passes++;
    return checked(dungeon_best_exit(DUNGEON_GRID(cells, 3, 3), NULL, start, &left)) == DUNGEON_OK;
}

int main(void) {
    /* Doubling finds an upper bound, where a guessed one would fail on some grid. */
    int64_t dies = 0, lives = 1, direct;
    for (; !survives(lives); lives *= 2) dies = lives;
    while (lives - dies > 1) {
        int64_t middle = dies + (lives - dies) / 2;
        if (survives(middle)) lives = middle;
        else dies = middle;
    }
    printf("by bisection: %" PRId64 ", in %d passes\n", lives, passes);

    checked(dungeon_min_health_ex(DUNGEON_GRID(cells, 3, 3), NULL, &direct));
    printf("directly: %" PRId64 ", in 1 pass\n", direct);
}
