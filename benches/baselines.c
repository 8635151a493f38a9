#include "baselines.h"

#include <string.h>

int32_t textbook(const int32_t *cells, long rows, long cols, int32_t *needs) {
    const int32_t infinity = 1 << 30;
    for (long col = 0; col < cols; col++) needs[col] = infinity;
    needs[cols - 1] = 1;
    for (long row = rows; row--;) {
        const int32_t *line = cells + row * cols;
        int32_t need = infinity;
        for (long col = cols; col--;) {
            need = (need < needs[col] ? need : needs[col]) - line[col];
            need = need > 1 ? need : 1;
            needs[col] = need;
        }
    }
    return needs[0];
}

uint64_t bare_read(const void *bytes, size_t length) {
    uint64_t mixed = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < length / sizeof mixed; i++) {
        uint64_t word;
        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        mixed ^= word;
    }
    return mixed;
}
