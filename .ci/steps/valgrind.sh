#!/usr/bin/env bash
# The harness, with no bad read and no leak of any kind.
# shellcheck source=.ci/common.sh
source .ci/common.sh

check=(valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all)
cargo build --locked --release
build_harness cc target/release
"${check[@]}" "$work/harness" avx2 &
vector_run=$!
DUNGEON_KERNEL=portable "${check[@]}" "$work/harness" portable
wait "$vector_run"
