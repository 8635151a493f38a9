"""Takes arrays, tables and nested sequences apart, without letting NumPy round on the way.

NumPy gives a mixture of integers and floats one float type, which rounds integers past 2^53.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._numbers import Exact
from ._walls import Mask, find_walls

# Turns an array of numbers into one of integers.
ToIntegers = Callable[[NDArray[Any]], NDArray[Any]]
Gathered = tuple[NDArray[Any], Mask | None]


def gather(values: Any, walls: list[Exact], to_integers: ToIntegers) -> Gathered:
    """The integers in `values`, and where its walls are. Cells under walls have no meaning."""
    if is_sequence(values):
        return _from_sequence(list(values), walls, to_integers)
    array = as_array(values)
    mask = np.ma.getmaskarray(array) if np.ma.is_masked(array) else None
    array = np.asarray(array)
    if mask is not None:
        array = _blanked(array, mask)
    if array.dtype == object and array.ndim > 0:
        array, found = (
            _from_sequence(array.tolist(), walls, to_integers)
            if array.size
            else (array.astype(np.int8), None)
        )
        return array, _either(mask, found)
    array, found = _from_array(array, walls, to_integers)
    return array, _either(mask, found)


def as_array(values: Any) -> NDArray[Any]:
    """What is not a sequence as an array, with any mask, and of objects if floats would round."""
    array: NDArray[Any] = np.asanyarray(values)
    is_column = hasattr(values, "to_list")
    if not (is_column or hasattr(values, "columns")) or not _may_be_rounded(array):
        return array
    if is_column or hasattr(values, "astype"):
        return np.array(values.to_list() if is_column else values.astype(object), object)
    if len(set(map(str, getattr(values, "dtypes", (0, 1))))) > 1:
        raise ValueError("this table may have rounded its large integers: pass it as int64")
    return array


def _is_array(values: object) -> bool:
    """Whether NumPy can take `values` whole, with no mixture of types to resolve."""
    if hasattr(values, "__array__") or hasattr(values, "__array_interface__"):
        return True
    try:
        memoryview(values)  # type: ignore[arg-type]
    except TypeError:
        return False
    return True


def is_sequence(values: object) -> bool:
    if isinstance(values, list | tuple):
        return True
    is_indexed = hasattr(values, "__len__") and hasattr(values, "__getitem__")
    return is_indexed and not isinstance(values, str | Mapping) and not _is_array(values)


def _either(first: Mask | None, second: Mask | None) -> Mask | None:
    return second if first is None else first if second is None else first | second


def _blanked(array: NDArray[Any], mask: Mask) -> NDArray[Any]:
    return np.where(mask, np.zeros((), array.dtype), array)


def _may_be_rounded(array: NDArray[Any]) -> bool:
    """Whether a float is where a 64-bit integer could have been, but not have stayed exact."""
    if (
        array.dtype != np.float64
        or array.size == 0
        or (array.min() > -(2**53) and array.max() < 2**53)
    ):
        return False
    sizes = np.abs(array)
    return bool(((sizes >= 2.0**53) & (sizes <= 2.0**64)).any())


def _from_array(array: NDArray[Any], walls: list[Exact], to_integers: ToIntegers) -> Gathered:
    if array.dtype.kind not in "biufO":
        raise TypeError(f"cells must be whole numbers, not dtype {array.dtype}")
    mask = find_walls(array, walls)
    if mask is None or not mask.any():
        return to_integers(array), None
    return to_integers(_blanked(array, mask)), mask


def _from_sequence(items: list[Any], walls: list[Exact], to_integers: ToIntegers) -> Gathered:
    shape, flat = [len(items)], items
    while (kinds := set(map(type, flat))) and kinds <= {list, tuple} and len(shape) < 3:
        if len(lengths := set(map(len, flat))) > 1:
            raise ValueError(
                f"ragged list: its rows have from {min(lengths)} to {max(lengths)} items"
            )
        shape, flat = [*shape, lengths.pop()], list(chain.from_iterable(flat))

    if not any(hasattr(kind, "__len__") and not issubclass(kind, str | bytes) for kind in kinds):
        return _from_array(_scalars(flat, kinds).reshape(shape), walls, to_integers)
    parts = [gather(item, walls, to_integers) for item in flat]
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
        if not _may_be_rounded(array):
            return array
    return np.fromiter(flat, object, len(flat))
