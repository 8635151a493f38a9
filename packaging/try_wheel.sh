#!/usr/bin/env bash
# Usage: packaging/try_wheel.sh. Installs this system's wheel from dist/, and uses it with no Rust.
# shellcheck source=packaging/common.sh
source "$(dirname "$0")/common.sh"
hide_rust
cd "$scratch"

python -m venv venv
programs=$PWD/venv/bin
[[ -d $programs ]] || programs=$PWD/venv/Scripts
PATH=$programs:$PATH
python -m pip install --quiet numpy
# pip chooses among the wheels by their tags.
python -m pip install --quiet --no-index --find-links "$dist" libdungeon

python - "$version" <<'PYTHON'
import sys
from importlib.metadata import requires, version
import dungeon
assert dungeon.route([[-10, 1], [30, -5]]) == (11, "DR")
assert dungeon.version() == version("libdungeon") == sys.argv[1]
assert requires("libdungeon") == ["numpy>=1.26"]
PYTHON

cat >right.py <<'PYTHON'
def calculateMinimumHP(grid):
    needs = [10**18] * (len(grid[0]) - 1) + [1, 10**18]
    for row in reversed(grid):
        for col in reversed(range(len(row))):
            needs[col] = max(1, min(needs[col], needs[col + 1]) - row[col])
    return needs[0]
PYTHON
sed 's/max(1,/max(0,/' right.py >wrong.py
for verdict in right wrong; do
  [[ $("$programs/dungeon" check "$verdict.py") == "verdict: $verdict"* ]] || fail "$verdict.py got another verdict"
done
echo "The wheel works"
