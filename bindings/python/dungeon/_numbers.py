"""Exact whole numbers. ctypes and NumPy would each wrap or round the others in silence."""

import math
import numbers
import operator
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._library import CELL_TYPES

RANGES = {dtype: range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1) for dtype in CELL_TYPES}
INT64 = RANGES[np.dtype(np.int64)]

# A finite number as an int or a Fraction; NaN and the infinities as floats.
Exact = int | Fraction | float


def exact(value: Any, name: str) -> Exact:
    if type(value) is int:
        return value
    if not isinstance(value, numbers.Real):
        if getattr(value, "shape", None) == ():
            value = np.asanyarray(value)[()]
        elif hasattr(value, "__index__") and not hasattr(value, "shape"):
            value = operator.index(value)
    if not isinstance(value, numbers.Real | np.bool_) or isinstance(value, np.timedelta64):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    number: Any = value
    if not isinstance(value, numbers.Rational) and not np.isfinite(number):
        return float(number)
    return int(number) if int(number) == number else Fraction(*number.as_integer_ratio())


def is_missing(value: object) -> bool:
    """Whether `value` is None or pandas' NA, which is known by name to avoid importing pandas."""
    return value is None or type(value).__name__ == "NAType"


def exact_or_nan(value: Any, name: str) -> Exact:
    return math.nan if is_missing(value) else exact(value, name)


def int64(value: Any, name: str) -> int:
    number = exact(value, name)
    if type(number) is not int:
        raise ValueError(f"{name} must be a whole number, not the float or fraction {value}")
    if number not in INT64:
        raise OverflowError(f"{name} is out of range for int64: {value}")
    return number


def cell(value: Any) -> int:
    if is_missing(value):
        raise ValueError(f"a cell is {value}; if it marks no data, pass wall=np.nan")
    try:
        return int64(value, "a cell")
    except (ValueError, OverflowError) as error:
        is_fraction = isinstance(exact(value, "a cell"), Fraction)
        advice = (
            "scale the cells with dungeon.fixed_point"
            if is_fraction
            else "if it marks no data, pass it as wall="
        )
        raise type(error)(f"{error}; {advice}") from None


def narrowest(low: int, high: int) -> np.dtype[Any]:
    return next(dtype for dtype, held in RANGES.items() if low in held and high in held)


def integers(array: NDArray[Any]) -> NDArray[Any]:
    """The same numbers in a type that the library reads: a view if one will do, else a copy."""
    if array.dtype in CELL_TYPES:
        return array
    if array.size == 0:
        return array.astype(np.int8)
    if array.dtype == object:
        array = np.array([cell(value) for value in array.flat], np.int64).reshape(array.shape)
    if array.dtype.kind in "bu" and array.dtype.isnative:
        # While the top bit is clear, these bytes mean the same as a signed number.
        largest = 1 if array.dtype == bool else 2 ** (8 * array.itemsize - 1) - 1
        if array.view(f"u{array.itemsize}").max() <= largest:
            return array.view(f"i{array.itemsize}")
    copy = array.astype(narrowest(cell(array.min()), cell(array.max())))
    if array.dtype.kind == "f" and not (is_same := copy == array).all():
        cell(array[~is_same][0])
    return copy
