#!/usr/bin/env bash
# Builds the release. The steps that follow it in .ci/run use its files.
# shellcheck source=.ci/common.sh
source .ci/common.sh

if packaging/release.sh v0.0.0; then exit 1; fi
packaging/release.sh
python packaging/check_files.py
git diff --exit-code HEAD -- package.json package-lock.json || {
  echo "npm's files have another version: commit those that the build has written" >&2
  exit 1
}
