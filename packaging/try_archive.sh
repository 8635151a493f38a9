#!/usr/bin/env bash
# Usage: packaging/try_archive.sh TARGET [COMPILER]. Unpacks that archive from dist/, and uses it with
# no Rust. It needs a C compiler, CMake and pkg-config. On a system other than the target, name a
# cross-compiler, and set EMULATOR to the command that runs the target's programs.
# shellcheck source=packaging/common.sh
source "$(dirname "$0")/common.sh"
hide_rust
target=${1:?usage: try_archive.sh TARGET [COMPILER]}
compiler=${2:-cc} name=libdungeon-$version-$target
cd "$scratch"

# Unquoted, as it may be empty, or have arguments.
run() { ${EMULATOR:-} "$@"; }
says() { [[ $(run "${@:2}") == *"$1"* ]] || fail "${*:2} did not print: $1"; }

exe='' kernel=avx2 harness_flags=(-pthread) system=Linux solution_emulator=${EMULATOR:-}
case $target in
  aarch64-*) kernel=neon ;;
  *-windows-*) exe=.exe system=Windows solution_emulator='' harness_flags=(-l:libwinpthread.a -static-libgcc) ;;
esac
case $target in
  *-windows-*) unzip -q "$dist/$name.zip" ;;
  *) tar -xzf "$dist/$name.tar.gz" ;;
esac
[[ $(ls) == "$name" ]] || fail "the archive does not have one top folder"
mv "$name" moved
unpacked=$PWD/moved
# Windows has no rpath: it looks for a DLL beside the program.
[[ -z $exe ]] || cp moved/lib/dungeon.dll .

echo "pkg-config, and the harness"
export PKG_CONFIG_PATH=$unpacked/lib/pkgconfig
[[ $(pkg-config --modversion dungeon) == "$version" ]] || fail "dungeon.pc has another version"
read -ra flags <<<"$(pkg-config --cflags --libs dungeon)"
"$compiler" -std=c99 -O1 "$root"/tests/c/harness/*.c "$root/tests/c/questions.c" "${flags[@]}" "${harness_flags[@]}" -o "harness$exe"
run "./harness$exe" "$kernel"

echo "The static library"
read -ra flags <<<"$(pkg-config --static --libs-only-l dungeon | sed s/-ldungeon//) -Imoved/include"
mkdir alone
"$compiler" "$root/examples/c/minimal.c" moved/lib/libdungeon.a "${flags[@]}" -o "alone/static$exe"
says "min health: 7" "alone/static$exe"

echo "The command"
says "$version" "moved/bin/dungeon$exe" --version
says "min health: 7" "moved/bin/dungeon$exe" <"$root/examples/grids/classic.csv"
for verdict in right wrong; do
  "$compiler" -O1 "$root/tests/c/solution.c" "-DIS_RIGHT=$([[ $verdict == right ]] && echo 1 || echo 0)" -o "$verdict$exe"
  read -ra solution <<<"$solution_emulator ./$verdict$exe"
  says "verdict: $verdict" "moved/bin/dungeon$exe" check -- "${solution[@]}"
done

echo "find_package"
options=(-DCMAKE_PREFIX_PATH="$unpacked" -DCMAKE_INSTALL_PREFIX="$PWD/installed" -DWANTED="${version%.*}")
[[ -z ${EMULATOR:-} ]] || options+=(-DCMAKE_SYSTEM_NAME="$system" -DCMAKE_C_COMPILER="$compiler")
cmake --log-level=WARNING -S "$root/tests/cmake" -B build "${options[@]}"
cmake --build build --config Release --target install >/dev/null
# An installed game must not depend on the folder that it was built from.
rm -rf moved build
says "min health: 7" "installed/bin/game$exe"
echo "$name works"
