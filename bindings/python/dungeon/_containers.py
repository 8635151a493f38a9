"""Takes arrays, tables and nested sequences apart, without letting NumPy round on the way.

NumPy gives a mixture of integers and floats one float type, which rounds integers past 2^53.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import (
    as_array,
    computed,
    declared_no_data,
    is_sequence,
    may_be_rounded,
    unmixed_columns,
)
from ._numbers import exact
from ._walls import Mask, Walls, find_walls
from ._warn import warn

# Turns an array of numbers into one of integers.
ToIntegers = Callable[[NDArray[Any]], NDArray[Any]]
Gathered = tuple[NDArray[Any], Mask | None]


def gather(values: Any, walls: Walls | None, to_integers: ToIntegers) -> Gathered:
    """The integers in `values`, and where its walls are. Cells under walls have no meaning."""
    if is_sequence(values):
        return _from_sequence(list(values), walls, to_integers)
    array, columns = unpack(values, walls)
    return gather_unpacked(array, columns, walls, to_integers)


def unpack(values: Any, walls: Walls | None) -> tuple[NDArray[Any], list[Any] | None]:
    """A container as one array, and its columns too if that array may not be exact."""
    contents = computed(values)
    array = as_array(contents)
    if walls is None and array.dtype.kind in "iuf":
        _warn_of_no_data(values, array)
    return array, unmixed_columns(contents, array)


def gather_unpacked(
    array: NDArray[Any], columns: list[Any] | None, walls: Walls | None, to_integers: ToIntegers
) -> Gathered:
    """`gather` for what `unpack` gave."""
    mask = _given_mask(walls, array.shape)
    if columns is not None:
        by_column = walls if mask is None else Walls([], mask.T)
        cells, found = _from_sequence(columns, by_column, to_integers)
        return cells.T, None if found is None else found.T
    if np.ma.is_masked(array):
        mask = _either(mask, np.ma.getmaskarray(array))
    array = np.asarray(array)
    if array.dtype != object or array.ndim == 0:
        return _from_array(array, mask, walls, to_integers)
    if array.size == 0:
        return array.astype(np.int8), None
    by_value = None if walls is None else Walls(walls.values)
    cells, found = _from_sequence(_blanked(array, mask).tolist(), by_value, to_integers)
    return cells, _either(mask, found)


def _warn_of_no_data(values: object, array: NDArray[Any]) -> None:
    for key, value in declared_no_data(values):
        # NaN and the infinities are about to be refused, so there is no need to look for them.
        found = find_walls(array, [exact(value, key)]) if np.isfinite(value) else None
        if found is not None and found.any():
            warn(
                f"the cells declare {key}={value}, and that value was read as an ordinary cell: "
                f"pass wall={value} to make it a wall, or wall=[] to keep it"
            )
            return


def _given_mask(walls: Walls | None, shape: tuple[int, ...]) -> Mask | None:
    mask = None if walls is None else walls.mask
    if mask is not None and mask.shape != shape:
        raise ValueError(f"the mask in wall= has shape {mask.shape} where the cells have {shape}")
    return mask


def _either(first: Mask | None, second: Mask | None) -> Mask | None:
    return second if first is None else first if second is None else first | second


def _blanked(array: NDArray[Any], mask: Mask | None) -> NDArray[Any]:
    return array if mask is None else np.where(mask, np.zeros((), array.dtype), array)


def _from_array(
    array: NDArray[Any], mask: Mask | None, walls: Walls | None, to_integers: ToIntegers
) -> Gathered:
    if array.dtype.kind not in "biufO":
        raise TypeError(f"cells must be whole numbers, not dtype {array.dtype}")
    mask = _either(mask, find_walls(array, walls.values if walls else []))
    if mask is None or not mask.any():
        return to_integers(array), None
    return to_integers(_blanked(array, mask)), mask


def _from_sequence(items: list[Any], walls: Walls | None, to_integers: ToIntegers) -> Gathered:
    shape, flat = [len(items)], items
    while (kinds := set(map(type, flat))) and kinds <= {list, tuple} and len(shape) < 3:
        if len(lengths := set(map(len, flat))) > 1:
            raise ValueError(
                f"ragged list: its rows have from {min(lengths)} to {max(lengths)} items"
            )
        shape, flat = [*shape, lengths.pop()], list(chain.from_iterable(flat))

    # An array of scalars has one type, so those of a narrower float must be taken one by one.
    has_parts = any(
        hasattr(kind, "__len__") and not issubclass(kind, str | bytes) for kind in kinds
    )
    is_mixed = bool(walls and walls.values and len(kinds) > 1 and kinds & {np.float16, np.float32})
    if not has_parts and not is_mixed:
        array = _scalars(flat, kinds).reshape(shape)
        return _from_array(array, _given_mask(walls, array.shape), walls, to_integers)

    walls_of_parts = [walls] * len(flat)
    if walls is not None and walls.mask is not None:
        inner_shape = walls.mask.shape[len(shape) :]
        _given_mask(walls, (*shape, *inner_shape))
        walls_of_parts = [Walls([], mask) for mask in walls.mask.reshape(len(flat), *inner_shape)]
    parts = [gather(item, own, to_integers) for item, own in zip(flat, walls_of_parts, strict=True)]
    for index, (part, _) in enumerate(parts):
        if part.shape != parts[0][0].shape:
            raise ValueError(
                f"ragged list: item {index} has shape {part.shape}, item 0 {parts[0][0].shape}"
            )
    cells = np.stack([part for part, _ in parts]).reshape([*shape, *parts[0][0].shape])
    if all(mask is None for _, mask in parts):
        return cells, None
    masks = [np.zeros(part.shape, bool) if mask is None else mask for part, mask in parts]
    return cells, np.stack(masks).reshape(cells.shape)


def _scalars(flat: list[Any], kinds: set[type]) -> NDArray[Any]:
    """The items in a numeric type if one holds them all exactly, else as they are."""
    with suppress(OverflowError):
        if kinds <= {int, bool}:
            return np.fromiter(flat, np.int64, len(flat))
        if kinds <= {int, bool, float}:
            array = np.fromiter(flat, np.float64, len(flat))
            if int not in kinds or not (np.abs(array) >= 2**53).any():
                return array
    numeric = int | float | np.integer | np.floating | np.bool_
    if np.timedelta64 not in kinds and all(issubclass(kind, numeric) for kind in kinds):
        array = np.array(flat)
        if not may_be_rounded(array):
            return array
    return np.fromiter(flat, object, len(flat))
