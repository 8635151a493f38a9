"""Refuses a Pillow image whose pixels may not be the numbers that its file holds."""

from typing import Any

_SHALLOW_GREYS = "L;2", "L;4"
_READERS = {
    "TIFF": "tifffile.imread(path), or rioxarray.open_rasterio(path, mask_and_scale=True)[0] if it "
    "has a no-data value or a scale",
    "PPM": "netpbmfile.imread(path)",
}


def refuse_encoded_image(image: Any) -> None:
    """Pillow reads a file to show it, and may rescale, invert or wrap its numbers on the way."""
    if image.mode in ("P", "PA"):
        raise ValueError(
            "a palette image holds the numbers of its colours: pass image.convert('L') for its "
            "grey levels, or np.asarray(image) for those numbers"
        )
    if "transparency" in image.info:
        raise ValueError(
            f"the image declares {image.info['transparency']} to be transparent, which may mean no "
            "data: pass np.asarray(image), with that value in wall= if it does"
        )
    is_stretched = any(part[3] in _SHALLOW_GREYS for part in getattr(image, "tile", ()))
    if image.format not in (None, "PNG") or is_stretched:
        reader = _READERS.get(image.format, "rasterio.open(path).read(1, masked=True)")
        raise ValueError(
            f"Pillow may change the numbers in this {image.format} file: read it with {reader}"
        )
