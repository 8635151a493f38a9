#include "legend.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int by_id(const void *a, const void *b) {
    const tile *left = a, *right = b;
    if (left->is_word != right->is_word) return left->is_word - right->is_word;
    if (!left->is_word) return (left->number > right->number) - (left->number < right->number);
    ptrdiff_t length = left->id.end - left->id.start, other = right->id.end - right->id.start;
    return length != other ? (length > other) - (length < other)
                           : memcmp(left->id.start, right->id.start, (size_t)length);
}

static const tile *find(const legend *self, tile wanted) {
    return self->count ? bsearch(&wanted, self->tiles, self->count, sizeof wanted, by_id) : NULL;
}

int legend_add(legend *self, tile added) {
    const tile *known = find(self, added);
    if (known) return known->is_wall == added.is_wall && known->value == added.value;
    self->tiles = resize(self->tiles, self->count + 1, sizeof added);
    self->ids = resize(self->ids, self->count + 1, sizeof added.id);
    self->tiles[self->count++] = added;
    qsort(self->tiles, self->count, sizeof added, by_id);
    for (size_t i = 0; i < self->count; i++) self->ids[i] = self->tiles[i].id;
    return 1;
}

void legend_free(legend *self) {
    free(self->tiles);
    free(self->ids);
}

static unsigned char *zeroes(size_t count) {
    return memset(resize(NULL, count, 1), 0, count);
}

/* Of the numbers from 0 to the count of cells, one must be free. */
static int64_t unused_value(const grid_file *file) {
    unsigned char *is_used = zeroes(file->cell_count + 1);
    for (size_t i = 0; i < file->cell_count; i++)
        if ((uint64_t)file->cells[i] <= file->cell_count) is_used[file->cells[i]] = 1;
    int64_t value = (unsigned char *)memchr(is_used, 0, file->cell_count + 1) - is_used;
    free(is_used);
    return value;
}

static int refuse_id(const char *name, const grid_file *file, size_t index) {
    const grid *in = file->grids;
    for (; index >= in->rows * in->cols; in++) index -= in->rows * in->cols;
    int64_t id = in->cells[index];
    fprintf(stderr,
            "%s: tile id %" PRId64 " at row %zu, column %zu has no meaning: add --tile %" PRId64
            "=VALUE or --tile %" PRId64 "=wall\n",
            name, id, index / in->cols + 1, index % in->cols + 1, id, id);
    return 0;
}

/* Any word is a valid id, so a mistyped wall would otherwise pass unseen. */
static void note_unused_walls(const legend *self, const char *name, const unsigned char *is_used) {
    for (size_t i = 0; i < self->count; i++) {
        span id = self->ids[i];
        if (self->tiles[i].is_word && self->tiles[i].is_wall && !is_used[i])
            fprintf(stderr, "%s: note: no cell is the wall '%.*s'\n", name,
                    (int)(id.end - id.start), id.start);
    }
}

int legend_apply(const legend *self, const char *name, grid_file *file, dungeon_options *options) {
    unsigned char *is_used = zeroes(self->count + 1);
    size_t undeclared = 0;
    for (size_t i = 0; i < file->cell_count; i++) {
        if (file->kinds[i] == CELL_NO_DATA) continue;
        const tile *known = file->kinds[i] == CELL_WORD
                                ? self->tiles + file->cells[i]
                                : find(self, (tile){.number = file->cells[i]});
        if (!known && self->are_numbers_ids) return free(is_used), refuse_id(name, file, i);
        if (!known && file->is_esri && file->cells[i] == -9999 && undeclared++ == 0)
            fprintf(stderr,
                    "%s: note: read -9999 as a cell; if it marks no data, pass --wall -9999\n",
                    name);
        if (!known) continue;
        is_used[known - self->tiles] = 1;
        file->kinds[i] = known->is_wall ? CELL_NO_DATA : CELL_NUMBER;
        file->cells[i] = known->value;
    }
    note_unused_walls(self, name, is_used);
    free(is_used);
    if (!memchr(file->kinds, CELL_NO_DATA, file->cell_count)) return 1;
    options->flags |= DUNGEON_FLAG_WALLS;
    options->wall_value = unused_value(file);
    for (size_t i = 0; i < file->cell_count; i++)
        if (file->kinds[i] == CELL_NO_DATA) file->cells[i] = options->wall_value;
    return 1;
}
