/* Usage: print_grid MAX_CELLS [--header] [--index]
 * Prints the grids on standard input as the reader sees them: / ends a row, | a grid, # is a wall.
 */
#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "../../examples/solve/reader/grid_file.h"
#include "check.h"

int main(int argc, char **argv) {
    CHECK(argc >= 2);
    read_options options = {"grid", stderr, strtoul(argv[1], NULL, 10), 0, 0};
    for (int i = 2; i < argc; i++)
        *(strcmp(argv[i], "--header") == 0 ? &options.has_header : &options.has_index) = 1;
    grid_file file;
    int is_read = grid_file_read(stdin, options, &file);
    for (const grid *found = file.grids; is_read && found < file.grids + file.grid_count; found++) {
        for (size_t i = 0; i < found->rows * found->cols; i++) {
            fputs(i % found->cols ? " " : i > 0 ? " / " : found > file.grids ? " | " : "", stdout);
            if (file.is_wall && file.is_wall[found->cells - file.cells + (ptrdiff_t)i])
                putchar('#');
            else printf("%" PRId64, found->cells[i]);
        }
    }
    grid_file_free(&file);
    return is_read ? 0 : 2;
}
