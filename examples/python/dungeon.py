"""libdungeon for Python: every function of the C ABI, over NumPy arrays or nested lists.

    >>> import dungeon
    >>> dungeon.route([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    Route(min_health=7, moves='RRDD')

Arrays of int8, int16, int32, int64, uint8 and uint16 are read in place, whatever their strides.
Anything else is converted exactly or refused by name. "He cannot make it" is None, and errors are
exceptions. DUNGEON_LIBRARY names the library; otherwise it is this checkout's or the system's.
"""

import ctypes
import ctypes.util
import functools
import numbers
import os
from collections.abc import Sequence
from ctypes import c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

UNREACHABLE = 2**63 - 1

_NO_ROUTE = 1
_FLAG_WALLS, _FLAG_COSTS = 1, 2
_CELL_TYPES: dict[np.dtype[Any], int] = {
    np.dtype(np.int8): 0x101,
    np.dtype(np.int16): 0x102,
    np.dtype(np.int32): 0x104,
    np.dtype(np.int64): 0x108,
    np.dtype(np.uint8): 0x201,
    np.dtype(np.uint16): 0x202,
}


class Rules(TypedDict, total=False):
    """The keywords that every solver takes."""

    wall: int | None
    max_health: int | None
    costs: bool
    threads: int


class Route(NamedTuple):
    min_health: int
    moves: str


class Replay(NamedTuple):
    healths: NDArray[np.int64]
    survived: bool


class Edges(NamedTuple):
    top: NDArray[np.int64]
    left: NDArray[np.int64]


