#!/usr/bin/env bash
# `dungeon check` on right and faulty solutions in each language.
# shellcheck source=.ci/common.sh
source .ci/common.sh

# One language at a time, so that a busy machine does not make a right solution too slow.
cargo test --locked --workspace --test solutions -- --ignored --test-threads 1
