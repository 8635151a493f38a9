"""Fractional cells as whole numbers."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._containers import gather
from ._numbers import cell, exact, integers
from ._walls import Wall, wall_values


def fixed_point(
    values: ArrayLike, scale: float, wall: Wall | Iterable[Wall] | None = None
) -> np.ma.MaskedArray[Any, np.dtype[np.int64]]:
    """`values * scale` to the nearest integer, ties to even, with the walls masked.

    Walls are found before scaling, so the solvers need no `wall=`. Their results, and the healths
    given to them, are in units of 1 / scale.
    """
    factor = exact(scale, "scale")
    if isinstance(factor, float) or factor <= 0:
        raise ValueError(f"scale must be a finite number above 0, not {scale}")

    def scaled_exactly(value: object) -> int:
        number = exact(value, "a cell")
        return cell(number if isinstance(number, float) else round(Fraction(number) * factor))

    def scaled(array: NDArray[Any]) -> NDArray[Any]:
        if array.dtype.kind == "f":
            with np.errstate(over="ignore"):
                product = np.multiply(array, float(factor), dtype=np.result_type(array, np.float64))
            return integers(np.asarray(np.rint(product)))
        # Up to here, floats hold every whole number.
        if (
            array.dtype != object
            and array.size > 0
            and max(-int(array.min()), int(array.max()), 1) * max(factor, 1) < 2**53
        ):
            return scaled(array.astype(np.float64))
        return np.array([scaled_exactly(value) for value in array.flat], np.int64).reshape(
            array.shape
        )

    cells, mask = gather(values, wall_values(wall), scaled)
    return np.ma.MaskedArray(cells.astype(np.int64), False if mask is None else mask.copy())
