#!/usr/bin/env bash
# Usage: build.sh NAME
# Builds the shared library and one C or C++ example, and prints the path of the program.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
name=${1:?usage: build.sh minimal|explain|solve|bisect|stream|levels}
# CC and CXX may hold flags.
read -ra compiler <<<"${CC:-cc} -std=c11"
case $name in
  minimal | explain | stream) sources=("$root/examples/c/$name.c") ;;
  solve) sources=("$root"/examples/solve/{,reader/}*.c) ;;
  bisect) sources=("$root"/examples/{c/bisect.c,solve/{command.c,legend.c,reader/*.c}}) ;;
  levels) sources=("$root/examples/cpp/levels.cpp") && read -ra compiler <<<"${CXX:-c++} -std=c++17" ;;
  *) echo "build.sh: there is no example named $name" >&2 && exit 2 ;;
esac
# Elsewhere iconv is part of libc.
case $OSTYPE in darwin* | msys* | cygwin*) sources+=(-liconv) ;; esac

target=${CARGO_TARGET_DIR:-$root/target}
mkdir -p "$target/examples"
target=$(readlink -f "$target")
[[ -e $target/release/libdungeon.a ]] || echo "Building libdungeon for the first time..." >&2
(cd "$root" && cargo build --release --quiet --target-dir "$target") >&2

program=$target/examples/$name
if [[ ! -x $program || -n $(find "$root"/examples/{c,cpp,solve,build.sh} "$root/include" -newer "$program") ]]; then
  # Renamed into place, so that a run in another terminal never sees half a program.
  "${compiler[@]}" -O2 -I "$root/include" "${sources[@]}" -o "$program.$$" \
    -L "$target/release" -ldungeon -Wl,-rpath,"$target/release" >&2
  mv -f "$program.$$" "$program"
fi
echo "$program"
