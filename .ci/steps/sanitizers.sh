#!/usr/bin/env bash
# The tests again, under ASan and UBSan.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# RUSTC_BOOTSTRAP lets the stable compiler take the sanitizer flag, so no nightly is needed.
cargo_with_asan() {
  RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_TARGET_DIR=target/asan \
    cargo "$@" --locked --no-default-features --target x86_64-unknown-linux-gnu
}

sanitize=("-fsanitize=address,undefined" -fno-sanitize-recover=all)
cargo_with_asan test --lib
cargo_with_asan build
build_harness cc target/asan/x86_64-unknown-linux-gnu/debug "${sanitize[@]}"
"$work/harness" avx2
DUNGEON_KERNEL=portable "$work/harness" portable
CFLAGS="${sanitize[*]}" cargo test --locked --workspace --test examples --test explain
