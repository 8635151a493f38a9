#!/usr/bin/env bash
# Usage: run.sh [WORD]   times the workloads whose names contain WORD, or all of them
#        run.sh --explain  the questions that explain a level, beside the passes that they need
#        run.sh --mend     mending, beside a table of needs for each number of walls
#        run.sh --scale  cost per cell and peak memory from 10^4 to 10^9 cells; needs 6 GB
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
target=$(readlink -m "${CARGO_TARGET_DIR:-$root/target}")
cargo build --release --quiet --manifest-path "$root/Cargo.toml" --target-dir "$target"
read -ra compiler <<<"${CC:-cc}"
# Unaligned, the textbook loop can run 1.5 times slower, which would flatter every ratio.
"${compiler[@]}" -std=c11 -pthread -O3 -march=native -fwrapv -falign-loops=64 -I "$root/include" \
  "$root"/benches/*.c -o "$target/bench" -L "$target/release" -ldungeon -lm -Wl,-rpath,"$target/release"
exec "$target/bench" "$@"
