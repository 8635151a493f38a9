#include "from_start.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "draw.h"
#include "no_route.h"

/* Every route crosses each diagonal once, so a live cell that is alone on its diagonal is on all.
 */
static size_t mark_chokepoints(const grid *dungeon, char *marks) {
    size_t area = dungeon->rows * dungeon->cols, cols = dungeon->cols, count = 0;
    unsigned char *live_on = memset(resize(NULL, dungeon->rows + cols, 1), 0, dungeon->rows + cols);
    for (size_t i = 0; i < area; i++)
        if (marks[i] == 'o' && live_on[i / cols + i % cols] < 2) live_on[i / cols + i % cols]++;
    for (size_t i = 1; i + 1 < area; i++)
        if (marks[i] == 'o' && live_on[i / cols + i % cols] == 1) marks[i] = '!', count++;
    free(live_on);
    return count;
}

void print_from_start(const grid *dungeon, const dungeon_options *options, int64_t start,
                      const int64_t *healths, const int64_t *via) {
    size_t area = dungeon->rows * dungeon->cols, live = 0;
    char *marks = resize(NULL, area, 1);
    for (size_t i = 0; i < area; i++) {
        int is_live = via[i] != DUNGEON_UNREACHABLE && via[i] <= start;
        marks[i] = is_live                               ? 'o'
                   : healths[i] > 0                      ? '-'
                   : is_wall(dungeon->cells[i], options) ? '#'
                                                         : '.';
        live += (size_t)is_live;
    }
    printf("\nfrom a start health of %" PRId64 ": ", start);
    if (live > 0) {
        printf("he makes it, with at most %" PRId64 " left\n", healths[area - 1]);
        printf("live cells: %zu, chokepoints: %zu\n", live, mark_chokepoints(dungeon, marks));
    } else {
        puts("he does not make it");
        print_least_cap(dungeon, *options, start);
        print_furthest(dungeon, healths);
    }
    puts("o is live, ! a chokepoint, - reached in vain, . not reached, # a wall");
    draw_marks(dungeon, marks, "!o-.#");
    free(marks);
}
