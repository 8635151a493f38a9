"""Tries a solution of LeetCode's Dungeon Game, and prints a small grid that it gets wrong.

Usage: check_solution.py FILE, where FILE defines Solution.calculateMinimumHP.
Exits 0 if no such grid is found, and 1 if one is.
"""

import argparse
import copy
import importlib
import runpy
import sys
from collections.abc import Callable
from typing import Any

from hypothesis import find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

import dungeon

Grid = list[list[int]]

SIDE, TRIES = 6, 3000
# LeetCode lets a solution use these modules and their names without importing them.
MODULES = "typing", "math", "bisect", "collections", "functools", "heapq", "itertools", "sys"


@st.composite
def grids(draw: st.DrawFn) -> Grid:
    """Mostly grids that drain health. Where it is plentiful, most wrong methods get lucky."""
    cells = st.integers(*draw(st.sampled_from([(-9, 6), (-30, 20), (-1000, 1000)])))
    full = [[draw(cells) for _ in range(SIDE)] for _ in range(SIDE)]
    # Each row and column is kept or not by a draw of its own, so that shrinking can drop any one.
    rows, cols = ([i for i in range(SIDE) if draw(st.integers(0, 4))] or [0] for _ in range(2))
    return [[full[row][col] for col in cols] for row in rows]


def load(path: str) -> Callable[[Grid], object]:
    names: dict[str, Any] = {}
    for module in map(importlib.import_module, MODULES):
        names |= {name: value for name, value in vars(module).items() if name[0] != "_"}
        names[module.__name__] = module
    # math.pow would hide the built-in one.
    del names["pow"]
    solution = runpy.run_path(path, names).get("Solution")
    if solution is None or not hasattr(solution, "calculateMinimumHP"):
        print(f"{path} does not define Solution.calculateMinimumHP", file=sys.stderr)
        sys.exit(2)

    def answer(grid: Grid) -> object:
        try:
            return solution().calculateMinimumHP(copy.deepcopy(grid))
        except Exception as error:  # noqa: BLE001 - any crash is a wrong answer to report
            return repr(error)

    return answer


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    answer = load(parser.parse_args().file)
    search = settings(max_examples=TRIES, derandomize=True, database=None, deadline=None)
    try:
        grid = find(grids(), lambda grid: answer(grid) != dungeon.min_health(grid), settings=search)
    except NoSuchExample:
        print(f"no mistake found in {TRIES} grids")
        return 0
    best = dungeon.route(grid)
    assert best is not None, "with no walls and no cap, there is always a route"
    print(f"grid: {grid}\nyour answer: {answer(grid)}")
    print(f"right answer: {best.min_health}\nbest route: {best.moves}")
    return 1


if __name__ == "__main__":
    sys.exit(main())
