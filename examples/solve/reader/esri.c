/* An ESRI ASCII grid: lines of a keyword and its value, then the cells with any line breaks. */
#define _POSIX_C_SOURCE 200809L
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "reader.h"

enum { NCOLS, NROWS, NO_DATA };
static const char *const keywords[] = {
    "ncols",     "nrows",    "nodata_value", "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",           "dy",        NULL};

/* The keyword that begins the line, or -1. The rest of the line is its value. */
static int keyword_of(const reader *self, const line *in, span *value) {
    const char *start = field_at(self, in, 0).start;
    size_t length = strcspn(start, " \t,;\"\n");
    *value = (span){start + length + strspn(start + length, " \t,;\""),
                    field_at(self, in, in->count - 1).end};
    for (int i = 0; keywords[i] && value->start < value->end; i++)
        if (strlen(keywords[i]) == length && strncasecmp(start, keywords[i], length) == 0) return i;
    return -1;
}

int is_esri(const reader *self) {
    span value;
    return self->line_count > 1 && keyword_of(self, self->lines, &value) >= 0 &&
           keyword_of(self, self->lines + 1, &value) >= 0;
}

static int as_float(span text, double *value) {
    char *end;
    *value = strtod(text.start, &end);
    return text.start < text.end && end == text.end;
}

/* Programs print a huge float to more digits in the header than in the cells, or to fewer. */
static int is_float_alike(span cell, double mark) {
    int64_t whole;
    double value;
    if (number_parse(cell, &whole) == NUMBER_OK || !as_float(cell, &value)) return 0;
    return isnan(mark) ? isnan(value)
                       : value == mark || (value / mark > 1 - 1e-5 && value / mark < 1 + 1e-5);
}

static int add_cells(reader *self, const line *row, span no_data) {
    static const char zero[] = "0";
    int64_t whole_mark = 0;
    double mark = 0;
    int is_whole = no_data.start && number_parse(no_data, &whole_mark) == NUMBER_OK;
    if (no_data.start && !is_whole && !as_float(no_data, &mark))
        return refuse(self, no_data, "is not a number");
    for (; row < self->lines + self->line_count; row++) {
        for (size_t i = 0; i < row->count; i++) {
            span cell = field_at(self, row, i);
            size_t index = self->out.cell_count;
            int is_wall = no_data.start && !is_whole && index < self->options.max_cells &&
                          is_float_alike(cell, mark);
            if (!add_cell(self, (span){NULL, NULL}, 0, is_wall ? (span){zero, zero + 1} : cell))
                return 0;
            self->out.is_wall = grown(self->out.is_wall, index, 1);
            self->out.is_wall[index] =
                is_wall || (is_whole && self->out.cells[index] == whole_mark);
        }
    }
    return 1;
}

int read_esri(reader *self) {
    const line *body = self->lines, *end = self->lines + self->line_count;
    span values[sizeof keywords / sizeof *keywords] = {{NULL, NULL}}, value;
    for (int keyword; body < end && (keyword = keyword_of(self, body, &value)) >= 0; body++) {
        if (values[keyword].start)
            return report(self, value.start, "%s is declared twice", keywords[keyword]);
        values[keyword] = value;
    }
    int64_t sides[2];
    for (int i = NCOLS; i <= NROWS; i++)
        if (!values[i].start || number_parse(values[i], &sides[i]) != NUMBER_OK || sides[i] < 1)
            return report(self, values[i].start ? values[i].start : self->text,
                          "an ESRI grid needs %s, a whole number of at least 1", keywords[i]);
    if ((uint64_t)sides[NROWS] > self->options.max_cells / (uint64_t)sides[NCOLS])
        return report(self, values[NROWS].start, "the grid is over the limit of %zu cells",
                      self->options.max_cells);
    size_t rows = (size_t)sides[NROWS], cols = (size_t)sides[NCOLS];
    if (!add_cells(self, body, values[NO_DATA])) return 0;
    if (self->out.cell_count != rows * cols)
        return report(self, values[NROWS].start,
                      "the size does not match: %zu x %zu is declared, but %zu cells follow", rows,
                      cols, self->out.cell_count);
    /* The format has no thousands separators. */
    self->dotted.is_disproved = 1;
    add_grid(self, rows, cols);
    return 1;
}
