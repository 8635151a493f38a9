#!/usr/bin/env bash
# The npm package in the checkout and as npm installs it, and the page in Chromium, Firefox and WebKit.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# The release step has built the package and the page in the checkout.
export FIREFOX=$tools/firefox/bin/firefox
node --test bindings/js/tests/*.test.js
node --test --test-concurrency=1 tests/js/*.test.js
node benches/package.mjs
