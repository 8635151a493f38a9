"""What a raster or an image declares about its cells may be stale, so it can refuse them but
changes no answer. Only NaN is made a wall."""

import io
import math
import struct
import zlib

import netCDF4
import netpbmfile
import numpy as np
import pandas as pd
import pytest
import tifffile
import xarray as xr
from PIL import Image

import dungeon

AROUND, THROUGH = (8, "DDRR"), (6, "RRDD")
WAYS_OUT = "Open the file masked.* plain values.* wall="


def raster(dtype=np.int16, corner=99, **attrs):
    """The best route passes through the top right corner."""
    cells = np.array([[-2, -3, corner], [-5, -10, 1], [10, 30, -5]], dtype)
    return xr.DataArray(cells, dims=("y", "x"), attrs=attrs)


def decoded(cells):
    return xr.decode_cf(cells.to_dataset(name="cells"))["cells"]


def refused(cells, cause, **rules):
    with pytest.raises(ValueError, match=f"{cause}.*{WAYS_OUT}"):
        dungeon.route(cells, **rules)


@pytest.mark.parametrize("key", ["_FillValue", "nodata", "missing_value", "nodatavals"])
@pytest.mark.parametrize("dtype", [np.int16, np.float32])
@pytest.mark.parametrize("place", ["attrs", "encoding"])
def test_no_data_that_is_not_applied_is_refused_whatever_the_wall(key, dtype, place):
    cells = raster(dtype)
    getattr(cells, place)[key] = 99
    assert dungeon.route(np.asarray(cells), wall=99) == AROUND
    assert dungeon.route(np.asarray(cells)) == THROUGH
    for wall in None, [], 30, 99, [30, 99], cells == 99:
        refused(cells, "no-data value 99", wall=wall)
        refused(cells.chunk(2), "no-data value 99", wall=wall)
    for call in lambda: dungeon.min_health_batch([cells]), lambda: dungeon.fixed_point(cells, 10):
        with pytest.raises(ValueError, match=WAYS_OUT):
            call()


def test_no_data_may_be_nan_several_values_or_on_a_table():
    for wall in None, []:
        assert dungeon.route(raster(float, math.nan, _FillValue=math.nan), wall=wall) == AROUND
    refused(raster(missing_value=[30, 99]), "value 30", wall=[99, 30])
    refused(raster(float, missing_value=[math.nan, 99]), "value 99")
    assert dungeon.route(raster(nodata=None)) == THROUGH
    table = pd.DataFrame(raster().values).astype({0: "Int64"})
    table.attrs["nodata"] = 99
    refused(table, "value 99", wall=99)


@pytest.mark.parametrize("key", ["nodata", "valid_max", "valid_range", "scale_factor"])
@pytest.mark.parametrize("value", ["99", b"99", {"band": 1}, [[1], [2, 3]]])
def test_metadata_that_cannot_be_read_is_refused(key, value):
    refused(raster(**{key: value}), f"{key}.* is not a number", wall=99)


def test_metadata_that_arithmetic_has_made_stale_changes_no_answer():
    with xr.set_options(keep_attrs=True):
        refused(-abs(raster(valid_range=[0, 100])), "cell -99 is no wall")
        refused(-raster(corner=-9999, _FillValue=-9999), "value -9999")
    cells = decoded(xr.DataArray(np.int16([[2, 0], [2, 1]]), attrs={"_FillValue": 0})).load()
    cells -= 2
    refused(cells, "value 0")
    assert dungeon.route(np.asarray(cells), wall=np.nan) == (2, "DR")
    assert dungeon.route(decoded(raster(corner=3, _FillValue=99)).load()) == (7, "RRDD")


def test_both_ways_out_give_the_answer_after_arithmetic():
    stored = xr.DataArray([[1, -9999], [5, 5]], attrs={"_FillValue": -9999})
    with xr.set_options(keep_attrs=True):
        refused(stored * -2, "value -9999", wall=-9999)
        assert dungeon.min_health(decoded(stored) * -2, wall=np.nan) == 23
        assert dungeon.min_health(np.asarray(stored * -2), wall=19998) == 23


def test_the_metadata_of_a_tile_s_edge_plays_no_part():
    below = xr.DataArray([5, 9], attrs={"_FillValue": 9, "valid_max": 6})
    assert dungeon.tile([[-1, -1]], below).top.tolist() == [6, 10]


def test_no_data_that_was_put_back_or_is_named_fill_value_is_refused():
    refused(raster(fill_value=99), "value 99")
    cells = decoded(raster(_FillValue=99)).load()
    cells[0, 2] = 99
    refused(cells, "value 99")
    cells[0, 0] = math.nan
    refused(cells, "value 99")
    with pytest.raises(ValueError, match="mask_and_scale=True") as refusal:
        dungeon.route(cells)
    assert "masked=True" not in str(refusal.value)


