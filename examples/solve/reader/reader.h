/* What the parts of the reader share. A function that can refuse returns 0 after saying why. */
#ifndef READER_H
#define READER_H

#include "grid_file.h"
#include "number.h"

/* A line that holds something. Empty fields at its end are left out. */
typedef struct {
    uint32_t first_field, count;
    char separator; /* ',', ';', '\t' or ' ' */
    char follows_blank, ends_in_separator;
} line;

typedef struct {
    read_options options;
    grid_file out;
    char *text;            /* lines end in '\n', and spaces and minus signs are ASCII */
    uint32_t (*fields)[2]; /* where each begins and ends in the text, without its quotes */
    line *lines;
    size_t field_count, line_count;
    char separator; /* between cells, with tabs counted as spaces; 0 until one is seen */
    struct {
        span example; /* the first that could be one number with a thousands separator */
        int is_likely, is_disproved;
    } grouped, dotted;
} reader;

/* text.c */
int load_text(reader *self, FILE *file);
/* Prints "NAME: line L, column C: ..." for the character at `at`, and returns 0. */
int report(const reader *self, const char *at, const char *format, ...);
/* Reports `field`, quoted, followed by `fault`. */
int refuse(const reader *self, span field, const char *fault);
/* Makes room for one more element in an array of `count`. */
static inline void *grown(void *array, size_t count, size_t size) {
    return count & (count - 1) ? array : resize(array, 2 * count + 1, size);
}

/* split.c */
int split_lines(reader *self, const char *end);
int begins_comment(const char *line_start, const char *at);
/* If a field in quotes begins at `at`, sets `inside` and returns where it ends. Else NULL. */
const char *skip_quoted(const char *at, span *inside);
static inline span field_at(const reader *self, const line *in, size_t index) {
    const uint32_t *field = self->fields[in->first_field + index];
    return (span){self->text + field[0], self->text + field[1]};
}
static inline int is_quoted(const reader *self, span field) {
    return field.start > self->text && (*field.end == '"' || *field.end == '\'') &&
           field.start[-1] == *field.end;
}
/* Whether the line has fields from `first` on, and each is a number or empty. */
int is_numeric(const reader *self, const line *in, size_t first);

/* cells.c. `last` is the cell before this one in its row, or has a NULL start. */
int add_cell(reader *self, span last, char separator, span cell);
const char *fault_of(span field); /* why it is not a cell */
int add_line(reader *self, const line *in, size_t first);
int check_row_length(const reader *self, size_t length, size_t cols, const char *at);
void add_grid(reader *self, size_t rows, size_t cols);
void note_thousands(const reader *self);

/* titles.c: the lines before `body`, above a grid of `cols` columns, or of 0 if there is none. */
int check_titles(const reader *self, const line *body, size_t cols);
void note_titles(const reader *self, const line *body);
int is_no_data_word(span word);

/* The forms, a file each. */
const char *find_brackets(const char *text);
/* Moves `*at` from the opening bracket to just past the grid. */
int read_bracketed_grid(reader *self, const char **at);
int read_brackets(reader *self, const char *opening);
int is_json_object(const char *text);
int read_json_object(reader *self);
int is_esri(const reader *self);
int read_esri(reader *self);
int is_judged(const reader *self, const line *body);
int read_judged(reader *self, const line *body);
typedef enum { NO_LABELS, LABELS, LIKELY_LABELS } labels;
labels labels_declared_by(const reader *self, const line *header);
/* Whether each line from `body` on is a word, or a number alone in quotes, and then numbers. */
int has_named_rows(const reader *self, const line *body);
int read_rows(reader *self);
void note_other_readings(const reader *self, const line *body, int has_header, int has_labels);

#endif
