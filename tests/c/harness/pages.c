#define _DEFAULT_SOURCE
#include "pages.h"

#include "../check.h"

#ifdef _WIN32
#include <windows.h>

size_t page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

char *pages_new(size_t bytes) {
    char *pages = VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_NOACCESS);
    CHECK(pages);
    return pages;
}

void pages_open(char *pages, size_t bytes, int is_writable) {
    DWORD before;
    CHECK(VirtualProtect(pages, bytes, is_writable ? PAGE_READWRITE : PAGE_READONLY, &before));
}

void pages_free(char *pages, size_t bytes) {
    (void)bytes;
    CHECK(VirtualFree(pages, 0, MEM_RELEASE));
}
#else
#include <sys/mman.h>
#include <unistd.h>

size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

char *pages_new(size_t bytes) {
    char *pages = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED);
    return pages;
}

void pages_open(char *pages, size_t bytes, int is_writable) {
    CHECK(mprotect(pages, bytes, is_writable ? PROT_READ | PROT_WRITE : PROT_READ) == 0);
}

void pages_free(char *pages, size_t bytes) {
    CHECK(munmap(pages, bytes) == 0);
}
#endif
