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
    if image.format is not None and (image.format != "PNG" or _may_be_stretched(image)):
        reader = _READERS.get(image.format, "rasterio.open(path).read(1, masked=True)")
        raise ValueError(
            f"Pillow may change the numbers in this {image.format} file: read it with {reader}"
        )


def _may_be_stretched(png: Any) -> bool:
    """Whether the file may have 2 or 4 bits a pixel, which Pillow multiplies by 85 or 17."""
    if png.tile:
        return png.tile[0][3] in _SHALLOW_GREYS
    if png.mode != "L" or any(grey % 17 for _, grey in png.getcolors()):
        return False
    # A loaded image has forgotten its depth, so the file's header is read again.
    from PIL import Image

    try:
        with Image.open(png.filename or png._fp) as unloaded:
            return _may_be_stretched(unloaded)
    except (AttributeError, OSError, ValueError):
        return True
