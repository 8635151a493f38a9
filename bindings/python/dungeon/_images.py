"""Refuses a Pillow image whose pixels are not the numbers that its file stands for."""

import re
from typing import Any

import numpy as np

_SAMPLE_FORMAT, _GDAL_METADATA, _GDAL_NO_DATA = 339, 42112, 42113
_UNSIGNED, _SIGNED = 1, 2
_SCALING = re.compile(r'role="(scale|offset)"[^>]*>([^<]*)')


def refuse_encoded_image(image: Any) -> None:
    if image.mode in ("P", "PA"):
        raise ValueError(
            "a palette image holds the numbers of its colours: pass image.convert('L') for its "
            "grey levels, or np.asarray(image) for those numbers"
        )
    if (unapplied := _unapplied_tag(image)) is not None:
        raise ValueError(
            f"the TIFF declares {unapplied}, which Pillow has not applied. Open the file masked "
            "and scaled, as with rioxarray.open_rasterio(path, mask_and_scale=True)[0]. Or correct "
            "the plain values, np.asarray(image), and pass them with any no-data value as wall="
        )


def has_nan_tag(image: Any) -> bool:
    """Whether the no-data tag says NaN. Arithmetic leaves NaN as it is, so that is a wall."""
    return str(getattr(image, "tag_v2", {}).get(_GDAL_NO_DATA)).strip("+- ").lower() == "nan"


def _unapplied_tag(image: Any) -> str | None:
    if (tags := getattr(image, "tag_v2", None)) is None:
        return None
    if _GDAL_NO_DATA in tags and not has_nan_tag(image):
        return f"the no-data value {tags[_GDAL_NO_DATA]}"
    for role, text in _SCALING.findall(str(tags.get(_GDAL_METADATA))):
        if float(text) != (1 if role == "scale" else 0):
            return f"the {role} {text}"
    # Pillow reads int8 as uint8, and uint32 as int32. Either differs only where the top bit is set.
    sign = tags.get(_SAMPLE_FORMAT, (_UNSIGNED,))[0]
    if sign == _SIGNED and image.mode == "L" and np.asarray(image).max() > 127:
        return "signed cells (int8)"
    if sign == _UNSIGNED and image.mode == "I" and np.asarray(image).min() < 0:
        return "unsigned cells (uint32)"
    return None
