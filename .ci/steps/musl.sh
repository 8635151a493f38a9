#!/usr/bin/env bash
# The shared library on musl.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# The standard library is built from source, and borrows GCC's unwinder.
target=x86_64-unknown-linux-musl unwinder=$root/target/oldest/unwinder
mkdir -p "$unwinder"
echo 'int _dl_find_object(void *address, void *result) { return -1; }' | musl-gcc -fPIC -c -x c - -o "$unwinder/glibc.o"
echo "GROUP($(cc -print-file-name=libgcc_eh.a) $unwinder/glibc.o)" >"$unwinder/libgcc_s.so"
CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_LINKER=musl-gcc CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_RUSTFLAGS=-Lnative=$unwinder \
  oldest_cargo build --locked --release -Zbuild-std --target "$target"
built=target/oldest/$target/release
build_harness musl-gcc "$built"
"$work/harness" avx2

# A compiler's name may come with flags.
rm -f target/examples/minimal
[[ $("$(CC="gcc -m64" examples/build.sh minimal)") == "min health: 7" ]]
