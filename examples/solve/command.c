#include "command.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "legend.h"
#include "reader/number.h"

enum { EXIT_SOLVED = 0, EXIT_NO_ROUTE = 1, EXIT_BAD_INPUT = 2, MAX_CELLS = 50000000 };

#define USAGE "usage: [FILE|-] [OPTION...]; --help lists the options\n"

typedef struct {
    const char *path;
    read_options reading;
    legend legend;
    dungeon_options options;
    wishes wanted;
} request;

static void print_help(const command *self) {
    printf(
        "%s\n\nusage: [FILE|-] [OPTION...]\n\n"
        "  FILE             whole numbers: a row to a line, [[1,2],[3,4]], a judge's input,\n"
        "                   an ESRI grid or JSON; or a map of characters; at most %d cells\n"
        "  -                read standard input; with neither, solve a 3x3 sample\n"
        "  --header         the first line is not cells\n"
        "  --index[=N]      the first column, or the first N, are labels; 0 for none\n"
        "  --wall ID        cells that are this number or word cannot be entered; may be repeated\n"
        "  --tile ID=VALUE  cells that are this number or word are worth VALUE; if one number\n"
        "                   has a --tile, every number needs one\n"
        "  --tile ID=wall   this id cannot be entered\n"
        "  --max-health N   health never exceeds N\n"
        "  --costs          subtract cells from health instead of adding them\n",
        self->summary, MAX_CELLS);
    if (self->outputs & PRINT_NEEDS)
        puts("  --needs          also print the health needed on entering each cell");
    if (self->outputs & PRINT_VIA)
        puts("  --via            also print the least start health of any route through each cell");
    if (self->outputs & PRINT_FROM_START)
        puts("  --start-health N also say whether he makes it from N, and draw the live cells");
    if (self->outputs & PRINT_JSON)
        puts("  --json           print one JSON object on a line for each grid");
    puts("\nExits 0 when solved, 1 where he cannot make it, and 2 on bad input.");
}

static int refuse(const char *argument, const char *fault) {
    fprintf(stderr, "%s: %s\n" USAGE, argument, fault);
    return 0;
}

static span whole(const char *text) {
    return (span){text, text + strlen(text)};
}

static int parse_number(span text, int64_t *number) {
    /* Text copied from a document may have a typographic minus sign. */
    char plain[64] = "-";
    size_t length = (size_t)(text.end - text.start);
    int is_typographic =
        !strncmp(text.start, "\xE2\x88\x92", 3) || !strncmp(text.start, "\xE2\x80\x93", 3);
    if (is_typographic && length < sizeof plain)
        text = whole(strncat(plain, text.start + 3, length - 3));
    return number_parse(text, number) == NUMBER_OK;
}

/* Gives `added.id` the meaning that is in `added`. */
static int add_id(legend *into, tile added, int is_from_tile) {
    added.is_word = !parse_number(added.id, &added.number);
    into->are_numbers_ids |= is_from_tile && !added.is_word;
    return legend_add(into, added) || refuse(added.id.start, "this id already has another meaning");
}

static int parse_tile(const char *text, legend *into) {
    const char *meaning = strrchr(text, '=');
    tile found = {.id = {text, meaning}, .is_wall = meaning && strcmp(meaning, "=wall") == 0};
    if (!meaning || meaning == text ||
        !(found.is_wall || parse_number(whole(meaning + 1), &found.value)))
        return refuse("--tile",
                      "needs ID=VALUE or ID=wall, with a whole VALUE that fits in 64 bits");
    return add_id(into, found, 1);
}

static int parse_health(const char *option, const char *text, int64_t *health) {
    return (parse_number(whole(text), health) && *health >= 1) ||
           refuse(option, "needs a whole number of at least 1 that fits in 64 bits");
}

static int parse_index(const char *text, read_options *into) {
    int64_t columns = 1;
    if (text && (!parse_number(whole(text), &columns) || columns < 0 || columns > MAX_CELLS))
        return refuse("--index", "needs a number of columns after =, or nothing");
    into->label_columns = (size_t)columns;
    return into->has_index = 1;
}

static int parse_option(int option, const char *value, const char *argument, request *into) {
    switch (option) {
    case 1:
        return into->path ? refuse(value, "only one grid file can be given")
                          : (into->path = value, 1);
    case 'H': return into->reading.has_header = 1;
    case 'i': return parse_index(value, &into->reading);
    case 'c': return into->options.flags |= DUNGEON_FLAG_COSTS, 1;
    case 'n': return into->wanted.outputs |= PRINT_NEEDS, 1;
    case 'j': return into->wanted.outputs |= PRINT_JSON, 1;
    case 't': return parse_tile(value, &into->legend);
    case 'w':
        if (*value == '\0' || strncmp(value, "--", 2) == 0)
            return refuse("--wall",
                          "needs a whole number or a word; in a shell, put '#' in quotes");
        return add_id(&into->legend, (tile){.id = whole(value), .is_wall = 1}, 0);
    case 'v': return into->wanted.outputs |= PRINT_VIA, 1;
    case 'm': return parse_health("--max-health", value, &into->options.max_health);
    case 's':
        into->wanted.outputs |= PRINT_FROM_START;
        return parse_health("--start-health", value, &into->wanted.start_health);
    default: return refuse(argument, "unknown option");
    }
}

