#define _POSIX_C_SOURCE 200809L
#include "draw.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SCREEN_COLS = 80, MAX_CELL_ROWS = 40, MAP_ROWS = 24, MAP_COLS = 72 };
enum { OFF_ROUTE, ON_ROUTE, MARKED };

static int wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_styled(int has_colour, int kind, const char *text) {
    static const char *const styles[] = {"\033[2m", "\033[1;32m", "\033[1;31m"};
    printf("%s%s%s", has_colour ? styles[kind] : "", text, has_colour ? "\033[0m" : "");
}

/* The route as it falls on a canvas that has no more rows or columns than the grid. */
typedef struct {
    size_t rows, cols;
    unsigned char kinds[MAX_CELL_ROWS][SCREEN_COLS];
} canvas;

static void trace(canvas *self, const grid *dungeon, const uint8_t *moves, size_t marked) {
    size_t move_count = dungeon->rows + dungeon->cols - 2;
    uint64_t row = 0;
    for (size_t step = 0; step <= move_count; step++) {
        unsigned char *kind = &self->kinds[row * self->rows / dungeon->rows]
                                          [(step - row) * self->cols / dungeon->cols];
        if (*kind != MARKED) *kind = step == marked ? MARKED : ON_ROUTE;
        if (step < move_count && moves[step] == DUNGEON_MOVE_DOWN) row++;
    }
}

int is_wall(int64_t cell, const dungeon_options *options) {
    return (options->flags & DUNGEON_FLAG_WALLS) && cell == options->wall_value;
}

static int spell_cell(char text[24], int64_t cell, const dungeon_options *options) {
    return is_wall(cell, options) ? snprintf(text, 24, "#") : snprintf(text, 24, "%" PRId64, cell);
}

/* What a character of the map shows for the cells that fall on it. A thin wall must not vanish. */
static char terrain(const canvas *self, const grid *dungeon, const dungeon_options *options,
                    uint64_t row, uint64_t col) {
    uint64_t cells = 0, walls = 0;
    for (uint64_t r = (row * dungeon->rows + self->rows - 1) / self->rows;
         r * self->rows / dungeon->rows == row; r++)
        for (uint64_t c = (col * dungeon->cols + self->cols - 1) / self->cols;
             c * self->cols / dungeon->cols == col; c++)
            cells++, walls += (uint64_t)is_wall(dungeon->cells[r * dungeon->cols + c], options);
    return walls == 0 ? '.' : 2 * walls >= cells ? '#' : '+';
}

/* The characters in the longest cell, or 0 if the cells do not fit a screen. */
static int cell_width(const grid *dungeon, const dungeon_options *options) {
    if (dungeon->rows > MAX_CELL_ROWS || dungeon->cols > SCREEN_COLS) return 0;
    int width = 0;
    for (size_t i = 0; i < dungeon->rows * dungeon->cols; i++) {
        char text[24];
        int length = spell_cell(text, dungeon->cells[i], options);
        if (length > width) width = length;
    }
    return dungeon->cols * (size_t)(width + 2) <= SCREEN_COLS ? width : 0;
}

void draw_route(const grid *dungeon, const dungeon_options *options, const uint8_t *moves,
                size_t marked) {
    int width = cell_width(dungeon, options), has_colour = wants_colour();
    canvas picture = {.rows = dungeon->rows, .cols = dungeon->cols};
    if (width == 0) {
        if (picture.rows > MAP_ROWS) picture.rows = MAP_ROWS;
        if (picture.cols > MAP_COLS) picture.cols = MAP_COLS;
        printf("%zu x %zu cells as a map of %zu x %zu; * is the route, ! the lowest health\n",
               dungeon->rows, dungeon->cols, picture.rows, picture.cols);
        if (options->flags & DUNGEON_FLAG_WALLS) puts("# is mostly walls, + some walls");
    } else {
        puts("[ ] is the route, < > the lowest health");
    }
    trace(&picture, dungeon, moves, marked);
    for (size_t row = 0; row < picture.rows; row++) {
        for (size_t col = 0; col < picture.cols; col++) {
            int kind = picture.kinds[row][col];
            char cell[24], text[SCREEN_COLS + 1] = {".*!"[kind]};
            if (width == 0 && kind == OFF_ROUTE && options->flags & DUNGEON_FLAG_WALLS)
                *text = terrain(&picture, dungeon, options, row, col);
            if (width > 0) {
                spell_cell(cell, dungeon->cells[row * dungeon->cols + col], options);
                const char *closing = kind == MARKED           ? ">"
                                      : kind == ON_ROUTE       ? "]"
                                      : col + 1 < picture.cols ? " "
                                                               : "";
                snprintf(text, sizeof text, "%c%*s%s", " [<"[kind], width, cell, closing);
            }
            print_styled(has_colour, kind, text);
        }
        putchar('\n');
    }
}

void draw_table(const grid *dungeon, const dungeon_options *options, const int64_t *entries) {
    int64_t largest = 0;
    for (size_t i = 0; i < dungeon->rows * dungeon->cols; i++)
        if (entries[i] > largest && entries[i] != DUNGEON_UNREACHABLE) largest = entries[i];
    int width = snprintf(NULL, 0, "%" PRId64, largest);
    for (size_t i = 0; i < dungeon->rows * dungeon->cols; i++) {
        if (entries[i] != DUNGEON_UNREACHABLE) printf("%*" PRId64, width, entries[i]);
        else printf("%*s", width, is_wall(dungeon->cells[i], options) ? "#" : "-");
        putchar((i + 1) % dungeon->cols ? ' ' : '\n');
    }
}

void draw_marks(const grid *dungeon, const char *marks, const char *ranking) {
    int fits = dungeon->rows <= MAX_CELL_ROWS && dungeon->cols <= SCREEN_COLS;
    size_t rows = fits || dungeon->rows < MAP_ROWS ? dungeon->rows : MAP_ROWS;
    size_t cols = fits || dungeon->cols < MAP_COLS ? dungeon->cols : MAP_COLS;
    char picture[MAX_CELL_ROWS][SCREEN_COLS + 1] = {{0}};
    if (!fits)
        printf("%zu x %zu cells as a map of %zu x %zu\n", dungeon->rows, dungeon->cols, rows, cols);
    for (uint64_t i = 0; i < dungeon->rows * dungeon->cols; i++) {
        char *shown = &picture[i / dungeon->cols * rows / dungeon->rows]
                              [i % dungeon->cols * cols / dungeon->cols];
        if (strchr(ranking, marks[i]) < strchr(ranking, *shown)) *shown = marks[i];
    }
    for (size_t row = 0; row < rows; row++) puts(picture[row]);
}
