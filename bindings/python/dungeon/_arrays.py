"""Gets a NumPy array from another library's array or column, with its mask and exact values."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._numbers import is_missing

# How pandas, Polars and Arrow name the types that hold nothing but numbers and nulls.
_NUMBER_TYPE = re.compile(
    r"((u?int|float)(8|16|32|64)|bool(ean)?|(half)?float|double)(\[pyarrow])?", re.IGNORECASE
)


def is_sequence(values: object) -> bool:
    """Whether `values` must be taken apart item by item."""
    if isinstance(values, list | tuple):
        return True
    is_indexed = hasattr(values, "__len__") and hasattr(values, "__getitem__")
    return is_indexed and not isinstance(values, str | Mapping) and not is_array(values)


def is_array(values: object) -> bool:
    """Whether `values` is an array, a column or a table."""
    if any(hasattr(values, name) for name in ("__array__", "__array_interface__", "toarray")):
        return True
    try:
        memoryview(values)  # type: ignore[arg-type]
    except TypeError:
        return False
    return True


def computed(values: Any) -> Any:
    """What a Dask collection holds. Its own conversion to an array drops a mask."""
    return values.compute() if hasattr(type(values), "__dask_graph__") else values


def as_array(values: Any) -> NDArray[Any]:
    """`values` with any mask. A column is listed as objects unless it converts itself exactly."""
    if hasattr(type(values), "toarray"):
        values = values.toarray()
    own_type = getattr(values, "dtype", getattr(values, "type", None))
    listers = [name for name in ("to_pylist", "tolist", "to_list") if hasattr(type(values), name)]
    array: NDArray[Any] = np.asanyarray(values)
    if own_type is None or isinstance(own_type, np.dtype) or not listers:
        return array
    # Integers with a null convert to floats, which may round. Categories and dates may convert to
    # the numbers that encode them.
    if _NUMBER_TYPE.fullmatch(str(own_type)) and not may_be_rounded(array):
        return array
    items = getattr(values, listers[0])()
    if array.dtype in (np.float16, np.float32):
        # A wall is matched as the cells' own type would store it, so that type is kept.
        return np.array([math.nan if is_missing(item) else item for item in items], array.dtype)
    return np.array(items, object)


def may_be_rounded(array: NDArray[Any]) -> bool:
    """Whether a float is where a 64-bit integer could have been, but not have stayed exact."""
    if (
        array.dtype != np.float64
        or array.size == 0
        or (array.min() > -(2**53) and array.max() < 2**53)
    ):
        return False
    sizes = np.abs(array)
    return bool(((sizes >= 2.0**53) & (sizes <= 2.0**64)).any())
