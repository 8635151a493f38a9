/* Solves a file of raw int32_t cells by strips, bottom first, in memory that does not grow with
 * the number of rows. Each strip's top edge is the next one's bottom edge. */
#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "dungeon.h"

#define USAGE \
    "usage: stream FILE ROWS COLS\nFILE holds ROWS x COLS native-endian int32_t, row after row.\n"

enum { STRIP_BYTES = 8 << 20 };

static int parse_count(const char *text, uint64_t *count) {
    errno = 0;
    *count = strtoull(text, NULL, 10);
    return errno == 0 && *count > 0 && text[strspn(text, "0123456789")] == '\0';
}

static int check_size(FILE *file, const char *path, uint64_t rows, uint64_t cols) {
    struct stat about;
    if (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode)) {
        fprintf(stderr, "%s: not a regular file, which is needed to read from the end\n", path);
        return 0;
    }
    if (cols > PTRDIFF_MAX / sizeof(int64_t) || rows > INT64_MAX / sizeof(int32_t) / cols) {
        fprintf(stderr, "%s: no file has the size of %" PRIu64 " x %" PRIu64 " cells\n", path, rows,
                cols);
        return 0;
    }
    uint64_t size = (uint64_t)about.st_size, wanted = rows * cols * sizeof(int32_t);
    if (size != wanted)
        fprintf(stderr,
                "%s: its size is %" PRIu64 " bytes, but %" PRIu64 " x %" PRIu64
                " int32_t cells take %" PRIu64 "\n",
                path, size, rows, cols, wanted);
    return size == wanted;
}

/* Returns NULL with the answer in `*health`, or the reason why not. */
static const char *solve(FILE *file, uint64_t rows, size_t cols, int64_t *health) {
    size_t row_bytes = cols * sizeof(int32_t), strip_rows = STRIP_BYTES / row_bytes + 1;
    int32_t *cells = malloc(strip_rows * row_bytes);
    int64_t *edge = malloc(cols * sizeof *edge);
    const char *fault = cells && edge ? NULL : strerror(ENOMEM);
    int shows_progress = isatty(STDERR_FILENO);

    for (uint64_t end = rows; !fault && end > 0;) {
        size_t height = end < strip_rows ? (size_t)end : strip_rows;
        /* With no edge below or to the right, the strip holds the last cell. */
        const int64_t *below = end == rows ? NULL : edge;
        end -= height;
        if (fseeko(file, (off_t)(end * row_bytes), SEEK_SET) != 0 ||
            fread(cells, row_bytes, height, file) != height) {
            fault = feof(file) ? "the file shrank while it was being read" : strerror(errno);
            break;
        }
        dungeon_status status =
            dungeon_tile(DUNGEON_GRID(cells, height, cols), NULL, below, NULL, edge, NULL);
        if (status == DUNGEON_OK) *health = edge[0];
        else fault = dungeon_status_message(status);
        if (shows_progress)
            fprintf(stderr, "\r%3.0f%% of %" PRIu64 " rows",
                    100.0 * (double)(rows - end) / (double)rows, rows);
    }
    if (shows_progress) fputc('\n', stderr);
    free(cells);
    free(edge);
    return fault;
}

int main(int argc, char **argv) {
    uint64_t rows, cols;
    if (argc == 2 && strcmp(argv[1], "--help") == 0) return fputs(USAGE, stdout) == EOF;
    if (argc != 4 || !parse_count(argv[2], &rows) || !parse_count(argv[3], &cols)) {
        fputs(USAGE "ROWS and COLS are whole numbers of at least 1.\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "rb");
    if (!file) {
        fprintf(stderr, "%s: cannot open: %s\n", argv[1], strerror(errno));
        return 2;
    }
    int64_t health = 0;
    int fits = check_size(file, argv[1], rows, cols);
    const char *fault = fits ? solve(file, rows, (size_t)cols, &health) : NULL;
    fclose(file);
    if (fault) fprintf(stderr, "%s: %s\n", argv[1], fault);
    if (!fits || fault) return 2;
    printf("min health: %" PRId64 "\n", health);
    return 0;
}
