#!/usr/bin/env bash
# Installs and links as docs/installing.md says.
# shellcheck source=.ci/common.sh
source .ci/common.sh
build_without_optimising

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
  diff -r include "$root/include"
  nm -D --defined-only --format=just-symbols lib/libdungeon.so.1 | LC_ALL=C sort | diff -u "$root/tests/exports.txt" -

  read -ra flags < <(pkg-config --cflags --libs dungeon)
  cc "$program" "${flags[@]}" -o shared
  [[ $(readelf -d shared) == *'[libdungeon.so.1]'* ]]
  [[ $(LD_LIBRARY_PATH=lib ./shared) == "min health: 7" ]]

  for linking in -pie -static; do
    cc "$linking" "$program" -Iinclude lib/libdungeon.a -Wl,--gc-sections -lpthread -ldl -lm -o static
    [[ $(readelf -d static) != *libdungeon* ]]
    [[ $(./static) == "min health: 7" ]]
  done
)

git clone --quiet . "$work/clone"
(cd "$work/clone" && cargo package --locked --no-verify)
mkdir "$work/crate"
tar -xzf "$work"/clone/target/package/dungeon-*.crate -C "$work/crate" --strip-components 1
install_and_link "$work/clone" "$work/from-clone"
install_and_link "$work/crate" "$work/from-crate"
