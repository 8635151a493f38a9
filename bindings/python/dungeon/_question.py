"""Cells and rules, checked and ready for the library."""

import ctypes
import functools
import inspect
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._containers import array_if_ints, gather, unpack
from ._library import (
    CELL_TYPES,
    ERR_HEALTH,
    FLAG_COSTS,
    FLAG_WALLS,
    NO_ROUTE,
    DungeonError,
    Options,
    solver,
)
from ._numbers import RANGES, exact, int64, integers
from ._wall_argument import Wall, read_walls
from ._walls import held_by, with_one_wall


class Rules(TypedDict, total=False):
    """The keywords that every solver takes."""

    wall: Wall
    max_health: int | None
    costs: bool
    threads: int


_DEFAULTS = Rules(wall=None, max_health=None, costs=False, threads=1)
_RULES_HELP = """

wall: a value, several values, or a boolean mask of the cells that cannot be entered.
max_health: the cap on health.
costs: whether cells are subtracted instead of added.
threads: the most threads to use."""

Solver = TypeVar("Solver", bound=Callable[..., object])


def takes_rules(function: Solver) -> Solver:
    """Makes `help()` and editors show the keywords that `**rules` stands for."""
    signature = inspect.signature(function)
    keywords = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
        for name, default in _DEFAULTS.items()
    ]
    parameters = [*list(signature.parameters.values())[:-1], *keywords]
    vars(function)["__signature__"] = signature.replace(parameters=parameters)
    function.__doc__ = inspect.cleandoc(function.__doc__ or "") + _RULES_HELP
    return function


class Question:
    """`function` is the name by which the user called, for messages."""

    __slots__ = ("cap", "cells", "options", "wall")

    def __init__(self, function: str, cells: object, rules: Rules, dimensions: int = 2) -> None:
        if rules and not rules.keys() <= _DEFAULTS.keys():
            unknown = min(rules.keys() - _DEFAULTS.keys())
            raise TypeError(f"{function}() got an unexpected keyword argument '{unknown}'")
        self.cells, wall = _readable(cells, rules.get("wall"))
        if self.cells.ndim != dimensions:
            raise _wrong_shape(self.cells.shape, dimensions)
        self.cap, self.wall = 0, wall
        self.options = None
        if rules or wall is not None:
            self.cap = _cap(rules.get("max_health"))
            flags = (0 if wall is None else FLAG_WALLS) | _costs_flag(rules.get("costs", False))
            threads = _threads(rules["threads"]) if "threads" in rules else 1
            self.options = _options(flags, wall or 0, self.cap, threads)

    def ask(self, name: str, *rest: object) -> bool:
        """Calls a solver, and returns whether the knight can make it."""
        cells: Any = self.cells
        rows, cols = cells.shape[-2:]
        strides = None if cells.flags.c_contiguous else _c_array(cells.strides)
        status = solver(name)(
            address_of(cells), rows, cols, CELL_TYPES[cells.dtype], strides, self.options, *rest
        )
        if status < 0:
            raise DungeonError(status)
        return status != NO_ROUTE

    def start(self, start_health: int) -> int:
        health = positive_start(start_health)
        if 0 < self.cap < health:
            raise DungeonError(ERR_HEALTH, f"start_health {health} is above max_health {self.cap}")
        return health


def _wrong_shape(shape: tuple[int, ...], dimensions: int) -> ValueError:
    remedy = ""
    if len(shape) == 3 and dimensions == 2:
        one_band = "for a raster of one band, pass cells[0]"
        other = "pick one band or channel, or give a stack of grids to min_health_batch"
        remedy = f": {one_band if shape[0] == 1 else other}"
    return ValueError(f"expected {dimensions} dimensions, not shape {shape}{remedy}")


def positive_start(start_health: int) -> int:
    if (health := int64(start_health, "start_health")) < 1:
        raise DungeonError(ERR_HEALTH, f"start_health must be at least 1, not {health}")
    return health


def _readable(cells: Any, wall: Wall) -> tuple[NDArray[Any], int | None]:
    """`cells` itself if the library can read it in place, else an exact copy; and the wall."""
    values = RANGES.get(cells.dtype) if type(cells) is np.ndarray else None
    if values and (wall is None or (type(wall) is int and wall in values)):
        return cells, wall
    cells, walls = unpack(cells, read_walls(wall))
    if (ints := array_if_ints(cells)) is not None:
        # A list has no type that could have changed its walls, so it takes any.
        cells, walls = ints, walls._replace(are_held=True)
    if isinstance(cells, np.ndarray) and cells.dtype in CELL_TYPES and not np.ma.is_masked(cells):
        held = held_by(cells.dtype, walls.values)
        if len(held) < 2 and walls.mask is None:
            return np.asarray(cells), held[0] if held else None
    array, mask = gather(cells, walls, integers)
    return (array, None) if mask is None else with_one_wall(array, mask)


def address_of(cells: Any) -> object:
    if cells.flags.c_contiguous:
        # This way is the quicker, but refuses an array that is read-only or empty.
        try:
            return ctypes.byref(ctypes.c_char.from_buffer(cells))
        except (TypeError, ValueError):
            pass
    return cells.ctypes.data


@functools.lru_cache(maxsize=64)
def _options(flags: int, wall: int, cap: int, threads: int) -> object:
    return ctypes.byref(Options(ctypes.sizeof(Options), flags, wall, cap, threads))


@functools.lru_cache(maxsize=64)
def _c_array(strides: tuple[int, ...]) -> object:
    return (ctypes.c_ssize_t * len(strides))(*strides)


def _cap(max_health: int | None) -> int:
    if max_health is None:
        return 0
    if (cap := int64(max_health, "max_health")) < 1:
        raise ValueError("max_health must be at least 1, or None for no cap")
    return cap


def _costs_flag(costs: object) -> int:
    if not isinstance(costs, bool | np.bool_):
        raise TypeError(f"costs must be True or False, not {costs!r}")
    return FLAG_COSTS if costs else 0


def _threads(threads: int) -> int:
    if (count := exact(threads, "threads")) < 0:
        raise ValueError("threads must not be negative")
    return int64(min(count, 2**32 - 1), "threads")
