#!/usr/bin/env bash
# Usage: run.sh [FILE|-] [OPTION...]; --help lists the options.
# Builds the `dungeon` command and runs it. Exits 3 where the build fails.
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target == /* ]] || target=$PWD/$target
[[ -e $target/command/dungeon ]] || echo "Building the dungeon command for the first time..." >&2
(cd "$root" && cargo build --quiet --profile command -p dungeon-cli --target-dir "$target") </dev/null >&2 || exit 3
if (($# == 0)); then
  echo "Solving the sample, examples/grids/classic.csv"
  set -- "$root/examples/grids/classic.csv"
fi
exec "$target/command/dungeon" "$@"
