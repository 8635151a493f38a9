#!/usr/bin/env bash
# Installs and links as docs/installing.md says.
# shellcheck source=.ci/common.sh
source .ci/common.sh

program=$root/examples/c/minimal.c

# Usage: install_and_link SOURCE_DIRECTORY PREFIX
install_and_link() (
  local flags
  cd "$1"
  before=$(stat -c %y include/dungeon.h)
  CARGO_TARGET_DIR=$work/target cargo cinstall --release --prefix "$2" --libdir lib
  [[ $(stat -c %y include/dungeon.h) == "$before" ]]
  cd "$2"
  rm -rf "$1"
  export PKG_CONFIG_PATH=$2/lib/pkgconfig
  cmp include/dungeon.h "$root/include/dungeon.h"
  nm -D --defined-only --format=just-symbols lib/libdungeon.so.1 | LC_ALL=C sort | diff -u "$root/tests/exports.txt" -

  read -ra flags < <(pkg-config --cflags --libs dungeon)
  cc "$program" "${flags[@]}" -o shared
  [[ $(readelf -d shared) == *'[libdungeon.so.1]'* ]]
  [[ $(LD_LIBRARY_PATH=lib ./shared) == "min health: 7" ]]

  for linking in -pie -static; do
    cc "$linking" "$program" -Iinclude lib/libdungeon.a -lpthread -ldl -lm -o static
    [[ $(readelf -d static) != *libdungeon* ]]
    [[ $(./static) == "min health: 7" ]]
  done
)

git clone --quiet . "$work/clone"
(cd "$work/clone" && cargo package --locked --no-verify)
mkdir -p "$work/crate" "$work/game/libdungeon"
tar -xzf "$work"/clone/target/package/dungeon-*.crate -C "$work/crate" --strip-components 1
cp -r "$work/crate/." "$work/game/libdungeon"
install_and_link "$work/clone" "$work/from-clone"
install_and_link "$work/crate" "$work/from-crate"

# The manual's CMake lines for a vendored copy. The game must still start once it has been moved.
cp "$program" "$work/game/game.c"
{
  echo 'cmake_minimum_required(VERSION 3.21)
project(game C)
add_executable(game game.c)'
  sed -n '/^## A vendored copy/,/^```$/p' docs/installing.md | sed '1,/^```cmake/d;$d'
} >"$work/game/CMakeLists.txt"
cmake -S "$work/game" -B "$work/game/build" -DCMAKE_INSTALL_PREFIX="$work/installed"
cmake --build "$work/game/build" --target install
mv "$work/installed" "$work/moved"
rm -rf "$work/game"
[[ $("$work/moved/bin/game") == "min health: 7" ]]
