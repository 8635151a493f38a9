#!/usr/bin/env bash
# Usage: build.sh NAME
# Builds the shared library and one C or C++ example, and prints the path of the program.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
name=${1:?usage: build.sh minimal|explain|bisect|stream|levels}
# CC and CXX may hold flags.
read -ra compiler <<<"${CC:-cc} -std=c11"
case $name in
  minimal | explain | bisect | stream) source=$root/examples/c/$name.c ;;
  levels) source=$root/examples/cpp/levels.cpp && read -ra compiler <<<"${CXX:-c++} -std=c++17" ;;
  *) echo "build.sh: there is no example named $name" >&2 && exit 2 ;;
esac

target=${CARGO_TARGET_DIR:-$root/target}
mkdir -p "$target/examples"
target=$(readlink -f "$target")
[[ -e $target/release/libdungeon.a ]] || echo "Building libdungeon for the first time..." >&2
(cd "$root" && cargo build --release --quiet --target-dir "$target") >&2

program=$target/examples/$name
if [[ ! -x $program || -n $(find "$source" "$root/examples/build.sh" "$root/include" -newer "$program") ]]; then
  # Renamed into place, so that a run in another terminal never sees half a program.
  "${compiler[@]}" -O2 -I "$root/include" "$source" -o "$program.$$" \
    -L "$target/release" -ldungeon -Wl,-rpath,"$target/release" >&2
  mv -f "$program.$$" "$program"
fi
echo "$program"
