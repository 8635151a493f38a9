/* Finds which form a file has, and hands it to the reader of that form. */
#include <stdlib.h>
#include <string.h>

#include "reader.h"

static int check_no_flags(const reader *self, const char *form) {
    return !(self->options.has_header || self->options.label_columns) ||
           report(self, self->text, "--header and --index are for rows of text, not %s", form);
}

/* Forms that are not read, and whose headers would otherwise pass as titles. */
static const char *foreign_form(const char *first) {
    if (*first == '<' && strchr(first, '>')) return "XML, such as a Tiled map: " EXPORT_LAYER;
    if (strncmp(first, "%%MatrixMarket", 14) == 0)
        return "a Matrix Market file: load it with scipy.io.mmread, and save the array as CSV";
    if ((strncmp(first, "north:", 6) == 0 || strstr(first, "\nnorth:")) && strstr(first, "south:"))
        return "a GRASS grid: export it as an ESRI grid, with r.out.gdal format=AAIGrid";
    return NULL;
}

static int read_form(reader *self) {
    const char *first = self->text + strspn(self->text, " \t\n"), *foreign = foreign_form(first);
    const char *opening = find_brackets(self);
    line row;
    if (foreign && !find_id(self, (span){first, first + 1}))
        return report(self, first, "this is %s", foreign);
    if (is_json_object(self->text)) return check_no_flags(self, "JSON") && read_json_object(self);
    if (is_esri(self)) return check_no_flags(self, "an ESRI grid") && read_esri(self);
    if (opening) return check_no_flags(self, "brackets") && read_brackets(self, opening);
    if (find_map(self, &row)) return read_map(self, row);
    return read_rows(self);
}

int grid_file_read(FILE *file, read_options options, grid_file *out) {
    reader self = {.options = options};
    int is_text = load_text(&self, file), is_read = is_text && read_form(&self);
    if (is_read) note_doubts(&self);
    if (is_text) note_hashes(&self, is_read);
    *out = self.out;
    for (size_t i = 0, before = 0; is_read && i < out->grid_count; i++) {
        out->grids[i].cells = out->cells + before;
        before += out->grids[i].rows * out->grids[i].cols;
    }
    free(self.text);
    return is_read;
}

void grid_file_free(grid_file *self) {
    free(self->grids);
    free(self->cells);
    free(self->kinds);
}
