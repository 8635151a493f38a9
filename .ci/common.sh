# shellcheck shell=bash
# What the steps share. Each runs from the root of the checkout, with a scratch folder in $work.
set -euo pipefail

root=$PWD
work=${work:?run this through .ci/run}
tools=${XDG_CACHE_HOME:-$HOME/.cache}/libdungeon-ci
strict=(-Wall -Wextra -Werror -pedantic)
# The oldest Rust that the crate supports. It has standard libraries for the other targets.
oldest_rust=1.94.0
PATH=$tools/bin:$tools/venv/bin:$PATH

# RUSTC_BOOTSTRAP lets a stable compiler build the standard library where none is to be had.
oldest_cargo() {
  PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=target/oldest RUSTC_BOOTSTRAP=1 cargo "$@"
}

# Usage: build_c PROGRAM COMPILER LIBRARY_DIRECTORY SOURCE_OR_FLAG...
build_c() {
  "$2" -std=c99 -O1 -g "${strict[@]}" -Iinclude "${@:4}" -o "$work/$1" \
    -L "$3" -ldungeon -Wl,-rpath,"$root/$3"
}

# Usage: build_harness COMPILER LIBRARY_DIRECTORY [FLAG...]
build_harness() {
  build_c harness "$1" "$2" -pthread tests/c/harness/*.c tests/c/questions.c "${@:3}"
}
