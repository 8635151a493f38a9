"""Lays a mask from `wall=` over the cells: by labels where both have some, else by position."""

import math
import re
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_array
from ._tables import is_table, named_columns

Mask = NDArray[np.bool_]


class Axis(NamedTuple):
    name: Hashable = None
    labels: list[Any] | None = None


class GivenMask(NamedTuple):
    """An array with its axes, or a list of smaller masks that each have their own."""

    parts: "Mask | list[GivenMask]"
    axes: Sequence[Axis] = ()

    def split(self, count: int) -> "list[GivenMask]":
        """The mask of each of the `count` items of a list."""
        length = len(self.parts) if isinstance(self.parts, list) or self.parts.ndim > 0 else 0
        if length != count:
            raise ValueError(f"the mask in wall= has {length} items where the cells have {count}")
        if isinstance(self.parts, list):
            return self.parts
        return [GivenMask(np.asarray(part), self.axes[1:]) for part in self.parts]

    def over(self, shape: tuple[int, ...], axes: Sequence[Axis] = ()) -> Mask:
        """The mask in the order of cells that have this shape and these axes."""
        if isinstance(self.parts, list):
            parts = self.split(shape[0] if shape else 0)
            return np.stack([part.over(shape[1:], axes[1:]) for part in parts])
        mask = self.parts
        if len(axes) == len(self.axes) > 0:
            mask = _aligned(mask, self.axes, axes)
        if mask.shape != shape:
            raise ValueError(
                f"the mask in wall= has shape {mask.shape} where the cells have {shape}"
            )
        return mask


def axes_of(values: Any) -> list[Axis]:
    """Empty for a container that has no labels."""
    if hasattr(type(values), "axes") and hasattr(type(values), "index"):  # pandas
        return [Axis(index.name, index.tolist()) for index in values.axes]
    if is_table(values):
        columns, index = named_columns(values)
        levels = [as_array(level).tolist() for level in index]
        rows = levels[0] if len(levels) == 1 else list(zip(*levels, strict=True)) or None
        return [Axis(None, rows), Axis(None, [name for name, _ in columns])]
    if isinstance(dims := getattr(values, "dims", None), tuple):  # xarray
        return [Axis(dim, _labels_along(dim, getattr(values, "coords", {}))) for dim in dims]
    return []


def _labels_along(dim: Hashable, coords: Any) -> list[Any] | None:
    """The dimension's own coordinate, or else one line of another that runs along it."""
    for name in sorted(coords, key=lambda name: (name != dim, coords[name].ndim, str(name))):
        if dim in coords[name].dims and coords[name].size > 0:
            line = coords[name].isel({other: 0 for other in coords[name].dims if other != dim})
            return list(line.values.tolist())
    return None


def _aligned(mask: Mask, own: Sequence[Axis], wanted: Sequence[Axis]) -> Mask:
    names, wanted_names = ([axis.name for axis in axes] for axes in (own, wanted))
    if len(set(names)) == len(names) and set(names) == set(wanted_names):
        order = [names.index(name) for name in wanted_names]
        mask, own = mask.transpose(order), [own[index] for index in order]
    elif names != wanted_names and _are_named(names) and _are_named(wanted_names):
        raise _mismatch(f"the dimensions {names} where the cells have {wanted_names}")

    for number, (axis, wanted_axis) in enumerate(zip(own, wanted, strict=True)):
        if axis.labels is None or wanted_axis.labels is None:
            continue
        labels = list(map(_comparable, axis.labels))
        wanted_labels = list(map(_comparable, wanted_axis.labels))
        if labels == wanted_labels:
            continue
        places = {label: place for place, label in enumerate(labels)}
        if len(places) < len(labels) or places.keys() != set(wanted_labels):
            raise _mismatch(f"other labels than the cells along axis {number}")
        mask = mask.take([places[label] for label in wanted_labels], number)
    return mask


def _are_named(names: list[Hashable]) -> bool:
    """Whether any name is not the one that pandas or xarray gives by default."""
    return any(name not in (None, f"dim_{number}") for number, name in enumerate(names))


def _comparable(label: Any) -> Any:
    """The column that pandas numbers 0 is "0" in Arrow, and "column_0" in Polars. A NaN would not
    equal itself."""
    if isinstance(label, str) and (match := re.fullmatch(r"(?:column_)?(0|[1-9][0-9]*)", label)):
        return int(match[1])
    return None if isinstance(label, float) and math.isnan(label) else label


def _mismatch(difference: str) -> ValueError:
    return ValueError(
        f"the mask in wall= has {difference}: give it the cells' labels, "
        "or pass np.asarray(mask) to take it by position"
    )