class DungeonError(Exception):
    """The library refused a call. `status` is its DUNGEON_ERR_ number."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        return status_message(self.status)


def min_health(cells: ArrayLike, **rules: Unpack[Rules]) -> int | None:
    """The least health that crosses the grid."""
    health = c_int64()
    found = _call("min_health_ex", _integers(cells, 2), rules, ctypes.byref(health))
    return health.value if found else None


def route(cells: ArrayLike, **rules: Unpack[Rules]) -> Route | None:
    """The least health, and its moves as a string of R and D."""
    grid, health = _integers(cells, 2), c_int64()
    moves = ctypes.create_string_buffer(sum(grid.shape))
    found = _call("route", grid, rules, moves, c_size_t(len(moves)), ctypes.byref(health))
    return Route(health.value, moves.value.decode()) if found else None


def need_table(cells: ArrayLike, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """The least health needed on entering each cell, or UNREACHABLE."""
    grid = _integers(cells, 2)
    needs = np.empty(grid.shape, np.int64)
    _call("need_table", grid, rules, needs.ctypes, c_size_t(needs.size))
    return needs


def best_exit(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> int | None:
    """The most health that can be left after the last cell."""
    start, health = c_int64(_int64(start_health, "start_health")), c_int64()
    found = _call("best_exit", _integers(cells, 2), rules, start, ctypes.byref(health))
    return health.value if found else None


def replay(cells: ArrayLike, start_health: int, moves: str, **rules: Unpack[Rules]) -> Replay:
    """The health after each cell survived on the given route."""
    grid, steps, count = _integers(cells, 2), moves.encode(), c_size_t()
    healths = np.empty(len(steps) + 1, np.int64)
    inputs = c_int64(_int64(start_health, "start_health")), steps, c_size_t(len(steps))
    outputs = healths.ctypes, c_size_t(healths.size), ctypes.byref(count)
    survived = _call("replay", grid, rules, *inputs, *outputs)
    return Replay(healths[: count.value], survived)


def min_health_batch(grids: ArrayLike, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """The least health, or UNREACHABLE, for each grid of a (count, rows, cols) stack."""
    stack = _integers(grids, 3)
    healths = np.empty(len(stack), np.int64)
    _call("min_health_batch", stack, rules, c_size_t(len(stack)), healths.ctypes)
    return healths


def tile(
    cells: ArrayLike,
    below: ArrayLike | None = None,
    right: ArrayLike | None = None,
    **rules: Unpack[Rules],
) -> Edges:
    """The needs along the top and left of one rectangle, from those just below and right of it.

    One missing edge is all UNREACHABLE. With both missing, the rectangle holds the last cell.
    """
    grid = _integers(cells, 2)
    rows, cols = grid.shape
    edges = Edges(np.empty(cols, np.int64), np.empty(rows, np.int64))
    inputs = _edge(below, cols, "below"), _edge(right, rows, "right")
    _call("tile", grid, rules, *inputs, edges.top.ctypes, edges.left.ctypes)
    return edges


def status_message(status: int) -> str:
    return _text("status_message", c_int32(status))


def version() -> str:
    return _text("version")


def kernel() -> str:
    return _text("kernel")


class _Options(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("wall_value", c_int64),
        ("max_health", c_int64),
        ("threads", c_uint32),
        ("reserved", c_uint32),
    )


@functools.cache
def _library() -> ctypes.CDLL:
    checkout = Path(__file__).resolve().parent.parent.parent
    release = Path(os.environ.get("CARGO_TARGET_DIR", checkout / "target"), "release")
    built = (release / name for name in ("libdungeon.so", "libdungeon.dylib", "dungeon.dll"))
    path = (
        os.environ.get("DUNGEON_LIBRARY")
        or next((str(path) for path in built if path.exists()), None)
        or ctypes.util.find_library("dungeon")
    )
    if path is None:
        raise OSError("libdungeon not found: run `cargo build --release`, or set DUNGEON_LIBRARY")
    return ctypes.CDLL(path)


def _text(name: str, *arguments: object) -> str:
    function = getattr(_library(), f"dungeon_{name}")
    function.restype = c_char_p
    text: bytes = function(*arguments)
    return text.decode()


def _call(name: str, cells: NDArray[Any], rules: Rules, *rest: object) -> bool:
    """Calls a solver, and returns whether the knight can make it."""
    status: int = getattr(_library(), f"dungeon_{name}")(
        c_void_p(cells.ctypes.data),
        c_size_t(cells.shape[-2]),
        c_size_t(cells.shape[-1]),
        c_uint32(_CELL_TYPES[cells.dtype]),
        cells.ctypes.strides,
        ctypes.byref(_options(**rules)),
        *rest,
    )
    if status < 0:
        raise DungeonError(status)
    return status != _NO_ROUTE


def _options(
    wall: int | None = None, max_health: int | None = None, costs: bool = False, threads: int = 1
) -> _Options:
    options = _Options(size=ctypes.sizeof(_Options), flags=_FLAG_COSTS if costs else 0)
    if wall is not None:
        options.flags |= _FLAG_WALLS
        options.wall_value = _int64(wall, "wall")
    if max_health is not None:
        options.max_health = _int64(max_health, "max_health")
        if max_health < 1:
            raise ValueError("max_health must be at least 1, or None for no cap")
    if threads < 0:
        raise ValueError("threads must not be negative")
    options.threads = min(threads, 2**32 - 1)
    return options


def _int64(value: Any, name: str) -> int:
    """The exact value. ctypes and NumPy would each wrap or round it in silence."""
    if not isinstance(value, numbers.Real | np.bool_) or isinstance(value, np.timedelta64):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number: Any = value
    is_finite = isinstance(value, numbers.Rational) or np.isfinite(number)
    if not is_finite or int(number) != number:
        raise ValueError(f"{name} must be a whole number, not the float or fraction {number}")
    if not -(2**63) <= int(number) < 2**63:
        raise OverflowError(f"{name} is out of range for int64: {number}")
    return int(number)


def _integers(values: Any, dimensions: int) -> NDArray[Any]:
    """`values` itself if the library can read it in place, else an exact int64 copy."""
    array = _exact_array(values)
    if array.ndim != dimensions:
        raise ValueError(f"expected {dimensions} dimensions, not shape {array.shape}")
    return array


def _exact_array(values: Any) -> NDArray[Any]:
    if isinstance(values, list | tuple):
        return _from_nested(values)
    if np.ma.is_masked(values):
        raise ValueError("masked cells have no value: use .filled(N) and pass wall=N")
    # NumPy gives a table of mixed columns one float type, which rounds large integers.
    is_mixed_table = hasattr(values, "columns") and len(set(getattr(values, "dtypes", ()))) > 1
    array = np.asarray(values.astype(object) if is_mixed_table else values)
    if array.dtype in _CELL_TYPES:
        return array
    if array.dtype == object and array.ndim > 0:
        return _from_nested(array.tolist())
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells must be whole numbers, not dtype {array.dtype}")
    if array.size > 0:
        _int64(array.min(), "a cell")
        _int64(array.max(), "a cell")
        if array.dtype.kind == "f" and (fractions := array[array != np.trunc(array)]).size > 0:
            _int64(fractions[0], "a cell")
    return array.astype(np.int64)


def _from_nested(items: Sequence[Any]) -> NDArray[Any]:
    if not any(isinstance(item, list | tuple | np.ndarray) for item in items):
        return np.array([_int64(item, "a cell") for item in items], np.int64)
    parts = [_exact_array(item) for item in items]
    for index, part in enumerate(parts):
        if part.shape != parts[0].shape:
            raise ValueError(
                f"ragged list: item {index} has shape {part.shape}, item 0 {parts[0].shape}"
            )
    return np.stack(parts)


def _edge(needs: ArrayLike | None, length: int, name: str) -> object:
    if needs is None:
        return None
    edge = np.require(_integers(needs, 1), np.int64, ["C_CONTIGUOUS", "ALIGNED"])
    if len(edge) != length:
        raise ValueError(f"{name} must have {length} needs, not {len(edge)}")
    # This object keeps the array alive.
    return edge.ctypes
