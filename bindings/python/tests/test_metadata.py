"""What a raster or an image declares about its cells is obeyed, or refused."""

import math

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from PIL import Image

import dungeon

AROUND, THROUGH = (8, "DDRR"), (6, "RRDD")


def raster(dtype=np.int16, corner=99, **attrs):
    """The best route passes through the top right corner."""
    cells = np.array([[-2, -3, corner], [-5, -10, 1], [10, 30, -5]], dtype)
    return xr.DataArray(cells, dims=("y", "x"), attrs=attrs)


def decoded(cells):
    return xr.decode_cf(cells.to_dataset(name="cells"))["cells"]


@pytest.mark.parametrize("key", ["_FillValue", "nodata", "missing_value", "nodatavals"])
@pytest.mark.parametrize("dtype", [np.int16, np.float32])
@pytest.mark.parametrize("place", ["attrs", "encoding"])
def test_declared_no_data_is_a_wall(key, dtype, place):
    cells = raster(dtype)
    getattr(cells, place)[key] = 99
    assert dungeon.route(cells) == dungeon.route(cells.chunk(2)) == AROUND
    assert dungeon.route(cells, wall=30) == dungeon.route(cells, wall=cells == 30) == (20, "RDRD")
    assert dungeon.min_health_batch([cells, raster(dtype)]).tolist() == [8, 6]
    assert dungeon.fixed_point(cells, 10)[0].tolist() == [-20, -30, None]
    assert dungeon.route(cells, wall=[]) == THROUGH
    getattr(cells, place)[key] = 98
    assert dungeon.route(cells) == THROUGH


def test_no_data_may_be_nan_several_values_or_on_a_table():
    assert dungeon.route(raster(float, math.nan, _FillValue=math.nan)) == AROUND
    assert dungeon.route(raster(missing_value=[30, 99])) == (20, "RDRD")
    assert dungeon.route(raster(nodata=None)) == THROUGH
    assert dungeon.min_health_batch(raster(nodata=99).expand_dims(level=2)).tolist() == [8, 8]
    table = pd.DataFrame(raster().values).astype({0: "Int64"})
    table.attrs["nodata"] = 99
    assert dungeon.route(table) == AROUND
    with pytest.raises(TypeError, match="nodata must be a number"):
        dungeon.route(raster(nodata="99"))


def test_what_xarray_has_decoded_is_solved_as_decoded():
    assert dungeon.route(decoded(raster(_FillValue=99))) == AROUND
    # The stored -3 has become -6, which is no longer the mark for no data.
    assert dungeon.route(decoded(raster(corner=-6, _FillValue=-6, scale_factor=2.0))) == (
        15,
        "DDRR",
    )
    assert dungeon.need_table(decoded(raster(_FillValue=-6, scale_factor=2.0)))[0, 1] == 7


@pytest.mark.parametrize(
    "attrs", [{"scale_factor": 0.5}, {"add_offset": -3}, {"scales": (2,)}, {"_Unsigned": "true"}]
)
def test_cells_that_are_not_yet_decoded_are_refused(attrs):
    cells, (key,) = raster(**attrs), attrs
    for call in (
        lambda: dungeon.route(cells, wall=[]),
        lambda: dungeon.min_health_batch([cells]),
        lambda: dungeon.fixed_point(cells, 10),
    ):
        with pytest.raises(ValueError, match=f"{key}=.* mask_and_scale=True"):
            call()


def test_scaling_that_changes_nothing_is_no_reason_to_refuse():
    assert dungeon.route(raster(scale_factor=1.0, add_offset=0.0, _Unsigned="false")) == THROUGH


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32, object])
def test_cells_beyond_the_valid_range_are_walls(dtype):
    assert dungeon.route(raster(dtype, valid_range=[-10, 30])) == AROUND
    assert dungeon.route(raster(dtype, valid_max=98.5)) == AROUND
    assert dungeon.route(raster(dtype, -11, valid_min=-10.5), wall=30) == (20, "RDRD")
    assert dungeon.route(raster(dtype, valid_range=[-1000, 1e300])) == THROUGH
    assert dungeon.route(raster(dtype, valid_max=30), wall=[]) == THROUGH


def test_a_valid_range_that_could_be_misread_is_refused():
    for cells in raster(valid_range=[30, -10]), decoded(raster(valid_max=30, scale_factor=2.0)):
        with pytest.raises(ValueError, match="valid_range"):
            dungeon.route(cells)


def test_a_palette_image_is_refused():
    grey = Image.fromarray(np.uint8([[200, 3]]))
    assert dungeon.min_health(grey, costs=True) == 204
    with pytest.raises(ValueError, match="palette"):
        dungeon.min_health(grey.quantize(2), costs=True)
