# shellcheck shell=bash disable=SC2034 # The steps use these variables.
# What the steps share. Each runs from the root of the checkout, with a scratch folder in $work.
set -euo pipefail

root=$PWD
work=${work:?run this through .ci/run}
tools=${XDG_CACHE_HOME:-$HOME/.cache}/libdungeon-ci
release_tools=${XDG_CACHE_HOME:-$HOME/.cache}/libdungeon-release
strict=(-Wall -Wextra -Werror -pedantic)
# The oldest Rust that the crate supports.
oldest_rust=1.94.0
PATH=$tools/bin:$tools/venv/bin:$PATH
# No test times the command that examples/run.sh builds.
export CARGO_PROFILE_COMMAND_OPT_LEVEL=0
# Cargo's defaults suit editing and rebuilding. For a single build, these take a quarter less time.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_LTO=off CARGO_PROFILE_DEV_CODEGEN_UNITS=4

oldest_cargo() {
  PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=target/oldest cargo "$@"
}

# Usage: cross_build TARGET. It has its own folder, because cargo builds in each one at a time.
cross_build() {
  cargo build --locked --release --no-default-features --target "$1" --target-dir target/cross
}

# For the steps that check how the library is built and linked, and not its size or speed.
build_without_optimising() {
  export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 CARGO_PROFILE_DEV_OPT_LEVEL=0
}

# Usage: unpack TARGET. Unpacks an archive that the release step has built, and prints its folder.
unpack() {
  case $1 in
    *-windows-*) unzip -qo dist/libdungeon-*-"$1".zip -d "$work" ;;
    *) tar -xzf dist/libdungeon-*-"$1".tar.gz -C "$work" ;;
  esac
  echo "$work"/libdungeon-*-"$1"
}

# Usage: build_c PROGRAM COMPILER LIBRARY_DIRECTORY SOURCE_OR_FLAG...
build_c() {
  "$2" -std=c99 -O1 -g "${strict[@]}" -Iinclude "${@:4}" -o "$work/$1" \
    -L "$3" -ldungeon -Wl,-rpath,"$(realpath "$3")"
}

# Usage: build_harness COMPILER LIBRARY_DIRECTORY [FLAG...]
build_harness() {
  build_c harness "$1" "$2" -pthread tests/c/harness/*.c tests/c/questions.c "${@:3}"
}
