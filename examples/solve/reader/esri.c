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
static int keyword_of(line in, span *value) {
    const char *start = field_at(in, 0).start;
    size_t length = strcspn(start, " \t,;\"\n");
    for (int i = 0; keywords[i]; i++) {
        if (strlen(keywords[i]) != length || strncasecmp(start, keywords[i], length) != 0) continue;
        *value = (span){start + length + strspn(start + length, " \t,;\""),
                        field_at(in, in.count - 1).end};
        return value->start < value->end ? i : -1;
    }
    return -1;
}

int is_esri(const reader *self) {
    span value;
    line first = line_at(self, self->text);
    return keyword_of(first, &value) >= 0 && keyword_of(line_after(self, first), &value) >= 0;
}

static int as_float(span text, double *value) {
    char *end;
    *value = strtod(text.start, &end);
    return text.start < text.end && end == text.end;
}

/* A float32 raster stores the mark rounded, and programs print that to more digits or fewer. */
static int is_no_data(span cell, span mark_text, double mark) {
    int64_t whole, whole_mark;
    double value;
    if (!mark_text.start || !as_float(cell, &value)) return 0;
    if (number_parse(cell, &whole) != NUMBER_OK)
        return isnan(mark) ? isnan(value) : value == mark || fabs(value / mark - 1) < 1e-5;
    if (number_parse(mark_text, &whole_mark) == NUMBER_OK && whole == whole_mark) return 1;
    int has_exponent = cell.start + strspn(cell.start, DIGITS "+-.") < cell.end;
    return (float)mark != mark && whole != 0 &&
           (has_exponent ? (float)value : value) == (float)mark;
}

static int add_cells(reader *self, line row, span no_data) {
    double mark = 0;
    if (no_data.start && !as_float(no_data, &mark)) return refuse(self, no_data, "is not a number");
    for (; row.count > 0; row = line_after(self, row)) {
        for (size_t i = 0; i < row.count; i++) {
            span cell = take_field(&row), none = {NULL, NULL};
            if (is_no_data(cell, no_data, mark) ? !store_cell(self, cell.start, 0, CELL_NO_DATA)
                                                : !add_cell(self, none, 0, cell))
                return 0;
        }
    }
    return 1;
}

int read_esri(reader *self) {
    line body = line_at(self, self->text);
    span values[sizeof keywords / sizeof *keywords] = {{NULL, NULL}}, value;
    for (int keyword; (keyword = keyword_of(body, &value)) >= 0; body = line_after(self, body)) {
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
        return refuse_size(self, values[NROWS].start);
    size_t rows = (size_t)sides[NROWS], cols = (size_t)sides[NCOLS];
    if (!add_cells(self, body, values[NO_DATA])) return 0;
    if (self->out.cell_count != rows * cols)
        return report(self, values[NROWS].start,
                      "the size does not match: %zu x %zu is declared, but %zu cells follow", rows,
                      cols, self->out.cell_count);
    /* The format has no thousands separators. */
    self->dotted.is_disproved = self->out.is_esri = 1;
    return add_grid(self, rows, cols);
}
