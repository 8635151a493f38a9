"""Fractional cells as whole numbers."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._containers import gather
from ._numbers import INT64, cell, exact, integers, is_missing
from ._wall_argument import Wall, read_walls


def fixed_point(
    values: ArrayLike, scale: float, wall: Wall = None
) -> np.ma.MaskedArray[Any, np.dtype[np.int64]]:
    """`values * scale` to the nearest integer, ties to even, with the walls masked.

    Walls are found before scaling, so the solvers need no `wall=`. Their results, and the healths
    given to them, are in units of 1 / scale.
    """
    factor = exact(scale, "scale")
    if isinstance(factor, float) or factor <= 0:
        raise ValueError(f"scale must be a finite number above 0, not {scale}")

    cells, mask = gather(values, read_walls(wall), lambda array: _scaled(array, factor))
    return np.ma.MaskedArray(cells.astype(np.int64), False if mask is None else mask.copy())


def _scaled(array: NDArray[Any], factor: int | Fraction) -> NDArray[Any]:
    if array.dtype.kind == "f":
        with np.errstate(over="ignore"):
            product = np.multiply(array, float(factor), dtype=np.result_type(array, np.float64))
        return integers(np.asarray(np.rint(product)))
    if array.dtype == object or array.size == 0:
        scaled = [_scaled_cell(value, factor) for value in array.flat]
        return np.array(scaled, np.int64).reshape(array.shape)

    low, high = int(array.min()), int(array.max())
    for extreme in low, high:
        _scaled_cell(extreme, factor)  # Refuses what does not fit.
    if isinstance(factor, int) and factor in INT64:
        return np.asarray(array.astype(np.int64) * factor)
    # Up to here, floats hold every whole number.
    if max(-low, high, 1) * max(factor, 1) < 2**53:
        return _scaled(array.astype(np.float64), factor)
    # Python's integers hold these products. Adding a half rounds ties up, so odd ones go back.
    numerator, denominator = factor.as_integer_ratio()
    doubled = array.astype(object).ravel() * (2 * numerator) + denominator
    nearest = doubled // (2 * denominator)
    nearest -= (doubled % (4 * denominator) == 2 * denominator).astype(int)
    return np.array(nearest, np.int64).reshape(array.shape)


def _scaled_cell(value: object, factor: int | Fraction) -> int:
    if is_missing(value) or isinstance(number := exact(value, "a cell"), float):
        return cell(value)
    return cell(round(Fraction(number) * factor))
