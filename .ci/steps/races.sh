#!/usr/bin/env bash
# The library's tests under ThreadSanitizer.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# The standard library is built with the sanitizer too. Otherwise its locks look like races.
# RUSTC_BOOTSTRAP lets a stable compiler take the flags for that.
RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=thread TSAN_OPTIONS=halt_on_error=1 \
  oldest_cargo test --locked --no-default-features --lib -Zbuild-std --target x86_64-unknown-linux-gnu --target-dir target/tsan
