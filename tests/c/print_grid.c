/* Usage: print_grid MOST_CELLS. Prints the grid on standard input as the text reader sees it. */
#include <inttypes.h>

#include "../../examples/c/reader/grid_text.h"
#include "check.h"

int main(int argc, char **argv) {
    grid found;
    CHECK(argc == 2);
    if (!grid_text_read(stdin, "grid", strtoul(argv[1], NULL, 10), stderr, &found)) return 2;
    for (size_t i = 0; i < found.rows * found.cols; i++)
        printf("%s%" PRId64, i == 0 ? "" : i % found.cols ? " " : " / ", found.cells[i]);
    free(found.cells);
    return 0;
}
