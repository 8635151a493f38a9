import doctest
import inspect
import math
import pickle
import pydoc
import re
import sys
import tracemalloc
from array import array
from collections import UserList, deque
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xarray as xr

import dungeon

CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
IN_PLACE = [np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16]
VIEWS = {
    "packed": lambda a: a,
    "transposed": lambda a: a.T,
    "flipped": lambda a: a[::-1, ::-1],
    "sliced": lambda a: a[3:-2:2, 5::3],
    "broadcast": lambda a: np.broadcast_to(a[0], a.shape),
}


def plain_needs(cells, sign=1):
    rows, cols = cells.shape
    needs = [[math.inf] * (cols + 1) for _ in range(rows + 1)]
    needs[rows][cols - 1] = 1
    for r in reversed(range(rows)):
        for c in reversed(range(cols)):
            needs[r][c] = max(1, min(needs[r + 1][c], needs[r][c + 1]) - sign * int(cells[r, c]))
    return [row[:-1] for row in needs[:-1]]


def test_every_function_on_the_classic_grid():
    assert dungeon.min_health(CLASSIC) == 7
    assert dungeon.route(CLASSIC, threads=2) == (7, "RRDD")
    assert dungeon.route([[-4]]) == (5, "")
    assert dungeon.need_table(CLASSIC).tolist() == [[7, 5, 2], [6, 11, 5], [1, 1, 6]]
    assert dungeon.best_exit(CLASSIC, 8) == 36
    assert dungeon.health_table(CLASSIC, 7).tolist() == [[5, 2, 5], [0, 0, 6], [0, 0, 1]]
    assert dungeon.route(CLASSIC).cells.tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]
    assert dungeon.route([[-4]]).cells.tolist() == [[0, 0]]
    healths, survived = dungeon.replay(CLASSIC, 7, "RRDD")
    assert (healths.tolist(), survived) == ([5, 2, 5, 6, 1], True)
    assert dungeon.min_health_batch([CLASSIC, np.ones((3, 3))]).tolist() == [7, 1]
    top, left = dungeon.tile(CLASSIC[:2], below=dungeon.tile(CLASSIC[2:]).top)
    assert (top.tolist(), left.tolist()) == ([7, 5, 2], [7, 6])
    assert re.fullmatch(r"1\.\d+\.\d+", dungeon.version())
    assert dungeon.kernel() in {"avx2", "neon", "portable"}
    assert doctest.testmod(dungeon, globs={}) == (0, 2)


def test_no_route_is_not_an_error():
    assert dungeon.min_health(CLASSIC, max_health=6) is None
    assert dungeon.route(CLASSIC, wall=-2) is None
    assert dungeon.min_health([[0]], wall=0) is None
    assert dungeon.best_exit(CLASSIC, 6) is None
    assert dungeon.need_table(CLASSIC, wall=-10)[1, 1] == dungeon.UNREACHABLE
    healths, survived = dungeon.replay(CLASSIC, 7, "DDRR")
    assert (healths.tolist(), survived) == ([5], False)


@pytest.mark.parametrize("dtype", IN_PLACE)
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_views_match_the_plain_table(dtype, view):
    cells = view(np.random.default_rng(1).integers(-100, 40, (50, 70)).astype(dtype))
    assert dungeon.need_table(cells).tolist() == plain_needs(cells)
    assert dungeon.min_health(cells, costs=True) == plain_needs(cells, -1)[0][0]


def test_stacks_in_any_axis_order_match_their_grids():
    stack = np.random.default_rng(2).integers(-9, 4, (6, 11, 7), np.int16).transpose(1, 2, 0)[::-1]
    assert dungeon.min_health_batch(stack).tolist() == [plain_needs(g)[0][0] for g in stack]
    assert dungeon.min_health_batch(stack[:0]).tolist() == []


@pytest.mark.parametrize("table", [pd.DataFrame, xr.DataArray])
def test_a_list_of_tables_is_a_batch(table):
    grids = [table(np.array(CLASSIC)), table(np.full((3, 3), -1.0))]
    assert dungeon.min_health_batch(grids).tolist() == [7, 6]


@pytest.mark.parametrize(("largest", "item_size"), [(100, 1), (200, 1), (300, 2), (70_000, 4)])
def test_copies_take_the_narrowest_type(largest, item_size):
    cells = np.full((1000, 1000), float(largest))
    tracemalloc.start()
    assert dungeon.min_health(cells, costs=True) == 1999 * largest + 1
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    # One more byte for each cell holds the check that it is whole.
    assert peak < (item_size + 1.5) * cells.size


