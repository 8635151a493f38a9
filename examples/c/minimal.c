#include <inttypes.h>
#include <stdio.h>

#include "dungeon.h"

int main(void) {
    const int32_t cells[] = {
        -2, -3,  3,  /* row 0 */
        -5, -10, 1,  /* row 1 */
        10, 30,  -5, /* row 2 */
    };
    int64_t health;
    dungeon_status status = dungeon_min_health(cells, 3, 3, &health);
    if (status != DUNGEON_OK) {
        fprintf(stderr, "%s\n", dungeon_status_message(status));
        return 1;
    }
    printf("min health: %" PRId64 "\n", health);
    return 0;
}
