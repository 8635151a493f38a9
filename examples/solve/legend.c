#include "legend.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int by_id(const void *a, const void *b) {
    int64_t left = ((const tile *)a)->id, right = ((const tile *)b)->id;
    return (left > right) - (left < right);
}

static const tile *find(const legend *self, int64_t id) {
    return self->count ? bsearch(&(tile){.id = id}, self->tiles, self->count, sizeof(tile), by_id)
                       : NULL;
}

int legend_add(legend *self, tile added) {
    const tile *known = find(self, added.id);
    if (known) return known->is_wall == added.is_wall && known->value == added.value;
    self->tiles = resize(self->tiles, self->count + 1, sizeof added);
    self->tiles[self->count++] = added;
    qsort(self->tiles, self->count, sizeof added, by_id);
    return 1;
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

int legend_apply(const legend *self, const char *name, grid_file *file, dungeon_options *options) {
    if (self->count == 0 && !file->is_wall) return 1;
    if (!file->is_wall) file->is_wall = zeroes(file->cell_count);
    for (size_t i = 0; i < file->cell_count; i++) {
        if (file->is_wall[i]) continue;
        const tile *known = find(self, file->cells[i]);
        if (!known && self->has_tiles) return refuse_id(name, file, i);
        if (known) file->is_wall[i] = (unsigned char)known->is_wall, file->cells[i] = known->value;
    }
    if (!memchr(file->is_wall, 1, file->cell_count)) return 1;
    options->flags |= DUNGEON_FLAG_WALLS;
    options->wall_value = unused_value(file);
    for (size_t i = 0; i < file->cell_count; i++)
        if (file->is_wall[i]) file->cells[i] = options->wall_value;
    return 1;
}
