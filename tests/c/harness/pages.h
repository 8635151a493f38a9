/* Pages that can be made unreadable, on POSIX systems and on Windows. */
#ifndef PAGES_H
#define PAGES_H

#include <stddef.h>

size_t page_size(void);
/* They start unreadable. */
char *pages_new(size_t bytes);
void pages_open(char *pages, size_t bytes, int is_writable);
void pages_free(char *pages, size_t bytes);

#endif
