"""Tables are read column by column, and masks are matched to the cells by their labels."""

import datetime
import io
import math

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pytest
import xarray as xr

import dungeon

CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
AROUND, DEEP = (8, "DDRR"), -(2**53) - 1


def with_a_null(last):
    """Tables of `0 null / 0 last`, and the same as a list of rows."""
    codes = pa.array([None, last]).dictionary_encode()
    return [
        pd.DataFrame({"a": [0, 0], "b": pd.Categorical([None, last])}),
        pd.DataFrame({"a": pd.Categorical([0, 0]), "b": pd.Categorical([None, last])}),
        pd.DataFrame({"a": [0, 0], "b": pd.array([None, last], "int64[pyarrow]")}),
        pd.DataFrame({"a": [0, 0], "b": pd.arrays.ArrowExtensionArray(codes)}),
        pa.table({"a": [0, 0], "b": codes}),
        pa.record_batch({"a": [0, 0], "b": codes}),
        pa.table([[0, 0], [None, last]], names=["a", "a"]),
        [pd.Series([0, None], dtype="Int64").astype("category"), pd.Categorical([0, last])],
        [pa.chunked_array([pa.array([0, None]).dictionary_encode()]), pa.array([0, last])],
    ]


@pytest.mark.parametrize("last", [-4, DEEP])
def test_a_null_in_an_encoded_column_is_never_a_number(last):
    for cells in with_a_null(last):
        assert dungeon.route(cells, wall=math.nan) == (1 - last, "DR")
        with pytest.raises(ValueError, match="wall="):
            dungeon.min_health(cells)


@pytest.mark.parametrize("hold", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize(
    "other",
    [datetime.date(2020, 1, 2), datetime.datetime(2020, 1, 2), datetime.timedelta(1), "3", [1, 2]],
)
def test_a_column_that_is_not_numbers_is_refused(hold, other):
    for columns in {"a": [-1], "b": [other]}, {"b": [other]}:
        with pytest.raises((TypeError, ValueError), match="number|ragged"):
            dungeon.min_health(hold(columns))


@pytest.mark.parametrize("index", [[-70, -80, -90], ["a", "b", "c"], [[1, 1, 2], [-5, -6, -7]]])
def test_a_stored_pandas_index_is_not_cells(index):
    table, file = pd.DataFrame(CLASSIC, index, ["a", "b", "c"]), io.BytesIO()
    table.to_parquet(file)
    named = table.rename_axis(["index", "other"][: table.index.nlevels])
    stored = [
        pa.Table.from_pandas(table),
        pa.Table.from_pandas(named),
        pa.RecordBatch.from_pandas(table),
        pq.read_table(file),
        pl.read_parquet(io.BytesIO(file.getvalue())),
    ]
    for cells in stored:
        assert dungeon.route(cells) == (7, "RRDD")
        assert dungeon.route(cells, wall=np.equal(CLASSIC, 3)) == AROUND
    assert dungeon.route(stored[0], wall=(table == 3).iloc[::-1]) == AROUND


def test_an_index_that_has_lost_its_metadata_is_refused():
    table = pd.DataFrame(CLASSIC, [7, 8, 9], ["a", "b", "c"])
    layered = table.set_axis(pd.MultiIndex.from_product([["x"], table.columns]), axis=1)
    for cells in (
        pd.read_csv(io.StringIO(table.to_csv())),
        pl.read_csv(table.to_csv().encode()),
        pl.from_pandas(table, include_index=True),
        table.reset_index(),
        table.reset_index().reset_index(),
        pd.read_csv(io.StringIO(pd.read_csv(io.StringIO(table.to_csv())).to_csv())),
        layered.reset_index(),
        pa.Table.from_pandas(layered.reset_index()),
        pd.read_csv(io.StringIO(layered.to_csv()), header=[0, 1]),
    ):
        with pytest.raises(ValueError, match="as row labels are"):
            dungeon.route(cells)


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, pyarrow.csv.read_csv])
def test_a_first_row_that_was_taken_for_names_is_refused(read):
    def under(first):
        return read(io.BytesIO(f"{first}\n-1,-2,-3\n".encode()))

    for first in (
        "131,673,234",
        "-40,-40,-40",
        "-4.0,-4.0,1e3",
        "1,2,3",
        "0, 5, 9",
        "-4,NA,3",
        "4,,",
    ):
        with pytest.raises(ValueError, match="header=None.*has_header=False"):
            dungeon.min_health(under(first))
    for first in "0,1,2", "a,2020,2021", "level_1,level_2,level_3":
        assert dungeon.min_health(under(first)) == 7
    assert dungeon.min_health(pd.DataFrame([[-1, -2, -3]], columns=[2020, 2021, 2022])) == 7