@pytest.mark.parametrize("dtype", IN_PLACE)
def test_arrays_are_not_copied(dtype, tmp_path):
    np.save(tmp_path / "cells.npy", np.ones((1000, 1000), dtype))
    mapped = np.load(tmp_path / "cells.npy", mmap_mode="r")
    dungeon.min_health(CLASSIC)
    tracemalloc.start()
    for view in VIEWS.values():
        cells = view(mapped)
        assert dungeon.min_health(cells, costs=True) == sum(cells.shape)
        assert dungeon.min_health(cells, costs=True, wall=[7, math.nan, 0.5]) == sum(cells.shape)
    for holder in (np.ma.masked_array(mapped), xr.DataArray(mapped), memoryview(mapped)):
        assert dungeon.min_health(holder, costs=True, wall=7) == 2000
    assert set(dungeon.min_health_batch(mapped.reshape(10, 100, 1000)[:, ::2], costs=True)) == {
        1050
    }
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize(
    ("cells", "health"),
    [
        (np.array(CLASSIC, float), 7),
        (np.array(CLASSIC, np.float16), 7),
        (np.array(CLASSIC, np.dtype(np.int32).newbyteorder()), 7),
        (np.array(CLASSIC, object), 7),
        (np.ma.masked_array(CLASSIC), 7),
        (np.array([[(0.5, -3)]], [("light", "f4"), ("damage", "i2")])["damage"], 4),
        (np.array([[2**32 - 1]], np.uint32), 1),
        (np.array([[True, False]]), 1),
        ([[-(2**53) - 1, 0.0]], 2**53 + 2),
        ([np.array([-(2**53) - 1]), np.array([0.0])], 2**53 + 2),
        (pd.DataFrame({"a": [-(2**53) - 1], "b": [0.0]}), 2**53 + 2),
        (((-1, -2),), 4),
        (deque([[-(2**53) - 1, 0.0]]), 2**53 + 2),
        ([deque([-(2**53) - 1, 0.0])], 2**53 + 2),
        (UserList([UserList([-(2**53) - 1, np.float32(0)])]), 2**53 + 2),
        ([array("q", [-(2**53) - 1]), array("d", [0])], 2**53 + 2),
        ([pd.Series([-(2**53) - 1]), pd.Series([0.0])], 2**53 + 2),
        ([[np.int64(-(2**53) - 1), np.uint64(0)]], 2**53 + 2),
        (pd.DataFrame({"a": [-(2**53) - 1], "b": np.uint64([0])}), 2**53 + 2),
        (pd.DataFrame({"a": pd.array([-(2**53) - 1], "Int64"), "b": [0.0]}), 2**53 + 2),
        (pd.DataFrame({"a": [-3], "b": [True], "c": [-1.0]}), 4),
        (pl.DataFrame({"a": [-(2**53) - 1], "b": [0.0]}), 2**53 + 2),
        (pa.table({"a": [-(2**53) - 1], "b": [0.0]}), 2**53 + 2),
        (scipy.sparse.csr_matrix(CLASSIC), 7),
        (scipy.sparse.coo_array([[-1, 0], [0, -2]]), 4),
        ([[np.array(-1), -2]], 4),
        ([range(-2, 0)], 4),
        (memoryview(np.int16([[-1, -2]])), 4),
        (np.uint8([[2, 0]]).view(bool), 1),
        (np.array([[-(2**62)]], np.float32), 2**62 + 1),
    ],
)
def test_other_inputs_are_converted_exactly(cells, health):
    assert dungeon.min_health(cells) == health


