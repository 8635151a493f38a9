/* Usage: print_grid MAX_CELLS [--header] [--index[=N]] [ID...]
 * Prints the grids on standard input as the reader sees them: / ends a row, | a grid, # is no data,
 * and a word is in angle brackets.
 */
#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "../../examples/solve/reader/grid_file.h"
#include "check.h"

int main(int argc, char **argv) {
    CHECK(argc >= 2);
    span ids[8];
    read_options options = {
        .name = "grid", .messages = stderr, .max_cells = strtoul(argv[1], NULL, 10), .ids = ids};
    CHECK(argc < 10);
    for (int i = 2; i < argc; i++) {
        if (strcmp(argv[i], "--header") == 0) {
            options.has_header = 1;
        } else if (strncmp(argv[i], "--index", 7) == 0) {
            options.has_index = 1;
            options.label_columns = argv[i][7] ? strtoul(argv[i] + 8, NULL, 10) : 1;
        } else {
            ids[options.id_count] = (span){argv[i], strchr(argv[i], '\0')};
            options.are_numbers_ids |= number_begins(ids[options.id_count++]);
        }
    }
    grid_file file;
    int is_read = grid_file_read(stdin, options, &file);
    for (const grid *found = file.grids; is_read && found < file.grids + file.grid_count; found++) {
        for (size_t i = 0; i < found->rows * found->cols; i++) {
            fputs(i % found->cols ? " " : i > 0 ? " / " : found > file.grids ? " | " : "", stdout);
            cell_kind kind = file.kinds[found->cells - file.cells + (ptrdiff_t)i];
            if (kind == CELL_NO_DATA) putchar('#');
            else if (kind == CELL_WORD) printf("<%s>", ids[found->cells[i]].start);
            else printf("%" PRId64, found->cells[i]);
        }
    }
    grid_file_free(&file);
    return is_read ? 0 : 2;
}
