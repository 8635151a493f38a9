# What users do: call from other languages, install, link and benchmark.

step_languages() {
  cargo build --locked --release
  pytest -q tests/python
  python examples/python/dask_solve.py --side 2000 --chunk 500 | grep -E '^min health: [0-9]+$'
  node examples/node/solve.js | diff -u tests/ffi_examples.txt -
  java -cp /usr/share/java/jna.jar -Djna.library.path=target/release examples/java/Solve.java |
    diff -u tests/ffi_examples.txt -
}

# Usage: install_and_link SOURCE_DIRECTORY PREFIX
install_and_link() (
  local flags program=$root/examples/c/minimal.c
  cd "$1" || exit
  before=$(stat -c %y include/dungeon.h)
  cargo cinstall --release --prefix "$2" --libdir lib
  [[ $(stat -c %y include/dungeon.h) == "$before" ]]
  cd "$2" || exit
  rm -rf "$1"
  export PKG_CONFIG_PATH=$2/lib/pkgconfig
  cmp include/dungeon.h "$root/include/dungeon.h"
  nm -D --defined-only --format=just-symbols lib/libdungeon.so.1 | LC_ALL=C sort | diff -u "$root/tests/exports.txt" -

  read -ra flags < <(pkg-config --cflags --libs dungeon)
  cc "$program" "${flags[@]}" -o shared
  [[ $(readelf -d shared) == *'[libdungeon.so.1]'* ]]
  [[ $(LD_LIBRARY_PATH=lib ./shared) == "min health: 7" ]]

  read -ra flags < <(pkg-config --cflags --static --libs dungeon)
  cc "$program" "${flags[@]/#-ldungeon/-l:libdungeon.a}" -o static
  [[ $(readelf -d static) != *libdungeon* ]]
  [[ $(./static) == "min health: 7" ]]
)

step_install() {
  git clone --quiet . "$work/clone"
  (cd "$work/clone" && cargo package --locked --no-verify)
  mkdir "$work/crate"
  tar -xzf "$work"/clone/target/package/dungeon-*.crate -C "$work/crate" --strip-components 1
  install_and_link "$work/clone" "$work/from-clone"
  install_and_link "$work/crate" "$work/from-crate"
}

# Shows that the benchmark builds and gets right answers. No timing is judged.
step_benchmark() {
  benches/run.sh 000x2000
  benches/run.sh batch
}
