"""What the metadata of a raster or an image says about its cells.

The keys are those of the CF conventions and of rasterio. xarray keeps in `attrs` what it has not
applied to the cells, and in `encoding` what it has.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._numbers import Exact, exact
from ._walls import Walls

_NO_DATA_KEYS = "_FillValue", "missing_value", "nodata", "nodatavals"
# Each key that scales the cells, and the value with which it changes nothing.
_NEUTRAL_SCALING = {"scale_factor": 1, "add_offset": 0, "scales": 1, "offsets": 0}

Metadata = Mapping[str, Any]


def refuse_encoded(values: object) -> None:
    """Refuses cells whose stored numbers are not the ones that they stand for."""
    if hasattr(type(values), "getpalette") and getattr(values, "mode", None) in ("P", "PA"):
        raise ValueError(
            "a palette image holds the numbers of its colours: pass image.convert('L') for its "
            "grey levels, or np.asarray(image) for those numbers"
        )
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


def with_declared_walls(values: object, walls: Walls) -> Walls:
    """Adds the no-data values that `values` declares, and all beyond its valid range."""
    attributes, encoding = _metadata(values, "attrs"), _metadata(values, "encoding")
    if not walls.obeys_metadata or not (attributes or encoding):
        return walls
    is_rescaled = _scaling_key(encoding) is not None
    no_data = _numbers(attributes, *_NO_DATA_KEYS)
    if in_file := _numbers(encoding, *_NO_DATA_KEYS):
        # Decoding turns these into NaN. After scaling, a real cell could equal one by chance.
        no_data += [math.nan] if is_rescaled else [math.nan, *in_file]

    valid_range = _numbers(attributes, "valid_range")
    if len(valid_range) not in (0, 2) or valid_range != sorted(valid_range):
        raise ValueError(f"valid_range={attributes['valid_range']} is not a least and a greatest")
    lows = [*valid_range[:1], *_numbers(attributes, "valid_min")]
    highs = [*valid_range[1:], *_numbers(attributes, "valid_max")]
    if is_rescaled and (lows or highs):
        raise ValueError(
            "the cells were scaled, and their valid_range, valid_min or valid_max may be in either "
            "unit: delete it from attrs, and pass the invalid cells as a mask in wall="
        )
    return walls._replace(
        values=[*walls.values, *no_data],
        low=max([walls.low, *lows]),
        high=min([walls.high, *highs]),
    )


def _metadata(values: object, name: str) -> Metadata:
    metadata = getattr(values, name, None)
    return metadata if isinstance(metadata, Mapping) else {}


def _scaling_key(metadata: Metadata) -> str | None:
    for key, neutral in _NEUTRAL_SCALING.items():
        if any(number != neutral for number in _numbers(metadata, key)):
            return key
    return None


def _numbers(metadata: Metadata, *keys: str) -> list[Exact]:
    return [
        exact(value, f"the cells' {key}")
        for key in keys
        if key in metadata
        for value in np.array(metadata[key], object).flat
        if value is not None
    ]
