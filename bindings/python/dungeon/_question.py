"""Cells and rules, checked and ready for the library."""

import ctypes
import functools
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._arrays import is_sequence
from ._containers import gather, gather_unpacked, unpack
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
from ._numbers import exact, int64, integers
from ._wall_argument import Wall, read_walls
from ._walls import Walls, held_by, with_one_wall


class Rules(TypedDict, total=False):
    """The keywords that every solver takes."""

    wall: Wall
    max_health: int | None
    costs: bool
    threads: int


_KEYWORDS = Rules.__optional_keys__


class Question:
    """`function` is the name by which the user called, for messages."""

    __slots__ = ("cap", "cells", "options", "wall")

    def __init__(self, function: str, cells: object, rules: Rules, dimensions: int = 2) -> None:
        if rules and not rules.keys() <= _KEYWORDS:
            unknown = min(rules.keys() - _KEYWORDS)
            raise TypeError(f"{function}() got an unexpected keyword argument '{unknown}'")
        self.cells, wall = _readable(cells, read_walls(rules.get("wall")) if rules else None)
        if self.cells.ndim != dimensions:
            raise ValueError(f"expected {dimensions} dimensions, not shape {self.cells.shape}")
        self.cap, self.wall = 0, wall
        self.options = None
        if rules or wall is not None:
            self.cap = _cap(rules.get("max_health"))
            flags = (0 if wall is None else FLAG_WALLS) | (FLAG_COSTS if rules.get("costs") else 0)
            threads = _threads(rules["threads"]) if "threads" in rules else 1
            self.options = ctypes.byref(
                Options(ctypes.sizeof(Options), flags, wall or 0, self.cap, threads)
            )

    def ask(self, name: str, *rest: object) -> bool:
        """Calls a solver, and returns whether the knight can make it."""
        cells: Any = self.cells
        rows, cols = cells.shape[-2:]
        strides = None if cells.flags.c_contiguous else _c_array(cells.strides)
        status = solver(name)(
            _address(cells), rows, cols, CELL_TYPES[cells.dtype], strides, self.options, *rest
        )
        if status < 0:
            raise DungeonError(status)
        return status != NO_ROUTE

    def start(self, start_health: int) -> int:
        health = int64(start_health, "start_health")
        if health < 1:
            raise DungeonError(ERR_HEALTH, f"start_health must be at least 1, not {health}")
        if 0 < self.cap < health:
            raise DungeonError(ERR_HEALTH, f"start_health {health} is above max_health {self.cap}")
        return health


def _readable(cells: Any, walls: Walls | None) -> tuple[NDArray[Any], int | None]:
    """`cells` itself if the library can read it in place, else an exact copy; and its wall value."""
    is_plain = type(cells) is np.ndarray
    if not is_plain and is_sequence(cells):
        array, mask = gather(cells, walls, integers)
    else:
        array, columns = (cells, None) if is_plain else unpack(cells, walls)
        if array.dtype in CELL_TYPES and (is_plain or not np.ma.is_masked(array)):
            held = held_by(array.dtype, walls.values) if walls else []
            if len(held) < 2 and (walls is None or walls.mask is None):
                return np.asarray(array), held[0] if held else None
        array, mask = gather_unpacked(array, columns, walls, integers)
    return (array, None) if mask is None else with_one_wall(array, mask)


def _address(cells: Any) -> object:
    if cells.flags.c_contiguous:
        # This way is the quicker, but refuses an array that is read-only or empty.
        try:
            return ctypes.byref(ctypes.c_char.from_buffer(cells))
        except (TypeError, ValueError):
            pass
    return cells.ctypes.data


@functools.lru_cache(maxsize=64)
def _c_array(strides: tuple[int, ...]) -> object:
    return (ctypes.c_ssize_t * len(strides))(*strides)


def _cap(max_health: int | None) -> int:
    if max_health is None:
        return 0
    if (cap := int64(max_health, "max_health")) < 1:
        raise ValueError("max_health must be at least 1, or None for no cap")
    return cap


def _threads(threads: int) -> int:
    if (count := exact(threads, "threads")) < 0:
        raise ValueError("threads must not be negative")
    return int64(min(count, 2**32 - 1), "threads")
