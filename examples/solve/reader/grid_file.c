/* Finds which form a file has, and hands it to the reader of that form. */
#include <stdlib.h>
#include <string.h>

#include "reader.h"

static int check_no_flags(const reader *self, const char *form) {
    return !(self->options.has_header || self->options.has_index) ||
           report(self, self->text, "--header and --index are for rows of text, and this is %s",
                  form);
}

/* Whether the bracket at `opening` begins the grid, and is not a stray one below rows of text. */
static int split_titles(reader *self, const char *opening) {
    while (opening > self->text && opening[-1] != '\n') opening--;
    if (!split_lines(self, opening)) return 0;
    for (size_t i = 0; i < self->line_count; i++)
        if (is_numeric(self, self->lines + i, 0)) return 0;
    return 1;
}

static int read_form(reader *self) {
    const char *first = self->text + strspn(self->text, " \t\n"), *opening;
    if (*first == '<' && strchr(first, '>'))
        return report(self, first,
                      "this is XML, such as a Tiled map: export the layer as CSV, and give its ids "
                      "with --tile");
    if (is_json_object(self->text)) return check_no_flags(self, "JSON") && read_json_object(self);
    if ((opening = find_brackets(self->text)) != NULL && split_titles(self, opening))
        return check_no_flags(self, "a grid in brackets") && read_brackets(self, opening);
    self->field_count = self->line_count = 0;
    if (!split_lines(self, self->text + strlen(self->text))) return 0;
    return is_esri(self) ? check_no_flags(self, "an ESRI grid") && read_esri(self)
                         : read_rows(self);
}

int grid_file_read(FILE *file, read_options options, grid_file *out) {
    reader self = {.options = options, .lines = resize(NULL, 1, sizeof(line))};
    int is_read = load_text(&self, file) && read_form(&self);
    if (is_read) note_thousands(&self);
    *out = self.out;
    for (size_t i = 0, before = 0; is_read && i < out->grid_count; i++) {
        out->grids[i].cells = out->cells + before;
        before += out->grids[i].rows * out->grids[i].cols;
    }
    free(self.text);
    free(self.fields);
    free(self.lines);
    return is_read;
}

void grid_file_free(grid_file *self) {
    free(self->grids);
    free(self->cells);
    free(self->is_wall);
}