static int parse_arguments(int argc, char **argv, const command *self, request *into) {
    static const struct option known[] = {{"header", no_argument, NULL, 'H'},
                                          {"index", optional_argument, NULL, 'i'},
                                          {"costs", no_argument, NULL, 'c'},
                                          {"needs", no_argument, NULL, 'n'},
                                          {"via", no_argument, NULL, 'v'},
                                          {"start-health", required_argument, NULL, 's'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"tile", required_argument, NULL, 't'},
                                          {"wall", required_argument, NULL, 'w'},
                                          {"max-health", required_argument, NULL, 'm'},
                                          {NULL, 0, NULL, 0}};
    while (optind < argc) {
        /* The getopt of musl would stop at this name for standard input. */
        if (strcmp(argv[optind], "-") == 0) {
            if (!parse_option(1, argv[optind++], NULL, into)) return 0;
            continue;
        }
        /* "-" hands over a file name as option 1, and ":" a missing value as ':'. */
        int index = optind, option = getopt_long(argc, argv, "-:", known, NULL);
        if (option == -1) break;
        if (!parse_option(option == ':' ? optopt : option, option == ':' ? "" : optarg, argv[index],
                          into))
            return 0;
        if (into->wanted.outputs & ~self->outputs) return refuse(argv[index], "unknown option");
    }
    for (; optind < argc; optind++)
        if (!parse_option(1, argv[optind], NULL, into)) return 0;
    int64_t cap = into->options.max_health;
    return cap == 0 || into->wanted.start_health <= cap ||
           refuse("--start-health", "is above --max-health, and he cannot start above the cap");
}

static int read_grids(request *asked, grid_file *out) {
    static const int64_t sample[] = {-2, -3, 3, -5, -10, 1, 10, 30, -5};
    if (!asked->path) {
        *out = (grid_file){resize(NULL, 1, sizeof(grid)),
                           resize(NULL, 1, sizeof sample),
                           memset(resize(NULL, 9, 1), CELL_NUMBER, 9),
                           1,
                           9,
                           0};
        *out->grids = (grid){memcpy(out->cells, sample, sizeof sample), 3, 3};
        return 1;
    }
    int is_standard_input = strcmp(asked->path, "-") == 0;
    asked->reading.name = is_standard_input ? "standard input" : asked->path;
    asked->reading.ids = asked->legend.ids;
    asked->reading.id_count = asked->legend.count;
    asked->reading.are_numbers_ids = asked->legend.are_numbers_ids;
    FILE *file = is_standard_input ? stdin : fopen(asked->path, "rb");
    if (!file) return fprintf(stderr, "%s: cannot open: %s\n", asked->path, strerror(errno)), 0;
    int is_read = grid_file_read(file, asked->reading, out);
    fclose(file);
    return is_read;
}

static int solve_each(const command *self, const request *asked, const grid_file *file) {
    int outcome = EXIT_SOLVED;
    for (size_t i = 0; i < file->grid_count; i++) {
        if (i > 0 && !(asked->wanted.outputs & PRINT_JSON)) putchar('\n');
        dungeon_status status = self->solve(file->grids + i, &asked->options, asked->wanted);
        if (status == DUNGEON_NO_ROUTE) outcome = EXIT_NO_ROUTE;
        if (status >= 0) continue;
        fprintf(stderr, "cannot solve grid %zu of %zu: %s\n", i + 1, file->grid_count,
                dungeon_status_message(status));
        return EXIT_BAD_INPUT;
    }
    if (fflush(stdout) == 0 && !ferror(stdout)) return outcome;
    perror("cannot write the result");
    return EXIT_BAD_INPUT;
}

int command_run(int argc, char **argv, command self) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return print_help(&self), EXIT_SOLVED;
    request asked = {.reading = {.name = "the sample", .messages = stderr, .max_cells = MAX_CELLS},
                     .options = DUNGEON_OPTIONS_INIT};
    grid_file file = {0};
    int is_ready = parse_arguments(argc, argv, &self, &asked) && read_grids(&asked, &file) &&
                   legend_apply(&asked.legend, asked.reading.name, &file, &asked.options);
    int outcome = is_ready ? solve_each(&self, &asked, &file) : EXIT_BAD_INPUT;
    grid_file_free(&file);
    legend_free(&asked.legend);
    return outcome;
}