def test_a_netcdf_variable_is_solved_only_with_its_attributes_applied(tmp_path):
    with netCDF4.Dataset(tmp_path / "level.nc", "w") as file:
        for name in "yx":
            file.createDimension(name, 3)
        cells = file.createVariable("cells", "i2", ("y", "x"), fill_value=99)
        cells[:] = raster().values
        cells.set_auto_mask(False)
        refused(cells, "value 99")
        cells.set_auto_maskandscale(True)
        assert dungeon.route(cells) == AROUND
        cells.scale_factor = 2.0
        assert dungeon.min_health(cells) == 15
        cells.set_auto_scale(False)
        with pytest.raises(ValueError, match="scale_factor"):
            dungeon.route(cells)
    with xr.open_dataset(tmp_path / "level.nc", mask_and_scale=True) as file:
        assert dungeon.min_health(file["cells"]) == 15


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "<i2", ">i4", "u4", "f4"])
def test_a_tiff_in_pillow_is_refused_and_the_reader_that_is_named_is_right(dtype, tmp_path):
    cells = np.array([[1, 127]], dtype)
    tifffile.imwrite(tmp_path / "level.tif", cells)
    with Image.open(tmp_path / "level.tif") as image, pytest.raises(ValueError, match="tifffile"):
        dungeon.route(image)
    assert dungeon.min_health(tifffile.imread(tmp_path / "level.tif"), costs=True) == 129


def test_a_pgm_in_pillow_is_refused_and_the_reader_that_is_named_is_right(tmp_path):
    path = tmp_path / "level.pgm"
    path.write_text("P2\n2 2\n9\n4 3\n9 1\n")
    with Image.open(path) as image, pytest.raises(ValueError, match="netpbmfile"):
        dungeon.route(image, costs=True)
    assert dungeon.min_health(netpbmfile.imread(path), costs=True) == 9


def reopened(cells, kind, **options):
    file = io.BytesIO()
    Image.fromarray(cells).save(file, kind, **options)
    return Image.open(file)


def test_of_image_files_only_a_plain_png_is_taken():
    for cells, health in (np.uint8([[200, 3]]), 204), (np.uint16([[60000, 3]]), 60004):
        assert dungeon.min_health(reopened(cells, "PNG"), costs=True) == health
        with pytest.raises(ValueError, match="3 to be transparent"):
            dungeon.min_health(reopened(cells, "PNG", transparency=3))
    for kind in "JPEG", "BMP":
        with pytest.raises(ValueError, match=f"this {kind} file"):
            dungeon.min_health(reopened(np.uint8([[200, 3]]), kind))


@pytest.mark.parametrize("is_on_disk", [False, True])
def test_a_png_whose_greys_pillow_stretches_is_refused(is_on_disk, tmp_path):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 2, 1, 4, 0, 0, 0, 0)
    parts = header, b"IDAT" + zlib.compress(b"\0\x39"), b"IEND"
    path = tmp_path / "level.png"
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts)))
    image = Image.open(path if is_on_disk else io.BytesIO(path.read_bytes()))
    with pytest.raises(ValueError, match="this PNG file"):
        dungeon.min_health(image)
    assert np.asarray(image).tolist() == [[3 * 17, 9 * 17]]
    with pytest.raises(ValueError, match="this PNG file"):
        dungeon.min_health(image)


def test_a_loaded_png_that_looks_stretched_is_taken_while_its_file_shows_8_bits(tmp_path):
    cells, path = np.uint8([[17, 255]]), tmp_path / "level.png"
    Image.fromarray(cells).save(path)
    on_disk = Image.open(path)
    for image in on_disk, reopened(cells, "PNG"):
        for _ in range(3):
            assert dungeon.min_health(image, costs=True) == 273
    path.unlink()
    with pytest.raises(ValueError, match="this PNG file"):
        dungeon.min_health(on_disk)


def test_a_raster_of_one_band_is_refused_with_the_remedy():
    band = raster().expand_dims("band")
    with pytest.raises(ValueError, match=r"\(1, 3, 3\).* pass cells\[0\]"):
        dungeon.route(band)
    assert dungeon.route(band[0]) == THROUGH


def test_what_xarray_has_decoded_is_solved_as_decoded():
    assert dungeon.route(decoded(raster(_FillValue=99))) == AROUND
    scaled = decoded(raster(corner=-7, _FillValue=-7, scale_factor=2.0))
    assert dungeon.route(scaled) == (15, "DDRR")
    assert dungeon.need_table(decoded(raster(_FillValue=-7, scale_factor=2.0)))[0, 1] == 7
    # The stored -3 has become -6, which cannot be told from a mark that was put back.
    refused(decoded(raster(corner=-6, _FillValue=-6, scale_factor=2.0)), "value -6")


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
def test_a_cell_beyond_the_valid_range_must_be_a_wall(dtype):
    for cells in raster(dtype, valid_range=[-10, 30]), raster(dtype, valid_max=98.5):
        refused(cells, "cell 99.* outside", wall=[])
        assert dungeon.route(cells, wall=99) == dungeon.route(cells, wall=cells > 30) == AROUND
    refused(raster(dtype, -11, valid_min=-10.5), "cell -11.* outside", wall=30)
    assert dungeon.route(raster(dtype, valid_range=[-1000, 1e300])) == THROUGH
    assert dungeon.route(raster(dtype, valid_range=[-10, 99])) == THROUGH
    table = pd.DataFrame(raster(dtype).values).astype({0: "Int64"})
    table.attrs["valid_max"] = 30
    refused(table, "cell 99.* outside")
    assert dungeon.route(table, wall=99) == AROUND


def test_a_valid_range_that_could_be_misread_is_refused():
    for cells in raster(valid_range=[30, -10]), decoded(raster(valid_max=30, scale_factor=2.0)):
        with pytest.raises(ValueError, match="valid_range"):
            dungeon.route(cells)


def test_a_palette_image_is_refused():
    grey = Image.fromarray(np.uint8([[200, 3]]))
    assert dungeon.min_health(grey, costs=True) == 204
    with pytest.raises(ValueError, match="palette"):
        dungeon.min_health(grey.quantize(2), costs=True)
