/* dungeon_mend, beside the loop that a user would write. */
#ifndef MENDING_H
#define MENDING_H

/* Prints a table of speed-ups. Returns nonzero if a result differs from the loop's. */
int print_mending(void);

#endif
