"""Takes arrays, tables and nested sequences apart, without letting NumPy round on the way.

NumPy gives a mixture of integers and floats one float type, which rounds integers past 2^53.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import computed, is_sequence, may_be_rounded
from ._declared import has_nan_as_no_data, refuse_encoded, refuse_invalid, valid_range
from ._images import refuse_encoded_image
from ._masks import GivenMask, Mask, axes_of
from ._tables import Columns, array_or_columns, is_table, refuse_misread_names
from ._walls import Walls, either, find_walls, refuse_unheld

# Turns an array of numbers into one of integers.
ToIntegers = Callable[[NDArray[Any]], NDArray[Any]]
Gathered = tuple[NDArray[Any], Mask | None]


def unpack(values: Any, walls: Walls) -> tuple[Any, Walls]:
    """An array or a table without its labels and metadata, and `walls` with what those say."""
    if type(values) is np.ndarray:
        refuse_unheld(values.dtype, walls)
        return values, walls
    if type(values) is Columns or is_sequence(values):
        return values, walls
    if hasattr(type(values), "getpalette"):
        refuse_encoded_image(values)
    refuse_encoded(values)
    if has_nan_as_no_data(values):
        walls = walls._replace(values=[*walls.values, math.nan])
    valid, values = valid_range(values), computed(values)
    refuse_misread_names(values)
    contents = array_or_columns(values)
    if walls.values and contents.shape:
        for dtype in _own_types(values, contents):
            refuse_unheld(dtype, walls)
        walls = walls._replace(are_held=True)
    if walls.mask is not None:
        walls = walls._replace(mask=GivenMask(walls.mask.over(contents.shape, axes_of(values))))
    if valid is not None:
        refuse_invalid(_open_cells(contents, walls), *valid)
    return contents, walls


def _own_types(values: Any, contents: NDArray[Any] | Columns) -> list[Any]:
    """The types that the caller gave the cells, before a table's columns were widened to one."""
    arrays = contents.arrays if isinstance(contents, Columns) else [contents]
    types = [array.dtype for array in arrays]
    if is_table(values):
        types += [dtype for dtype in getattr(values, "dtypes", []) if isinstance(dtype, np.dtype)]
    # pandas infers int64 for each column that has no wall, even if the others needed floats.
    has_wider = any(array.dtype.kind in "fO" for array in arrays)
    return [dtype for dtype in types if not (has_wider and dtype == np.int64)]


def _open_cells(contents: NDArray[Any] | Columns, walls: Walls) -> NDArray[Any]:
    """The cells that are not walls, in one dimension."""
    if isinstance(contents, Columns):
        contents = np.column_stack([column.astype(object) for column in contents.arrays])
    given = None if walls.mask is None else walls.mask.over(contents.shape)
    mask = either(given, np.ma.getmaskarray(contents) if np.ma.is_masked(contents) else None)
    cells = np.asarray(contents).ravel() if mask is None else np.asarray(contents)[~mask]
    found = find_walls(cells, walls)
    return cells if found is None else cells[~found]


def gather(values: Any, walls: Walls, to_integers: ToIntegers) -> Gathered:
    """The integers in `values`, and where its walls are. Cells under walls have no meaning."""
    values, walls = unpack(values, walls)
    if not isinstance(values, np.ndarray | Columns):
        return _from_sequence(list(values), walls, to_integers)
    mask = None if walls.mask is None else walls.mask.over(values.shape)
    if isinstance(values, Columns):
        by_column = walls if mask is None else walls._replace(mask=GivenMask(mask.T))
        cells, found = _from_sequence(values.arrays, by_column, to_integers)
        if cells.ndim != 2:
            raise TypeError("a table's cells must be numbers, not lists")
        return cells.T, None if found is None else found.T
    if np.ma.is_masked(values):
        mask = either(mask, np.ma.getmaskarray(values))
    array = np.asarray(values)
    if array.dtype != object or array.ndim == 0:
        return _from_array(array, mask, walls, to_integers)
    if array.size == 0:
        return array.astype(np.int8), None
    by_value = walls._replace(mask=None)
    cells, found = _from_sequence(_blanked(array, mask).tolist(), by_value, to_integers)
    return cells, either(mask, found)


def _blanked(array: NDArray[Any], mask: Mask | None) -> NDArray[Any]:
    return array if mask is None else np.where(mask, np.zeros((), array.dtype), array)


def _from_array(
    array: NDArray[Any], mask: Mask | None, walls: Walls, to_integers: ToIntegers
) -> Gathered:
    if array.dtype.kind not in "biufO":
        raise TypeError(f"cells must be whole numbers, not dtype {array.dtype}")
    mask = either(mask, find_walls(array, walls))
    if mask is None or not mask.any():
        return to_integers(array), None
    return to_integers(_blanked(array, mask)), mask


def array_if_ints(values: Any) -> NDArray[np.int64] | None:
    """A list of lists of Python's own ints as an array, which needs no mask for its walls."""
    first = values
    for _ in range(2):
        first = first[0] if type(first) is list and first else None
    if type(first) is int:
        shape, flat, kinds = _flattened(values)
        if kinds == {int}:
            with suppress(OverflowError):
                return np.fromiter(flat, np.int64, len(flat)).reshape(shape)
    return None


def _flattened(items: list[Any]) -> tuple[list[int], list[Any], set[type]]:
    """The shape of up to three levels of lists, the items within them, and the types of those."""
    shape, flat = [len(items)], items
    while (kinds := set(map(type, flat))) and kinds <= {list, tuple} and len(shape) < 3:
        if len(lengths := set(map(len, flat))) > 1:
            raise ValueError(
                f"ragged list: its rows have from {min(lengths)} to {max(lengths)} items"
            )
        shape, flat = [*shape, lengths.pop()], list(chain.from_iterable(flat))
    return shape, flat, kinds


def _from_sequence(items: list[Any], walls: Walls, to_integers: ToIntegers) -> Gathered:
    shape, flat, kinds = _flattened(items)
    # An array of scalars has one type, so those of a narrower float must be taken one by one.
    has_parts = any(
        hasattr(kind, "__len__") and not issubclass(kind, str | bytes) for kind in kinds
    )
    is_mixed = bool(walls.values and len(kinds) > 1 and kinds & {np.float16, np.float32})
    if not has_parts and not is_mixed:
        array = _scalars(flat, kinds).reshape(shape)
        mask = None if walls.mask is None else walls.mask.over(array.shape)
        return _from_array(array, mask, walls, to_integers)

    walls_of_parts = [walls] * len(flat)
    if walls.mask is not None:
        given = [walls.mask]
        for length in shape:
            given = [part for whole in given for part in whole.split(length)]
        walls_of_parts = [walls._replace(mask=part) for part in given]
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
