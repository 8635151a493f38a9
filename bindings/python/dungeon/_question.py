"""Cells and rules, checked and ready for the library."""

import ctypes
import functools
from collections.abc import Iterable
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._containers import as_array, gather, is_sequence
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
from ._numbers import Exact, exact, int64, integers
from ._walls import Wall, held_by, wall_values, with_one_wall


class Rules(TypedDict, total=False):
    """The keywords that every solver takes."""

    wall: Wall | Iterable[Wall] | None
    max_health: int | None
    costs: bool
    threads: int


_KEYWORDS = Rules.__optional_keys__


class Question:
    """`function` is the name by which the user called, for messages."""

    __slots__ = ("cap", "cells", "options")

    def __init__(self, function: str, cells: object, rules: Rules, dimensions: int = 2) -> None:
        if rules and not rules.keys() <= _KEYWORDS:
            unknown = min(rules.keys() - _KEYWORDS)
            raise TypeError(f"{function}() got an unexpected keyword argument '{unknown}'")
        self.cells, wall = _readable(cells, wall_values(rules.get("wall")) if rules else [])
        if self.cells.ndim != dimensions:
            raise ValueError(f"expected {dimensions} dimensions, not shape {self.cells.shape}")
        self.cap = 0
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
        # The first way of finding the cells is the quicker, but only for such arrays.
        address: object
        if cells.flags.carray and cells.size > 0:
            address, strides = ctypes.byref(ctypes.c_char.from_buffer(cells)), None
        else:
            address, strides = cells.ctypes.data, _c_array(cells.strides)
        status = solver(name)(
            address, rows, cols, CELL_TYPES[cells.dtype], strides, self.options, *rest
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


def _readable(cells: Any, walls: list[Exact]) -> tuple[NDArray[Any], int | None]:
    """`cells` itself if the library can read it in place, else an exact copy; and its wall value."""
    array = cells if type(cells) is np.ndarray else None
    if array is None and not is_sequence(cells):
        cells = as_array(cells)
        array = None if np.ma.is_masked(cells) else np.asarray(cells)
    if array is not None and array.dtype in CELL_TYPES:
        held = held_by(array.dtype, walls) if walls else []
        if len(held) < 2:
            return array, held[0] if held else None
    array, mask = gather(cells, walls, integers)
    return (array, None) if mask is None else with_one_wall(array, mask)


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
    if exact(threads, "threads") < 0:
        raise ValueError("threads must not be negative")
    return int64(min(threads, 2**32 - 1), "threads")
