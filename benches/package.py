"""Times the Python package beside NumPy, a bare ctypes call and the same loop under numba.

Run `cargo build --release` first, then `PYTHONPATH=bindings/python python benches/package.py`.
"""

import ctypes
import statistics
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
import pandas as pd
from numpy.typing import NDArray

import dungeon
from dungeon._library import _library

ROUNDS = 11


def plain_loop(cells: NDArray[Any], sign: int) -> int:
    rows, cols = cells.shape
    needs = np.full(cols, 2**62, np.int64)
    needs[-1] = 1
    for row in range(rows - 1, -1, -1):
        need = 2**62
        for col in range(cols - 1, -1, -1):
            need = max(1, min(need, needs[col]) - sign * int(np.int64(cells[row, col])))
            needs[col] = need
    return int(needs[0])


def compare(
    name: str, ours: Callable[[], object], other_name: str, other: Callable[[], object]
) -> None:
    repeats = max(1, int(0.02 / timeit.timeit(lambda: (ours(), other()), number=1)))
    rounds = [
        [timeit.timeit(work, number=repeats) / repeats for work in (ours, other)]
        for _ in range(ROUNDS)
    ]
    calls = 1 / statistics.median(own for own, _ in rounds)
    ratio = statistics.median(theirs / own for own, theirs in rounds)
    print(f"| {name} | {calls:,.0f} | {other_name} | {ratio:.2g} |")


def print_heading(function: str) -> None:
    print(f"\n| `{function}` of | calls a second | beside | times as fast |")
    print("| --- | ---: | --- | ---: |")


def main() -> None:
    random, compiled = np.random.default_rng(1), numba.njit(plain_loop)
    print_heading("min_health")
    costs = random.integers(0, 2000, (2000, 2000))
    for cells in [
        costs.astype(np.int32),
        costs > 1000,
        costs.astype(np.uint32),
        costs.astype(np.float32),
    ]:
        ours, loop = partial(dungeon.min_health, cells, costs=True), partial(compiled, cells, -1)
        if ours() != loop():
            raise SystemExit(f"wrong answer for {cells.dtype}")
        compare(f"2000x2000 {cells.dtype}", ours, "the loop under numba", loop)

    for kind in int, float:
        rows = (-costs[:200, :200]).astype(kind).tolist()
        name = f"200x200 list of {kind.__name__}"
        compare(name, partial(dungeon.min_health, rows), "`np.array`", partial(np.array, rows))
    table = (
        pd.DataFrame(-costs[:1000, :1000]).astype(dict.fromkeys(range(0, 1000, 2), float)).copy()
    )
    compare(
        "1000x1000 mixed DataFrame",
        partial(dungeon.min_health, table),
        "`to_numpy`",
        table.to_numpy,
    )

    small, health = (-costs[:10, :10]).astype(np.int32), ctypes.c_int64()
    arguments = (
        ctypes.c_void_p(small.ctypes.data),
        ctypes.c_size_t(10),
        ctypes.c_size_t(10),
        ctypes.byref(health),
    )
    bare = partial(_library().dungeon_min_health, *arguments)
    compare("10x10 int32", partial(dungeon.min_health, small), "a bare ctypes call", bare)


def smooth_terrain(side: int) -> NDArray[np.int32]:
    y, x = np.ogrid[:side, :side]
    return np.asarray(-1000 * np.sin(9 * x / side) * np.cos(7 * y / side), np.int32)


def live_cells(cells: NDArray[np.int32], start: int, cap: int) -> NDArray[np.bool_]:
    """Whether some surviving route passes through each cell, by two plain tables."""
    rows, cols = cells.shape
    needs = np.full((rows + 1, cols + 1), 2**62, np.int64)
    needs[rows, cols - 1] = 1
    for row in range(rows - 1, -1, -1):
        for col in range(cols - 1, -1, -1):
            need = max(1, min(needs[row + 1, col], needs[row, col + 1]) - cells[row, col])
            needs[row, col] = need if need <= cap else 2**62
    healths, is_live = np.zeros((rows + 1, cols + 1), np.int64), np.zeros(cells.shape, np.bool_)
    healths[0, 1] = start
    for row in range(rows):
        for col in range(cols):
            before = max(healths[row, col + 1], healths[row + 1, col])
            healths[row + 1, col + 1] = min(cap, before + cells[row, col]) if before > 0 else 0
            is_live[row, col] = before >= needs[row, col]
    return is_live


compiled_live_cells: Any = numba.njit(live_cells)


def check_via_table(name: str, cells: NDArray[np.int32], cap: int | None) -> None:
    """Tries start healths on both sides of some entries, from the least to the largest."""
    table, limit = dungeon.via_table(cells, max_health=cap), cap or 2**61
    entries = np.quantile(table[table <= limit], [0, 0.25, 0.5, 0.75, 1], method="lower")
    for start in [*entries, *(entries - 1), limit]:
        if not np.array_equal(table <= start, compiled_live_cells(cells, start, limit)):
            raise SystemExit(f"wrong via table for {name}")


def time_via_table() -> None:
    print_heading("via_table")
    drains = np.random.default_rng(2).integers(-1600, 400, (512, 512), np.int32)
    # Every route takes one of the pits, and the deeper the pit, the larger the potion behind it.
    crafted, rows = np.zeros((512, 512), np.int32), np.arange(511)
    crafted[rows, 510 - rows], crafted[rows, 511 - rows] = -rows, 2 * rows
    crafted[-1, 0] = -(10**6)
    cases: list[tuple[str, NDArray[np.int32], int | None]] = [
        ("512x512, random", drains, None),
        ("512x512, random and healing, with a cap", drains + 600, 5000),
        ("512x512, smooth", smooth_terrain(512), None),
        ("1000x1000, smooth", smooth_terrain(1000), None),
        ("512x512, crafted", crafted, None),
    ]
    for name, cells, cap in cases:
        check_via_table(name, cells, cap)
        via = partial(dungeon.via_table, cells, max_health=cap)
        compare(name, via, "`need_table`", partial(dungeon.need_table, cells, max_health=cap))


if __name__ == "__main__":
    main()
    time_via_table()
