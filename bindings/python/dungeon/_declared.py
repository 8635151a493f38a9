"""What the metadata of a raster says about its cells.

xarray keeps `attrs` through arithmetic, so they may be stale. Only NaN survives arithmetic, so only
that is made a wall. Other metadata can refuse the cells, but never changes an answer.

The keys are those of the CF conventions and of rasterio. xarray keeps in `attrs` what it has not
applied to the cells, and in `encoding` what it has. A netCDF4 variable has a switch for masking and
one for scaling, which say the same.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._numbers import Exact, exact, exact_or_nan
from ._walls import Walls, find_walls, is_nan

_NO_DATA_KEYS = "_FillValue", "missing_value", "nodata", "nodatavals"
# Each key that scales the cells, and the value with which it changes nothing.
_NEUTRAL_SCALING = {"scale_factor": 1, "add_offset": 0, "scales": 1, "offsets": 0}

Metadata = Mapping[Any, Any]


def refuse_encoded(values: object) -> None:
    """Refuses cells whose stored numbers are not the ones that they stand for."""
    attributes = _metadata(values, "attrs")
    key = _scaling_key(attributes)
    if "_Unsigned" in attributes:
        is_unsigned = str(attributes["_Unsigned"]).lower() in ("true", "b'true'")
        if getattr(getattr(values, "dtype", None), "kind", None) == ("i" if is_unsigned else "u"):
            key = "_Unsigned"
    if key is not None:
        raise ValueError(
            f"the cells declare {key}={attributes[key]}, which is not yet applied: open them with "
            f"mask_and_scale=True, or delete attrs[{key!r}] to solve the stored numbers"
        )


def has_nan_as_no_data(values: object) -> bool:
    """Whether NaN marks the cells that have no data. Refuses cells that declare any other mark."""
    # Zarr gives every array a `fill_value` in its encoding, so that key counts only in attrs.
    no_data = _numbers(_metadata(values, "attrs"), *_NO_DATA_KEYS, "fill_value")
    encoding = _metadata(values, "encoding")
    if in_file := _numbers(encoding, *_NO_DATA_KEYS):
        # Decoding turns these into NaN, and records the file's dtype. But the value may have been
        # set only for writing the file, or been put back by `fillna`.
        cells = np.asarray(values)
        is_decoded = cells.dtype.kind == "f" and ("dtype" in encoding or np.isnan(cells).any())
        left = [number for number in in_file if not is_decoded or _holds(cells, number)]
        no_data += [math.nan, *left]
    for number in no_data:
        if not is_nan(number):
            raise _stale(f"the cells declare the no-data value {_shown(number)}, not yet applied")
    return bool(no_data)


def _holds(cells: NDArray[Any], number: Exact) -> bool:
    found = find_walls(cells, Walls([number]))
    return found is not None and bool(found.any())


def valid_range(values: object) -> tuple[Exact, Exact] | None:
    """The least and the greatest cell that `values` declares valid, if it declares either."""
    attributes = _metadata(values, "attrs")
    both = _numbers(attributes, "valid_range")
    if len(both) not in (0, 2) or both != sorted(both):
        raise _stale(f"valid_range={attributes['valid_range']} is not a least and a greatest")
    lows = [*both[:1], *_numbers(attributes, "valid_min")]
    highs = [*both[1:], *_numbers(attributes, "valid_max")]
    if not lows and not highs:
        return None
    if _scaling_key(_metadata(values, "encoding")) is not None:
        raise ValueError(
            "the cells were scaled, and their valid_range, valid_min or valid_max may be in either "
            "unit: delete it from attrs, and pass the invalid cells as a mask in wall="
        )
    return max(lows, default=-math.inf), min(highs, default=math.inf)


def refuse_invalid(cells: NDArray[Any], low: Exact, high: Exact) -> None:
    """Refuses a cell outside the valid range. `cells` are those that are not walls."""
    declared = f"{_shown(low)} to {_shown(high)}"
    if cells.dtype.kind == "f":
        with np.errstate(over="ignore"):
            low, high = (exact(cells.dtype.type(bound), "a bound") for bound in (low, high))
    is_numeric = cells.dtype.kind in "biuf" and cells.size > 0
    for cell in (cells.min(), cells.max()) if is_numeric else cells:
        if (number := exact_or_nan(cell, "a cell")) < low or number > high:
            raise _stale(f"the cell {cell} is no wall, and is outside the valid_range, {declared}")


def _stale(cause: str) -> ValueError:
    return ValueError(
        f"{cause}. Open the file masked, before any arithmetic: with mask_and_scale=True in xarray "
        "and rioxarray, or set_auto_maskandscale(True) in netCDF4. Or pass the plain values, "
        "np.asarray(cells), with wall= set to what the no-data cells hold now"
    )


def _shown(number: Exact) -> int | float:
    return number if isinstance(number, int) and abs(number) < 2**64 else float(number)


def _metadata(values: object, name: str) -> Metadata:
    if name == "attrs" and hasattr(type(values), "ncattrs"):
        return _unapplied_by_netcdf(values)
    metadata = getattr(values, name, None)
    return metadata if isinstance(metadata, Mapping) else {}


def _unapplied_by_netcdf(variable: Any) -> Metadata:
    masking = "_FillValue", "missing_value", "valid_range", "valid_min", "valid_max"
    scaling = "scale_factor", "add_offset", "_Unsigned"
    applied = (masking if variable.mask else ()) + (scaling if variable.scale else ())
    return {key: variable.getncattr(key) for key in variable.ncattrs() if key not in applied}


def _scaling_key(metadata: Metadata) -> str | None:
    for key, neutral in _NEUTRAL_SCALING.items():
        if any(number != neutral for number in _numbers(metadata, key)):
            return key
    return None


def _numbers(metadata: Metadata, *keys: str) -> list[Exact]:
    numbers: list[Exact] = []
    for key in filter(metadata.__contains__, keys):
        try:
            values = np.array(metadata[key], object).flat
            numbers += [exact(value, key) for value in values if value is not None]
        except (TypeError, ValueError):
            raise _stale(f"the cells' {key}, {metadata[key]!r}, is not a number") from None
    return numbers
