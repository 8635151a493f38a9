#!/usr/bin/env bash
# WebAssembly in Node, with and without simd128, against the native library.
# shellcheck source=.ci/common.sh
source .ci/common.sh

cargo build --locked --release
module=target/oldest/wasm32-unknown-unknown/release/dungeon.wasm
for kernel in portable simd128; do
  flags=
  [[ $kernel == portable ]] || flags=-Ctarget-feature=+simd128
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=$flags \
    oldest_cargo build --locked --release --no-default-features --target wasm32-unknown-unknown
  node tests/wasm/compare.mjs "$module" "$kernel" target/release/libdungeon.so
done
