"""Gets a NumPy array from another library's container, with its mask and its exact values."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_NO_DATA_KEYS = "_FillValue", "missing_value", "nodata", "nodatavals"


def is_sequence(values: object) -> bool:
    """Whether `values` must be taken apart item by item."""
    if isinstance(values, list | tuple):
        return True
    is_indexed = hasattr(values, "__len__") and hasattr(values, "__getitem__")
    return is_indexed and not isinstance(values, str | Mapping) and not is_array(values)


def is_array(values: object) -> bool:
    """Whether `as_array` can take `values` whole."""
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
    """`values` with any mask, and as objects if floats would round its integers."""
    if hasattr(type(values), "toarray"):
        values = values.toarray()
    array: NDArray[Any] = np.asanyarray(values)
    # A column of integers with a missing value converts itself to floats.
    has_own_dtype = not isinstance(getattr(values, "dtype", None), np.dtype)
    if has_own_dtype and array.ndim == 1 and may_be_rounded(array):
        for method in "to_pylist", "to_list", "tolist":
            if hasattr(type(values), method):
                return np.array(getattr(values, method)(), object)
    return array


def unmixed_columns(table: Any, array: NDArray[Any]) -> list[Any] | None:
    """The columns of a table, if `array`, which gives them all one type, may have changed some."""
    if array.ndim != 2 or array.size == 0 or not hasattr(table, "columns"):
        return None
    if array.dtype != object and not may_be_rounded(array) and not _is_widened(table, array):
        return None
    if hasattr(type(table), "items"):  # pandas
        return [column for _, column in table.items()]
    for method in "get_columns", "itercolumns":  # Polars, Arrow
        if hasattr(type(table), method):
            return list(getattr(table, method)())
    if may_be_rounded(array) and len(set(map(str, getattr(table, "dtypes", (0, 1))))) > 1:
        raise ValueError("this table may have rounded its large integers: pass it as int64")
    return None


def _is_widened(table: Any, array: NDArray[Any]) -> bool:
    """Whether a column has narrower floats than `array`, and so stores a wall differently."""
    if array.dtype.kind != "f":
        return False
    names = {str(dtype).lower() for dtype in set(getattr(table, "dtypes", ()))}
    return bool(names & ({"float16", "float32"} - {array.dtype.name}))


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


def declared_no_data(values: object) -> list[tuple[str, Any]]:
    """Each no-data value in the metadata of `values`, after its key."""
    attributes, encoding = (getattr(values, name, None) for name in ("attrs", "encoding"))
    # The encoding of scaled data describes the numbers in the file, not those in the array.
    if isinstance(encoding, Mapping) and encoding.keys() & {"scale_factor", "add_offset"}:
        encoding = None
    return [
        (key, value)
        for metadata in (attributes, encoding)
        if isinstance(metadata, Mapping)
        for key in _NO_DATA_KEYS
        for value in np.ravel(metadata.get(key, ()))
        if isinstance(value, np.integer | np.floating)
    ]
