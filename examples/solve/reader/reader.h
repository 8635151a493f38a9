/* What the parts of the reader share. A function that can refuse returns 0 after saying why. */
#ifndef READER_H
#define READER_H

#include "grid_file.h"

#define EXPORT_LAYER "export the layer as CSV, and give its ids with --tile"

/* A line that has fields, less any comment and any empty fields at its end. Lines are split only
 * when they are needed, so that reading takes no memory beyond the text and the cells. */
typedef struct {
    const char *start, *end;
    size_t count;   /* of fields; 0 for what follows the last line */
    char separator; /* ',', ';', '\t' or ' '; 0 in a map */
    char follows_blank, ends_in_separator;
} line;

/* What the file shows for and against reading some of its text as thousands. */
typedef struct {
    span example;
    int is_likely, is_disproved;
} doubt;

typedef struct {
    read_options options;
    grid_file out;
    char *text;              /* lines end in '\n', and spaces and minus signs are ASCII */
    char separator;          /* between cells, with tabs counted as spaces; 0 until one is seen */
    doubt grouped;           /* whether 1,200 is one number */
    doubt dotted;            /* whether 1.000 is a thousand */
    int is_map;              /* each character is a field */
    const char *after_blank; /* the first row that follows a blank line */
} reader;

/* text.c */
int load_text(reader *self, FILE *file);
/* Prints "NAME: line L, column C: ..." for the character at `at`, and returns 0. */
int report(const reader *self, const char *at, const char *format, ...);
/* Reports `field`, quoted, followed by `fault`. */
int refuse(const reader *self, span field, const char *fault);
int refuse_size(const reader *self, const char *at);

/* split.c */
int begins_comment(const reader *self, const char *line_start, const char *at);
/* Where the line's comment begins, or else its end. */
const char *find_comment(const reader *self, const char *line_start);
/* If a field in quotes begins at `at`, sets `inside` and returns where it ends. Else NULL. */
const char *skip_quoted(const char *at, span *inside);
int is_quoted(const reader *self, span field);
const char *character_end(const char *at);
line split_line(const reader *self, const char *line_start);
/* The next line that has fields. */
line line_at(const reader *self, const char *line_start);
line line_after(const reader *self, line last);
/* Takes the first field off `rest`. */
span take_field(line *rest);
span field_at(line in, size_t index);
/* Whether the line has fields from `first` on, and each is a number, an id or empty. */
int is_row(const reader *self, line in, size_t first);

/* cells.c */
/* The id that is spelt as `text`, or NULL. */
const span *find_id(const reader *self, span text);
int is_cell(const reader *self, span field); /* an id or a number, whole or not */
const char *fault_of(span field);            /* why it cannot be read */
int store_cell(reader *self, const char *at, int64_t value, cell_kind kind);
/* `last` is the cell before this one in its row, or has a NULL start. */
int add_cell(reader *self, span last, char separator, span cell);
int add_line(reader *self, line in, size_t first);
int check_row_length(const reader *self, size_t length, size_t cols, const char *at);
int add_grid(reader *self, size_t rows, size_t cols);

/* titles.c */
line first_title(const reader *self);
/* Notes the lines before `body`, or refuses one that may be a row. `cols` is 0 with no grid. */
int skip_titles(const reader *self, const char *body, size_t cols);
int is_no_data_word(span word);

/* labels.c */
typedef enum { NO_LABELS, DECLARED_LABELS, INFERRED_LABELS } labels;
/* Whether `header` names the columns of the rows below it, and not their first column. */
labels labels_under(const reader *self, line header);
/* Whether each line from `body` on is a word, or a number alone in quotes, and then cells. */
int has_named_rows(const reader *self, line body);

/* notes.c. `above` is the line before `body`, or has a count of 0. */
void note_other_readings(const reader *self, line above, line body, int has_header, size_t labels);
void note_doubts(const reader *self);
void note_hashes(const reader *self, int is_read);

/* The forms, a file each. */
const char *find_brackets(const reader *self);
/* Moves `*at` from the opening bracket to just past the grid. */
int read_bracketed_grid(reader *self, const char **at);
int read_brackets(reader *self, const char *opening);
int is_json_object(const char *text);
int read_json_object(reader *self);
int is_esri(const reader *self);
int read_esri(reader *self);
int is_judged(const reader *self, line body);
int read_judged(reader *self, line body);
int find_map(reader *self, line *first_row);
int read_map(reader *self, line first_row);
int read_rows(reader *self);

#endif
