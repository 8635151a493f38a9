#!/usr/bin/env bash
# The README's test command.
# shellcheck source=.ci/common.sh
source .ci/common.sh

cargo test --workspace
