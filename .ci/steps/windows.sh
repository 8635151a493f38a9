#!/usr/bin/env bash
# dungeon.dll, in 64 and 32 bits, under Wine.
# shellcheck source=.ci/common.sh
source .ci/common.sh

export WINEPREFIX=$work/wine WINEDLLOVERRIDES="mscoree=;mshtml=" WINEDEBUG=-all
trap 'wineserver -k || true' EXIT

# A standard library built from source lacks these start-up objects, which 32-bit MinGW links.
rust=$tools/rust-$oldest_rust startup=$root/target/oldest/startup
mkdir -p "$startup"
for name in rsbegin rsend; do
  RUSTC_BOOTSTRAP=1 "$rust/bin/rustc" --target i686-pc-windows-gnu --cap-lints allow --emit=obj -o "$startup/$name.o" \
    "$rust/lib/rustlib/src/rust/library/rtstartup/$name.rs"
done
export CARGO_TARGET_I686_PC_WINDOWS_GNU_RUSTFLAGS=-Lnative=$startup
oldest_cargo build --locked --release -Zbuild-std --target x86_64-pc-windows-gnu --target i686-pc-windows-gnu
wineboot --init

for processor in x86_64 i686; do
  compiler=$processor-w64-mingw32-gcc built=target/oldest/$processor-pc-windows-gnu/release
  kernel=portable
  [[ $processor == i686 ]] || kernel=avx2
  cp "$built/dungeon.dll" "$work"
  "$compiler" -shared -Wl,--kill-at tests/c/windows/bcryptprimitives.c -o "$work/bcryptprimitives.dll"

  build_c harness.exe "$compiler" "$built" tests/c/harness/*.c tests/c/questions.c -l:libwinpthread.a -static-libgcc
  wine "$work/harness.exe" "$kernel"
  DUNGEON_KERNEL=portable wine "$work/harness.exe" portable answers
  build_c guarantees.exe "$compiler" "$built" tests/c/windows/guarantees.c tests/c/questions.c -static-libgcc
  wine "$work/guarantees.exe"
  for program in tests/c/abi_*.c; do
    for define in -DALONE -DWITH_HEADER; do
      build_c abi.exe "$compiler" "$built" "$program" "$define"
      wine "$work/abi.exe"
    done
  done

  rm "$work/dungeon.dll"
  "$compiler" examples/c/minimal.c -Iinclude "$built/libdungeon.a" -lntdll -luserenv -lws2_32 -static -o "$work/static.exe"
  [[ $(wine "$work/static.exe") == "min health: 7"* ]]
done
