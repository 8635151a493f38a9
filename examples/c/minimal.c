#include <inttypes.h>
#include <stdio.h>

#include "dungeon.h"

int main(void) {
    const int cells[3][3] = {{-2, -3, 3}, {-5, -10, 1}, {10, 30, -5}};
    int64_t health;
    if (dungeon_min_health_ex(DUNGEON_GRID(cells, 3, 3), NULL, &health) != DUNGEON_OK) return 1;
    printf("min health: %" PRId64 "\n", health);
}
