#!/usr/bin/env bash
# The shared library on musl.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# Debian has no libgcc_s for musl, so the library borrows the unwinder that GCC has for glibc.
target=x86_64-unknown-linux-musl unwinder=$root/target/cross/unwinder
mkdir -p "$unwinder"
echo 'int _dl_find_object(void *address, void *result) { return -1; }' | musl-gcc -fPIC -c -x c - -o "$unwinder/glibc.o"
echo "GROUP($(cc -print-file-name=libgcc_eh.a) $unwinder/glibc.o)" >"$unwinder/libgcc_s.so"
CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_LINKER=musl-gcc CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_RUSTFLAGS=-Lnative=$unwinder \
  cross_build "$target"
build_harness musl-gcc "target/cross/$target/release"
"$work/harness" avx2

# A compiler's name may come with flags.
rm -f target/examples/minimal
[[ $("$(CC="gcc -m64" examples/build.sh minimal)") == "min health: 7" ]]
