#!/usr/bin/env bash
# The npm package in the checkout and as npm installs it, and the page in Chromium, Firefox and WebKit.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# This Rust has the WebAssembly target.
PATH=$tools/rust-$oldest_rust/bin:$PATH
export CARGO_TARGET_DIR=$root/target/oldest FIREFOX=$tools/firefox/bin/firefox
npm run prepare
node --test bindings/js/tests/*.test.js
# One at a time, as packing builds the module that the page loads.
node --test --test-concurrency=1 tests/js/*.test.js
node benches/package.mjs