@pytest.mark.parametrize(
    ("cells", "error", "cause"),
    [
        ([[1.5]], ValueError, "float or fraction 1.5"),
        (np.array([[0, 1.5, 2]]), ValueError, "float or fraction 1.5"),
        (np.array([[0, np.nan]]), ValueError, "nan"),
        (np.array([[0, -np.inf]]), ValueError, "inf"),
        (np.array([[2.0**63]]), OverflowError, "out of range"),
        (np.array([[2**63]], np.uint64), OverflowError, "out of range"),
        ([[-1, 2**63]], OverflowError, "out of range"),
        (np.array([[0, 1.5, 2]]), ValueError, "fixed_point"),
        ([[0, math.nan]], ValueError, "wall="),
        ([[1, 2], [3]], ValueError, "ragged"),
        ([[1, 2], 3], ValueError, "ragged"),
        ([["1"]], TypeError, "not str"),
        (pl.LazyFrame({"a": [1]}), TypeError, "not LazyFrame"),
        ([[None]], ValueError, "None; .* wall=np.nan"),
        (np.array([[1j]]), TypeError, "complex"),
        (np.array([[1]], "m8[s]"), TypeError, "timedelta"),
        ([1, 2], ValueError, "2 dimensions"),
        ([[]], dungeon.DungeonError, "empty"),
        ([[-(2**63)]], dungeon.DungeonError, "overflow"),
    ],
)
def test_the_rest_is_refused_by_name(cells, error, cause):
    with pytest.raises(error, match=cause):
        dungeon.min_health(cells)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: dungeon.min_health(CLASSIC, wall="3"), TypeError, "wall must be a number"),
        (lambda: dungeon.min_health(CLASSIC, max_health=0), ValueError, "max_health"),
        (lambda: dungeon.min_health(CLASSIC, costs="false"), TypeError, "True or False"),
        (lambda: dungeon.min_health(CLASSIC, costs=None), TypeError, "True or False"),
        (lambda: dungeon.min_health(CLASSIC, threads=-1), ValueError, "threads"),
        (lambda: dungeon.min_health(CLASSIC, walls=3), TypeError, r"^min_health\(\) .* 'walls'"),
        (lambda: dungeon.explain(CLASSIC, 7, cap=3), TypeError, r"^explain\(\) .* 'cap'"),
        (lambda: dungeon.min_health(CLASSIC, threads=1.5), ValueError, "threads"),
        (
            lambda: dungeon.health_table(CLASSIC, 9, max_health=8),
            dungeon.DungeonError,
            "^start_health 9 is above max_health 8$",
        ),
        (
            lambda: dungeon.tile(CLASSIC, right=[1, 0, 1]),
            dungeon.DungeonError,
            "right has a need of 0",
        ),
        (lambda: dungeon.best_exit(CLASSIC, 7.5), ValueError, "start_health"),
        (lambda: dungeon.best_exit(CLASSIC, 0), dungeon.DungeonError, "at least 1, not 0"),
        (lambda: dungeon.replay(CLASSIC, 7, "RRD"), dungeon.DungeonError, "moves"),
        (lambda: dungeon.tile(CLASSIC, right=[1, 1]), ValueError, "right must have 3"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("shape", [(1, 3), (2, 3)])
def test_broadcast_results_are_read_without_a_warning(shape):
    cells, _ = np.broadcast_arrays(np.array([-1, -2, -3]), np.zeros(shape))
    assert dungeon.min_health(cells) == 6 + shape[0]


@pytest.mark.parametrize("hold", [np.array, xr.DataArray, np.uint8])
def test_any_number_may_be_an_array_of_no_dimensions(hold):
    rules = {"threads": hold(2), "max_health": hold(20), "wall": hold(3)}
    assert dungeon.best_exit(CLASSIC, hold(8), **rules) == 15


@pytest.mark.parametrize("moves", [list("RRDD"), tuple("RRDD"), np.array(list("RRDD")), b"RRDD"])
def test_moves_may_be_any_sequence(moves):
    assert dungeon.replay(CLASSIC, 7, moves).healths.tolist() == [5, 2, 5, 6, 1]


def test_a_frozen_app_is_told_how_to_bundle_the_library(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.delenv("DUNGEON_LIBRARY", raising=False)
    monkeypatch.setattr(Path, "exists", lambda _: False)
    monkeypatch.setattr("ctypes.util.find_library", lambda _: None)
    with pytest.raises(OSError, match="--collect-binaries dungeon"):
        dungeon._library._library.__wrapped__()


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(RecursionError):
        dungeon.min_health(endless)


def test_a_replay_is_true_only_if_he_survives():
    assert dungeon.replay(CLASSIC, 7, "RRDD") and not dungeon.replay(CLASSIC, 7, "DDRR")


def test_help_shows_the_keywords_of_every_solver():
    functions = [getattr(dungeon, name) for name in dungeon.__all__]
    solvers = [f for f in functions if "rules" in getattr(f, "__annotations__", ())]
    assert len(solvers) >= 11
    for solver in solvers:
        assert list(inspect.signature(solver).parameters)[-4:] == list(
            dungeon.Rules.__annotations__
        )
        assert "max_health: the cap" in pydoc.render_doc(solver)


def test_the_version_is_the_librarys():
    assert dungeon.__version__ == dungeon.version() and not hasattr(dungeon, "__versions__")


def test_errors_cross_between_processes():
    assert pickle.loads(pickle.dumps(dungeon.DungeonError(-2))).status == -2
    assert str(pickle.loads(pickle.dumps(dungeon.DungeonError(-6, "why")))) == "why"


@pytest.mark.parametrize(
    "page", ["docs/recipes.md", "docs/tuning.md", "docs/python.md", "README.md"]
)
def test_the_docs_print_what_they_say(page):
    recipes = Path(__file__).resolve().parents[3] / page
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", recipes.read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted) == (0, examples.count(">>> ")) and attempted > 0


def test_a_given_route_is_scored_or_refused():
    classic = np.array([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    assert [dungeon.route_need(classic, moves) for moves in ("RRDD", [*"DRDR"], b"DDRR")] == [
        7,
        18,
        8,
    ]
    assert dungeon.route_need(classic.T, "RRDD") == 8
    assert dungeon.route_need(classic, "DRDR", costs=True) == 14
    assert dungeon.route_need(classic, "DRDR", wall=classic == -10) is None
    assert dungeon.route_need(classic, "DRDR", max_health=17) is None
    for moves in ("LUDD", "R", "rrdd", "RRDDR"):
        with pytest.raises(dungeon.DungeonError, match="moves"):
            dungeon.route_need(classic, moves)
    with pytest.raises(ValueError, match="R or D, not 'L'"):
        _ = dungeon.Route(0, "LUDD").cells
