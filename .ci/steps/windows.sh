#!/usr/bin/env bash
# The release's files for Windows, and a 32-bit dungeon.dll, under Wine.
# shellcheck source=.ci/common.sh
source .ci/common.sh

export WINEPREFIX=$work/wine WINEDLLOVERRIDES="mscoree=;mshtml=" WINEDEBUG=-all
trap 'wineserver -k || true' EXIT

cross_build i686-pc-windows-gnu
released=$(unpack x86_64-pc-windows-gnu)/lib
wineboot --init

for processor in i686 x86_64; do
  compiler=$processor-w64-mingw32-gcc built=$released kernel=avx2
  [[ $processor == x86_64 ]] || built=target/cross/i686-pc-windows-gnu/release kernel=portable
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

# Microsoft's linker is not to be had, so LLVM's stands in for it.
cp "$released/dungeon.dll" "$work"
clang --target=x86_64-pc-windows-msvc -ffreestanding -Iinclude -c tests/c/windows/msvc.c -o "$work/msvc.obj"
"$(rustc --print target-libdir)/../bin/rust-lld" -flavor link /entry:start /subsystem:console "/out:$work/msvc.exe" \
  "$work/msvc.obj" "$released/dungeon.dll.lib"
wine "$work/msvc.exe" && status=0 || status=$?
((status == 7))

cp "$work/bcryptprimitives.dll" "$WINEPREFIX/drive_c/windows/system32"
DUNGEON_TEST_RANDOM=1 EMULATOR=wine packaging/try_archive.sh x86_64-pc-windows-gnu x86_64-w64-mingw32-gcc
