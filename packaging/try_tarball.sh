#!/usr/bin/env bash
# Usage: packaging/try_tarball.sh. Installs the npm tarball from dist/, and uses it with no Rust.
# shellcheck source=packaging/common.sh
source "$(dirname "$0")/common.sh"
hide_rust
cd "$scratch"

echo '{}' >package.json
npm install --offline --no-audit "$dist/libdungeon-$version.tgz" 2>warnings
if grep libdungeon warnings; then fail "npm warns about the package"; fi
[[ $(node -p 'require("libdungeon").minHealth([[-6]])') == 7 ]] || fail "the package gave another answer"
cmp node_modules/libdungeon/playground.html "$dist/playground.html"
echo "The tarball works"
