"""From the many ways of marking no-data to the library's one wall value."""

import math
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._masks import GivenMask, Mask
from ._numbers import INT64, RANGES, Exact, exact, exact_or_nan, narrowest

_MOST_COMPARED_ONE_BY_ONE = 16


class Walls(NamedTuple):
    """A cell is a wall if it has one of `values`, or is in `mask`."""

    values: Sequence[Exact] = ()
    mask: GivenMask | None = None
    are_held: bool = False
    """Whether the cells' own type is known to hold the values, so their parts need no check."""


def either(first: Mask | None, second: Mask | None) -> Mask | None:
    return second if first is None else first if second is None else first | second


def _range_of(dtype: np.dtype[Any]) -> range:
    return RANGES.get(dtype) or (
        range(2) if dtype.kind == "b" else range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1)
    )


def held_by(dtype: np.dtype[Any], walls: Sequence[Exact]) -> list[int]:
    """The walls that cells of an integer type can be."""
    held = _range_of(dtype)
    return list({wall for wall in walls if isinstance(wall, int) and wall in held})


def refuse_unheld(dtype: np.dtype[Any], walls: Walls) -> None:
    """A conversion to a type that cannot hold a wall has turned its cells into other numbers."""
    if walls.are_held or dtype.kind not in "biu":
        return
    for wall in walls.values:
        if isinstance(wall, int) and wall not in _range_of(dtype):
            raise ValueError(
                f"the wall is {wall}, which cells of {dtype} cannot hold: give the cells a wider "
                "type before the walls are put in, or leave this wall out if there are none"
            )


def _as_floats(dtype: np.dtype[Any], wall: Exact) -> list[Any]:
    """The floats that stand for `wall` in an array of `dtype`."""
    if isinstance(wall, float):
        return [wall]
    if not -sys.float_info.max <= wall <= sys.float_info.max:
        return []
    with np.errstate(over="ignore", under="ignore"):
        stored = [dtype.type(wall if isinstance(wall, int) and wall in INT64 else float(wall))]
        single = np.float32(float(wall))
    # A float32 raster may have been widened since. Its rounding of the wall counts too, unless
    # that is a whole number that could be a real cell.
    near = exact(single, "wall")
    if dtype.itemsize > single.itemsize and not (type(near) is int and near in INT64):
        stored.append(dtype.type(single))
    # A wall beyond the range of the type would turn into infinity or 0.
    return [value for value in stored if np.isfinite(value) and (value != 0 or wall == 0)]


def is_nan(number: Exact) -> bool:
    return isinstance(number, float) and math.isnan(number)


def find_walls(array: NDArray[Any], walls: Walls) -> Mask | None:
    """Where the values in `array` make it a wall, or None if they cannot."""
    if not walls.values:
        return None
    if array.dtype == object:
        values, has_nan = set(walls.values), any(map(is_nan, walls.values))
        is_wall = [
            has_nan if is_nan(number) else number in values
            for number in (exact_or_nan(value, "a cell") for value in array.flat)
        ]
        return np.array(is_wall, bool).reshape(array.shape)
    return _equal_to_any(array, walls.values)


def _equal_to_any(array: NDArray[Any], walls: Sequence[Exact]) -> Mask | None:
    mask = None
    if array.dtype.kind == "f":
        stored = [value for wall in set(walls) for value in _as_floats(array.dtype, wall)]
        values = np.array([value for value in stored if not math.isnan(value)], array.dtype)
        mask = np.isnan(array) if len(values) < len(stored) else None
    else:
        values = np.array(held_by(array.dtype, walls), array.dtype)
    # Comparing with each of a few values is quicker than the search that `np.isin` sets up.
    if len(values) > _MOST_COMPARED_ONE_BY_ONE:
        return either(mask, np.isin(array, values))
    for value in values:
        mask = either(mask, array == value)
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
        dtype, wall = cells.dtype, _unused_value(cells)
    copy = cells.astype(dtype)
    np.copyto(copy, wall, where=mask, casting="unsafe")
    return copy, wall


def _unused_value(cells: NDArray[Any]) -> int:
    """Of the numbers from 0 to the count of cells, at least one is not a cell."""
    is_used = np.zeros(cells.size + 1, bool)
    is_used[cells[(cells >= 0) & (cells <= cells.size)]] = True
    return int(is_used.argmin())
