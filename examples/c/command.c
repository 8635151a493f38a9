#include "command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "reader/number.h"

enum { MOST_CELLS = 50000000 };

#define USAGE "usage: [FILE|-] [--wall N] [--max-health N] [--costs] [--help]\n"

static void print_help(const char *summary) {
    printf(
        "%s\n\n" USAGE
        "\n"
        "  FILE            whole numbers, a row to a line or as [[1,2],[3,4]]; at most %d cells\n"
        "  -               read the grid from standard input; with neither, solve a 3x3 sample\n"
        "  --wall N        cells equal to N cannot be entered\n"
        "  --max-health N  health never exceeds N\n"
        "  --costs         subtract cells from health instead of adding them\n\n"
        "Exits 0 when solved, 1 where there is no route, and 2 on bad input.\n",
        summary, MOST_CELLS);
}

static int refuse(const char *argument, const char *fault) {
    fprintf(stderr, "%s: %s\n" USAGE, argument, fault);
    return 0;
}

/* If `**next` is `name` or `name=N`, the text of its value, else NULL. Moves past a separate value.
 */
static const char *option_value(char ***next, const char *name) {
    size_t length = strlen(name);
    const char *argument = **next;
    if (strncmp(argument, name, length) != 0) return NULL;
    if (argument[length] == '=') return argument + length + 1;
    if (argument[length] != '\0') return NULL;
    return (*next)[1] ? *++*next : "";
}

static int parse_number(const char *value, int64_t *number) {
    return number_parse(value, value + strlen(value), number) == NUMBER_OK;
}

static int parse_arguments(char **next, const char **path, dungeon_options *options) {
    for (const char *value; *next; next++) {
        if (strcmp(*next, "--costs") == 0) {
            options->flags |= DUNGEON_FLAG_COSTS;
        } else if ((value = option_value(&next, "--wall")) != NULL) {
            if (options->flags & DUNGEON_FLAG_WALLS)
                return refuse("--wall", "can be given only once");
            if (!parse_number(value, &options->wall_value))
                return refuse("--wall", "needs a whole number that fits in 64 bits");
            options->flags |= DUNGEON_FLAG_WALLS;
        } else if ((value = option_value(&next, "--max-health")) != NULL) {
            if (!parse_number(value, &options->max_health) || options->max_health < 1)
                return refuse("--max-health",
                              "needs a whole number of at least 1 that fits in 64 bits");
        } else if (**next == '-' && (*next)[1] != '\0') {
            return refuse(*next, "unknown option");
        } else if (*path) {
            return refuse(*next, "only one grid can be given");
        } else {
            *path = *next;
        }
    }
    return 1;
}

static int read_grid(const char *path, grid *out) {
    if (strcmp(path, "-") == 0)
        return grid_text_read(stdin, "standard input", MOST_CELLS, stderr, out);
    FILE *file = fopen(path, "rb");
    if (!file) {
        fprintf(stderr, "%s: cannot open: %s\n", path, strerror(errno));
        return 0;
    }
    int is_read = grid_text_read(file, path, MOST_CELLS, stderr, out);
    fclose(file);
    return is_read;
}

int command_run(int argc, char **argv, const char *summary, command_solver *solver) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(summary);
            return EXIT_SOLVED;
        }
    }
    int64_t sample[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    grid dungeon = {sample, 3, 3};
    dungeon_options options = DUNGEON_OPTIONS_INIT;
    const char *path = NULL;
    if (!parse_arguments(argv + 1, &path, &options) || (path && !read_grid(path, &dungeon)))
        return EXIT_BAD_INPUT;

    dungeon_status status = solver(&dungeon, &options);
    if (path) free(dungeon.cells);
    if (status == DUNGEON_NO_ROUTE) puts(dungeon_status_message(status));
    if (status < 0) fprintf(stderr, "cannot solve the grid: %s\n", dungeon_status_message(status));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("cannot write the result");
        return EXIT_BAD_INPUT;
    }
    return status == DUNGEON_OK         ? EXIT_SOLVED
           : status == DUNGEON_NO_ROUTE ? EXIT_NO_ROUTE
                                        : EXIT_BAD_INPUT;
}
