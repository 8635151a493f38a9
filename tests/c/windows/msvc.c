/* A program for Microsoft's ABI that needs no C library. Its exit status is the answer. */
#include "dungeon.h"

int start(void) {
    static const int32_t cells[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    int64_t health = 0;
    dungeon_min_health(cells, 3, 3, &health);
    return (int)health;
}
