"""Tells whether `wall=` is a value, several values, or a mask."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import computed, is_array, is_sequence
from ._masks import GivenMask, axes_of
from ._numbers import Exact, exact_or_nan, is_missing
from ._tables import Columns, array_or_columns
from ._walls import Walls

Wall = ArrayLike | Iterable[float | np.integer[Any] | np.floating[Any] | None] | None


def read_walls(wall: Wall) -> Walls:
    if wall is None:
        return Walls()
    if type(wall) is int:
        return Walls([wall])
    if isinstance(wall, str | bytes) or not (isinstance(wall, Iterable) or is_array(wall)):
        return Walls([_value(wall)])
    found = _mask_or_values(wall)
    if isinstance(found, GivenMask):
        return Walls(mask=found)
    values = found if found.dtype == object else np.unique(found)
    return Walls([_value(value) for value in values.flat])


def _value(wall: object) -> Exact:
    if isinstance(wall, bool | np.bool_):
        raise TypeError(
            f"wall= has a lone {wall}, which is neither a mask nor a number. For the mask of a "
            "masked array, pass np.ma.getmaskarray(cells). For cells that are booleans, pass 0 or 1"
        )
    return exact_or_nan(wall, "wall")


def _mask_or_values(wall: Any) -> GivenMask | NDArray[Any]:
    if is_array(wall):
        wall = computed(wall)
        contents = array_or_columns(wall)
        array = np.column_stack(contents.arrays) if isinstance(contents, Columns) else contents
    else:
        items = list(wall)
        if any(is_sequence(item) or (is_array(item) and np.ndim(item) > 0) for item in items):
            return GivenMask([_inner_mask(item) for item in items])
        array = np.fromiter(items, object, len(items))

    # A set has no order, so it cannot be a mask.
    if array.ndim > 0 and (is_array(wall) or is_sequence(wall)) and _is_boolean(array):
        return GivenMask(np.asarray(np.ma.filled(array, True), bool), axes_of(wall))
    if array.ndim > 1:
        raise _not_a_mask()
    return array


def _inner_mask(item: Any) -> GivenMask:
    found = _mask_or_values(item) if is_sequence(item) or is_array(item) else None
    if not isinstance(found, GivenMask):
        raise _not_a_mask()
    return found


def _is_boolean(array: NDArray[Any]) -> bool:
    if array.dtype != object:
        return bool(array.dtype == bool)
    present = [value for value in array.flat if not is_missing(value)]
    if not present or not set(map(type, present)) <= {bool, np.bool_}:
        return False
    if len(present) < array.size:
        raise ValueError("the mask in wall= has missing values: fill them with True or False")
    return True


def _not_a_mask() -> ValueError:
    return ValueError(
        "wall= has two or more dimensions, but is not boolean: for a mask, pass booleans that are "
        "True at the walls, and for values, a flat list"
    )
