#!/usr/bin/env bash
# dungeon.hpp under GCC and clang with the sanitizers, and type-checked by clang-cl.
# shellcheck source=.ci/common.sh
source .ci/common.sh

cargo build --locked --release
for compiler in g++ clang++; do
  "$compiler" -std=c++17 -O1 -g "${strict[@]}" -Wshadow -Wconversion -fsanitize=address,undefined \
    -fno-sanitize-recover=all -Iinclude tests/cpp/header.cpp -o "$work/header" \
    -Ltarget/release -ldungeon -Wl,-rpath,"$root/target/release"
  "$work/header"
done
CC=clang CXX=clang++ cargo test --locked --workspace --test cpp_header --test grid_macro

# Microsoft's standard library is not to be had, so MinGW's stands in for it.
library=$(dirname "$(x86_64-w64-mingw32-g++ -print-libgcc-file-name)")/include/c++
clang --driver-mode=cl --target=x86_64-w64-windows-gnu /clang:-std=c++17 /EHsc /W4 /WX /Zs /Iinclude \
  "/clang:-isystem$library"{,/x86_64-w64-mingw32} /clang:-isystem/usr/x86_64-w64-mingw32/include \
  -- tests/cpp/header.cpp
