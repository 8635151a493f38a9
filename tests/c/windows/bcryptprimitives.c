/* Wine 8 lacks this DLL, which Rust's standard library imports. libdungeon never calls it. */
#include <stdlib.h>

__declspec(dllexport) int __stdcall ProcessPrng(unsigned char *bytes, size_t count) {
    (void)bytes, (void)count;
    abort();
}
