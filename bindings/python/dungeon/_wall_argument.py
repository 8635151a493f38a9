"""Tells whether `wall=` is a value, several values, or a mask."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_array, computed, is_array, is_sequence
from ._numbers import exact_or_nan, is_missing
from ._walls import Mask, Walls
from ._warn import warn

Wall = ArrayLike | Iterable[float | np.integer[Any] | np.floating[Any] | None] | None


def read_walls(wall: Wall) -> Walls | None:
    if wall is None:
        return None
    if type(wall) is int:
        return Walls([wall])
    if isinstance(wall, str | bytes) or not (isinstance(wall, Iterable) or is_array(wall)):
        return Walls([exact_or_nan(wall, "wall")])
    if is_array(wall):
        array = as_array(computed(wall))
        if (mask := _as_mask(array)) is not None:
            return Walls([], mask)
        _warn_if_meant_as_mask(array)
        return Walls([exact_or_nan(value, "wall") for value in array.flat])
    assert isinstance(wall, Iterable)
    items = list(wall)
    if is_sequence(wall) and (mask := _nested_mask(items)) is not None:
        return Walls([], mask)
    return Walls([exact_or_nan(value, "wall") for value in items])


def _as_mask(array: NDArray[Any]) -> Mask | None:
    """None unless `array` is of booleans. A lone boolean is a value."""
    if array.ndim == 0:
        return None
    if array.dtype == bool:
        return np.asarray(np.ma.filled(array, True))
    if array.dtype != object:
        return None
    present = [value for value in array.flat if not is_missing(value)]
    if not present or not set(map(type, present)) <= {bool, np.bool_}:
        return None
    if len(present) < array.size:
        raise ValueError("the mask in wall= has missing values: fill them with True or False")
    return array.astype(bool)


def _nested_mask(items: list[Any]) -> Mask | None:
    """None unless `items` holds only booleans, at any depth."""
    if not any(is_sequence(item) or getattr(item, "ndim", 0) > 0 for item in items):
        return _as_mask(np.fromiter(items, object, len(items)))
    masks = []
    for item in items:
        mask = _nested_mask(list(item)) if is_sequence(item) else _as_mask(as_array(computed(item)))
        if mask is None:
            return None
        masks.append(mask)
    if len({mask.shape for mask in masks}) > 1:
        raise ValueError("the mask in wall= is a ragged list: it must have the cells' shape")
    return np.stack(masks)


def _warn_if_meant_as_mask(array: NDArray[Any]) -> None:
    if array.ndim > 1 and array.size > 2 and array.dtype.kind in "iuf":
        values = np.unique(array)
        if len(values) <= 2 and (values == 0).any():
            warn(
                f"wall= is not boolean, so it was read as the values {values.tolist()}: "
                "pass wall != 0 for a mask, or a flat list for values"
            )
