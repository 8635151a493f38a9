/* What the library is timed against. A file of their own keeps them from being inlined. */
#ifndef BASELINES_H
#define BASELINES_H

#include <stddef.h>
#include <stdint.h>

/* The usual solution at its fastest: one rolling row of `cols` needs, 32 bits, no checks. */
int32_t textbook(const int32_t *cells, long rows, long cols, int32_t *needs);

typedef enum { ANSWER, ROUTE, NEED_TABLE, BEST_EXIT, HEALTH_TABLE } question;
typedef enum { WITH_NEITHER, WITH_RULES, WITH_COSTS } extras;

/* What the library is asked, and memory that the loop gets for nothing. */
typedef struct {
    question question;
    size_t cell_bytes;
    long rows, cols;
    ptrdiff_t row_stride, col_stride;
    extras extras; /* the rules are walls and a cap */
    int64_t wall, cap, start_health;
    int64_t *edge;      /* a row */
    uint8_t *goes_down; /* for a route, a byte for each cell */
} job;

typedef void same_job_loop(const job *job, const char *cells, int64_t *outputs, uint8_t *moves);

/* The plain 64-bit loop that gives what the library gives, compiled for the job's type and rules.
 */
same_job_loop *same_job(const job *job);

/* Reads the bytes and does nothing with them. */
uint64_t bare_read(const void *bytes, size_t length);

#endif