RASTER = xr.DataArray(CLASSIC, {"y": [0, 1, 2], "x": [0, 1, 2]})
FRAME = pd.DataFrame(CLASSIC, columns=["a", "b", "c"])
BARE = xr.DataArray(CLASSIC)
PLACED = BARE.assign_coords(lat=("dim_0", [5, 6, 7]))
SWATH = BARE.assign_coords(lat=(BARE.dims, np.arange(9).reshape(3, 3) // 3))
GAPPED = pd.DataFrame(CLASSIC, [1, math.nan, 2])


@pytest.mark.parametrize(
    ("cells", "mask"),
    [
        (RASTER, (RASTER.x == 2) & (RASTER.y == 0)),
        (RASTER, (RASTER == 3).sortby("y", ascending=False)),
        (RASTER, (RASTER == 3).roll(x=1, roll_coords=True).T.chunk(2)),
        (RASTER, (RASTER == 3).T.to_pandas()),
        (RASTER, list((RASTER == 3).sortby("x", ascending=False))),
        (list(RASTER), (RASTER == 3).sortby("x", ascending=False)),
        (BARE, (BARE == 3).T),
        (GAPPED, (GAPPED == 3).iloc[::-1]),
        (PLACED, (PLACED == 3)[::-1]),
        (FRAME, (FRAME == 3).iloc[::-1, [1, 2, 0]]),
        (FRAME, pl.from_pandas(FRAME == 3).select("c", "a", "b")),
        (pa.table(FRAME), pa.table((FRAME == 3)[["c", "a", "b"]])),
        (pd.DataFrame(CLASSIC), pl.DataFrame(np.equal(CLASSIC, 3))[:, ::-1]),
    ],
)
def test_a_mask_with_labels_is_aligned(cells, mask):
    assert dungeon.route(cells, wall=mask) == AROUND
    assert dungeon.min_health_batch([cells], wall=[mask]).tolist() == [8]
    assert dungeon.fixed_point(cells, 1, mask)[0].tolist() == [-2, -3, None]


def test_a_mask_of_a_batch_is_aligned():
    stack = xr.concat([RASTER, RASTER.where(RASTER != 3, 4)], "level")
    assert dungeon.min_health_batch(stack, wall=(stack == 3).T).tolist() == [8, 6]
    assert dungeon.min_health_batch(stack, wall=[grid.T == 3 for grid in stack]).tolist() == [8, 6]


@pytest.mark.parametrize(
    ("cells", "mask"),
    [
        (RASTER, (RASTER == 3).assign_coords(x=[3, 4, 5])),
        (RASTER, (RASTER == 3).assign_coords(x=[1, 1, 0])),
        (RASTER, (RASTER == 3).rename(x="lon", y="lat")),
        (SWATH, (SWATH == 3)[::-1]),
        (FRAME, (FRAME == 3).T),
        (FRAME, (FRAME == 3).set_axis([1, 2, 3])),
    ],
)
def test_a_mask_with_other_labels_is_refused(cells, mask):
    with pytest.raises(ValueError, match=r"np.asarray\(mask\)"):
        dungeon.route(cells, wall=mask)


@pytest.mark.parametrize(
    "row", [[-2, -3, 3], [-2, -3], [5], [-2, -2, 3], [4, 4, 4], [1, None, 7], [1.0, 2.0, 4.0]]
)
def test_a_row_that_read_excel_took_for_names_is_refused(row, tmp_path):
    path, cells = tmp_path / "level.xlsx", [row, [-1] * len(row)]
    pd.DataFrame(cells).to_excel(path, header=False, index=False)
    with pytest.raises(ValueError, match="header=None"):
        dungeon.min_health(pd.read_excel(path), wall=np.nan)
    whole = pd.read_excel(path, header=None)
    assert dungeon.route(whole, wall=np.nan) == dungeon.route(cells, wall=np.nan)


@pytest.mark.parametrize("names", [[0], [0, 1], [1990, 2000, 2010], [3, 2, 1], [0.1, 0.2, 0.3]])
def test_names_that_number_the_columns_are_taken(names):
    assert dungeon.min_health(pd.DataFrame([[-1] * len(names)], columns=names)) == len(names) + 1
