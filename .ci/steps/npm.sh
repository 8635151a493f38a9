#!/usr/bin/env bash
# The release's tarball, and the manual's commands for building the package, as written,
# under npm 11 and npm 12.
# shellcheck source=.ci/common.sh
source .ci/common.sh
build_without_optimising

export CARGO_TARGET_DIR=$work/target

# Usage: follow PAGE NUMBER URL
# Runs that block of npm commands from the page in a new project, which must then solve a grid.
follow() (
  commands=$(awk -v wanted="$2" '/^```/ { if (text ~ /npm install/ && ++count == wanted) printf "%s", text
    is_shell = /^```sh$/; text = ""; next } is_shell { text = text $0 "\n" }' "$1")
  cd "$(mktemp -d -p "$work")"
  echo '{}' >package.json
  bash -e -c "${commands//URL/$3}" 2>&1 | tee output
  if grep -i 'warn.*libdungeon@' output; then exit 1; fi
  [[ $(node -p 'require("libdungeon").minHealth([[-6]])') == 7 ]]
)

for version in 11 12; do (
  PATH=$tools/npm-$version/bin:$tools/node-24/bin:$tools/rust-$oldest_rust/bin:$PATH
  [[ $(npm --version) == "$version".* ]]
  packaging/try_tarball.sh
  follow docs/javascript.md 1 "$root"
  follow docs/javascript.md 2 "file://$root#$(git rev-parse HEAD)"
) done
