/* Wine 8 lacks this DLL, which Rust's standard library imports. The library never calls it, but the
 * command does, to seed its hash tables. */
#include <stdlib.h>

__declspec(dllexport) int __stdcall ProcessPrng(unsigned char *bytes, size_t count) {
    if (!getenv("DUNGEON_TEST_RANDOM")) abort();
    while (count--) bytes[count] = (unsigned char)rand();
    return 1;
}
