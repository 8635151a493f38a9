/* Seeded damage to grid files: the reader must read each, or refuse it with a line and column. */
#define _POSIX_C_SOURCE 200809L
#include <string.h>

#include "../../examples/solve/reader/grid_file.h"
#include "check.h"

enum { ROUNDS = 100000, MAX_BYTES = 400, MAX_CELLS = 12 };

static size_t below(size_t bound) {
    static uint64_t state = 174;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (size_t)(state >> 33) % bound;
}

static size_t mutate(char *bytes, size_t length) {
    static const char *const pieces[] = {",",
                                         ";",
                                         "\t",
                                         " ",
                                         "\r",
                                         "\n",
                                         "[",
                                         "]",
                                         "{",
                                         "}",
                                         "\"",
                                         "'",
                                         "-",
                                         "+",
                                         ".",
                                         "e",
                                         "000",
                                         "# ",
                                         "=",
                                         "(",
                                         ")",
                                         "```",
                                         "e99999999999999999999",
                                         "9223372036854775808",
                                         "\xE2\x88\x92",
                                         "\xE2",
                                         "\xC2\xA0",
                                         "\xEF\xBB\xBF",
                                         "\xFF\xFE",
                                         "dtype=",
                                         "#",
                                         "nan",
                                         "<",
                                         "\\",
                                         ":",
                                         "1"};
    size_t at = below(length + 1), cut = below(3) ? below(2) : below(length - at + 1);
    char any_byte = (char)below(256);
    const char *piece = below(6) ? pieces[below(COUNT(pieces))] : &any_byte;
    size_t added = below(3) == 0 ? 0 : piece == &any_byte ? 1 : strlen(piece);
    if (at + cut > length || length + added > MAX_BYTES) return length;
    memmove(bytes + at + added, bytes + at + cut, length - at - cut);
    memcpy(bytes + at, piece, added);
    return length - cut + added;
}

int main(void) {
    static const char *const seeds[] = {"-2,-3,3\r\n-5,-10,1\r\n10,30,-5\r\n",
                                        "Level one\na;b\n\"1\";+2.0;\n;;\n3e+00;\xE2\x88\x92"
                                        "4;\n",
                                        "array([[ 1,  2],\n       [ 3, -4]], dtype=int8)",
                                        "[[1. 2.\n  3.]\n [4. 5.\n  6.]]\n",
                                        "\t1\t200\n\t3 4\n",
                                        "2 # cases\n1 3\n1 2 3\n2 1\n4\n5\n",
                                        "ncols 2\nnrows 2\nNODATA_value nan\n1 nan\n3 4\n",
                                        "\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8\n",
                                        "a b\n0 5 6\n1 7 8\n",
                                        "{\"name\": \"a\\\"\", \"grid\": [[1, 2], [3, 4]]}",
                                        "map\n..@\n#..\n",
                                        "-9223372036854775808 9223372036854775807"};
    long outcomes[2] = {0, 0};
    for (long round = 0; round < ROUNDS; round++) {
        char bytes[2 * MAX_BYTES + 2], said[4096] = "";
        size_t length = strlen(strcpy(bytes, seeds[below(COUNT(seeds))]));
        if (below(10) == 0) {
            for (size_t i = length; i--;) bytes[2 * i + 2] = bytes[i], bytes[2 * i + 3] = '\0';
            memcpy(bytes, "\xFF\xFE", 2);
            length = 2 * length + 2;
        }
        for (size_t count = 1 + below(4); count--;) length = mutate(bytes, length);
        if (length == 0) continue;

        FILE *file = fmemopen(bytes, length, "rb"),
             *messages = fmemopen(said, sizeof said - 1, "w");
        CHECK(file && messages);
        grid_file found;
        static const char names[] = ".#@1nan";
        const span ids[] = {{names, names + 1},
                            {names + 1, names + 2},
                            {names + 2, names + 3},
                            {names + 3, names + 4},
                            {names + 4, names + 7}};
        size_t labels = below(8) == 0 ? below(3) : 0,
               id_count = below(2) ? 0 : below(COUNT(ids) + 1);
        read_options options = {
            "grid", messages, MAX_CELLS, below(8) == 0, labels > 0 || below(8) == 0,
            labels, ids,      id_count,  id_count > 3};
        int is_read = grid_file_read(file, options, &found);
        fclose(file);
        fclose(messages);
        outcomes[is_read]++;
        if (is_read) {
            size_t cells = 0;
            for (const grid *each = found.grids; each < found.grids + found.grid_count; each++) {
                CHECK(each->rows > 0 && each->cols > 0 && each->cells == found.cells + cells);
                cells += each->rows * each->cols;
            }
            CHECK(cells > 0 && cells == found.cell_count && cells <= MAX_CELLS);
            /* Lets a sanitizer see whether the last cell is there. */
            (void)*(volatile int64_t *)&found.cells[cells - 1];
            for (size_t i = 0; i < cells; i++)
                CHECK(found.kinds[i] != CELL_WORD || (size_t)found.cells[i] < id_count);
        } else {
            CHECK(strncmp(said, "grid: line ", 11) == 0 && strstr(said, ", column ") &&
                  !strstr(said, ": note: "));
        }
        grid_file_free(&found);
    }
    CHECK(outcomes[0] > ROUNDS / 10 && outcomes[1] > ROUNDS / 10);
    return 0;
}
