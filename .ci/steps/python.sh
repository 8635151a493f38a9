#!/usr/bin/env bash
# The Python package in the checkout, and as pip installs it.
# shellcheck source=.ci/common.sh
source .ci/common.sh

cargo build --locked --release
pytest -q
expected=$(
  python - <<'PYTHON'
import dask.array as da, numpy as np
cells = da.random.default_rng(174).integers(-100, 30, (2000, 2000), dtype=np.int8, chunks=500).compute()
needs = [10**18] * 1999 + [1, 10**18]
for row in reversed(cells.tolist()):
    for col in reversed(range(2000)):
        needs[col] = max(1, min(needs[col], needs[col + 1]) - row[col])
print(needs[0])
PYTHON
)
[[ $(PYTHONPATH=bindings/python python examples/python/dask_solve.py --side 2000 --chunk 500) == "min health: $expected" ]]
build_without_optimising

# Usage: install_and_solve NAME WHAT_TO_INSTALL
install_and_solve() (
  python -m venv "$work/$1"
  cd "$work/$1"
  CARGO_TARGET_DIR=$work/target bin/pip install --quiet "$2"
  bin/python - <<'PYTHON'
from importlib.metadata import files, requires, version
import dungeon
assert dungeon.route([[-10, 1], [30, -5]]) == (11, "DR")
assert dungeon.version() == version("libdungeon")
assert requires("libdungeon") == ["numpy>=1.26"]
assert {"dungeon/libdungeon.so", "dungeon/py.typed"} <= set(map(str, files("libdungeon")))
PYTHON
)

install_and_solve from-git "git+file://$root"
python -m build --sdist --outdir "$work/dist" .

CARGO_TARGET_DIR=$work/target pip wheel --quiet --no-deps --wheel-dir "$work/dist" "$work"/dist/libdungeon-*.tar.gz
install_and_solve from-sdist "$work"/dist/libdungeon-*.whl

# The release's wheel, whose tag must hold, and an app frozen with it.
wheel=$(echo "$root"/dist/libdungeon-*-manylinux*_x86_64.whl)
auditwheel show "$wheel" | tr '\n' ' ' | grep -E 'consistent with the +following +platform +tag: +"manylinux_2_17_x86_64"'
install_and_solve from-wheel "$wheel"
(
  cd "$work/from-wheel"
  bin/pip install --quiet "$(grep ^pyinstaller "$root/.ci/requirements.txt")"
  echo 'import dungeon; print(dungeon.min_health([[-4]]))' >app.py
  bin/pyinstaller --log-level WARN --collect-binaries dungeon app.py
  [[ $(dist/app/app) == 5 ]]
)

# The oldest NumPy that the package allows, and the way of importing it that needs no install.
"$work/from-wheel/bin/pip" install --quiet 'numpy==1.26.*' 'pandas<3' 'xarray<2025' pytest \
  'dask[array]' polars 'pyarrow<21' pillow scipy tifffile netCDF4 netpbmfile openpyxl
"$work/from-wheel/bin/pytest" -q -o pythonpath= bindings/python/tests
"$work/from-git/bin/pip" uninstall --quiet --yes libdungeon
PYTHONPATH=bindings/python "$work/from-git/bin/python" -c 'import dungeon; assert dungeon.min_health([[-4]]) == 5'

# An editable install keeps its library, wherever cargo built it.
git clone --quiet . "$work/editable"
CARGO_TARGET_DIR=$work/target "$work/from-git/bin/pip" install --quiet --editable "$work/editable"
"$work/from-git/bin/python" -c 'import dungeon; assert dungeon.min_health([[-4]]) == 5'

# A wheel for another processor says so.
PATH=$tools/rust-$oldest_rust/bin:$PATH CARGO_TARGET_DIR=$work/target CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu \
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
  "$tools/venv/bin/pip" wheel --quiet --no-deps --wheel-dir "$work/arm" .
ls "$work"/arm/libdungeon-*-py3-none-linux_aarch64.whl
