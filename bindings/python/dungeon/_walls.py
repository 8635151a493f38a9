"""From the many ways of marking no-data to the library's one wall value."""

import math
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._numbers import INT64, RANGES, Exact, exact, narrowest

Wall = float | np.integer[Any] | np.floating[Any]
Mask = NDArray[np.bool_]


def wall_values(wall: Wall | Iterable[Wall] | None) -> list[Exact]:
    if wall is None:
        return []
    if type(wall) is int:
        return [wall]
    if isinstance(wall, np.ndarray):
        return [exact(value, "wall") for value in wall.flat]
    several = wall if isinstance(wall, Iterable) and not isinstance(wall, str | bytes) else [wall]
    return [exact(value, "wall") for value in several]


def held_by(dtype: np.dtype[Any], walls: list[Exact]) -> list[int]:
    """The walls that cells of an integer type can be."""
    held = RANGES.get(dtype) or (
        range(2) if dtype.kind == "b" else range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1)
    )
    return list({wall for wall in walls if isinstance(wall, int) and wall in held})


def _as_floats(dtype: np.dtype[Any], wall: Exact) -> list[Any]:
    """The floats that stand for `wall`. A decimal such as -3.4028235e38 is only near the float32
    that it names, so it is rounded, unless that would make a wall of some other whole number."""
    if isinstance(wall, float):
        return [wall]
    if not -sys.float_info.max <= wall <= sys.float_info.max:
        return []
    is_cell = isinstance(wall, int) and wall in INT64
    number = wall if is_cell else float(wall)
    # A float32 raster may have been widened since, so that rounding counts too.
    with np.errstate(over="ignore"):
        rounded = {dtype.type(number), dtype.type(number if is_cell else np.float32(float(wall)))}
    finite = ((value, exact(value, "wall")) for value in rounded if np.isfinite(value))
    return [
        value for value, near in finite if near == wall or not (type(near) is int and near in INT64)
    ]


def _is_nan(number: Exact) -> bool:
    return isinstance(number, float) and math.isnan(number)


def find_walls(array: NDArray[Any], walls: list[Exact]) -> Mask | None:
    """Where `array` has any of `walls`, or None if it cannot have one."""
    if not walls:
        return None
    if array.dtype == object:
        has_nan = any(_is_nan(wall) for wall in walls)
        numbers = (exact(value, "a cell") for value in array.flat)
        is_wall = [number in walls or (has_nan and _is_nan(number)) for number in numbers]
        return np.array(is_wall, bool).reshape(array.shape)
    values: list[Any] = (
        [value for wall in walls for value in _as_floats(array.dtype, wall)]
        if array.dtype.kind == "f"
        else held_by(array.dtype, walls)
    )
    mask = None
    for value in values:
        found = np.isnan(array) if math.isnan(value) else array == value
        mask = found if mask is None else mask | found
    return mask


def with_one_wall(cells: NDArray[Any], mask: Mask) -> tuple[NDArray[Any], int]:
    """A copy in which the masked cells, and no others, have the value that is returned."""
    low, high = int(cells.min()), int(cells.max())
    spare = [
        (narrowest(min(low, wall), max(high, wall)), wall)
        for wall in (high + 1, low - 1)
        if wall in INT64
    ]
    if spare:
        dtype, wall = min(spare, key=lambda choice: choice[0].itemsize)
    else:
        dtype, wall = cells.dtype, int(np.setdiff1d(np.arange(cells.size + 1), cells)[0])
    copy = cells.astype(dtype)
    np.copyto(copy, wall, where=mask, casting="unsafe")
    return copy, wall
