import cProfile
import math
from fractions import Fraction

import dask.array as da
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xarray as xr

import dungeon

LOWEST = np.finfo(np.float32).min
AROUND, THROUGH = (8, "DDRR"), (7, "RRDD")


def classic(corner):
    """The best route passes through the top right corner."""
    return [[-2, -3, corner], [-5, -10, 1], [10, 30, -5]]


@pytest.mark.parametrize(
    "hold",
    [list, np.array, np.float32, pd.DataFrame, xr.DataArray, lambda rows: np.array(rows, object)],
)
@pytest.mark.parametrize(
    "mark", [math.nan, math.inf, -math.inf, float(LOWEST), -9999.5, -9999, 2**70]
)
def test_any_mark_in_any_container_is_a_wall(hold, mark):
    assert dungeon.route(hold(classic(mark)), wall=mark) == AROUND
    assert dungeon.route(hold(classic(mark)), wall=(77, mark)) == AROUND
    assert dungeon.route(hold(classic(3.0)), wall=mark) == THROUGH


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("wall", [LOWEST, float(LOWEST), -3.4028235e38, np.array(LOWEST)])
def test_float32s_lowest_is_found_however_it_is_spelt(dtype, wall):
    assert dungeon.route(np.array(classic(LOWEST), dtype), wall=wall) == AROUND


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        (np.int8([[3]]), 259),
        (np.uint8([[255]]), -1),
        (np.uint32([[2**32 - 1]]), -1),
        (np.int64([[3]]), 2**64 + 3),
        (np.int64([[3]]), LOWEST),
        (np.array([[True]]), 2),
    ],
)
def test_a_whole_number_that_an_integer_dtype_cannot_hold_is_refused(cells, wall):
    with pytest.raises(ValueError, match="cannot hold"):
        dungeon.min_health(cells, wall=wall)
    assert dungeon.min_health(cells.tolist(), wall=wall) == 1


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        (np.int64([[3]]), 3.5),
        (np.int64([[2**53 + 1]]), float(2**53)),
        (np.float64([[2**24]]), 2**24 + 1),
        (np.float32([[0]]), 1e-60),
        (np.float16([[3]]), 1e300),
        (np.float64([[3]]), 10**400),
        (np.int8([[3]]), []),
    ],
)
def test_a_value_that_the_dtype_cannot_hold_is_no_wall(cells, wall):
    assert dungeon.min_health(cells, wall=wall) == 1


def test_walls_in_types_that_are_converted():
    assert dungeon.min_health(np.array([[False, True]]), wall=1) is None
    assert dungeon.min_health(np.uint32([[1, 2**32 - 1], [2, 3]]), wall=2**32 - 1, costs=True) == 7
    assert dungeon.min_health(np.uint64([[1, 2**64 - 1], [2, 3]]), wall=2**64 - 1, costs=True) == 7
    assert dungeon.route(np.float32(classic(-9999.9)), wall=-9999.9) == AROUND
    with pytest.raises(ValueError, match="inf"):
        dungeon.min_health(np.float32([[np.inf]]), wall=1e300)


@pytest.mark.parametrize("walls", [[3, -5], {3, -5}, np.array([3, -5]), iter([3, -5])])
def test_several_walls(walls):
    needs = dungeon.need_table(np.int8([[0, 3, 0], [-5, 0, 0]]), wall=walls)
    assert (needs == dungeon.UNREACHABLE).tolist() == [[True, True, False], [True, False, False]]


def test_masked_cells_are_walls():
    masked = np.ma.masked_equal(classic(3), 3)
    for cells in masked, list(masked), classic(np.ma.masked), np.ma.masked_invalid(classic(np.nan)):
        assert dungeon.route(cells) == AROUND
    assert dungeon.route(masked, wall=30) == (20, "RDRD")
    assert dungeon.min_health_batch([masked, classic(3)]).tolist() == [8, 7]
    assert dungeon.min_health(np.ma.masked_all((2, 2))) is None
    assert masked.data.tolist() == classic(3)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int16, np.uint16])
def test_masks_work_where_every_value_is_in_use(dtype):
    values = np.arange(np.iinfo(dtype).min, np.iinfo(dtype).max + 1).astype(dtype)
    cells = np.ma.masked_array([values, values], [np.zeros(len(values)), values != values[-1]])
    sums = np.cumsum([*values.tolist(), int(values[-1])])
    assert dungeon.route(cells, costs=True) == (
        max(1, sums.max() + 1),
        "R" * (len(values) - 1) + "D",
    )


def test_masks_work_where_both_ends_of_int64_are_in_use():
    cells = np.ma.masked_array([[2**63 - 1, 0, 1], [-(2**63), 5, 0]], [[0, 1, 0], [0, 0, 0]])
    assert dungeon.route(cells) == (2, "DRR")


@pytest.mark.parametrize("wall", [-9999, math.nan, float(LOWEST)])
@pytest.mark.parametrize("hold", [list, np.float32, pd.DataFrame])
def test_fixed_point_finds_walls_before_scaling(hold, wall):
    cells = dungeon.fixed_point(hold([[-0.25, wall], [-99.99, 0.104]]), 100, wall=wall)
    assert (cells.tolist(), cells.dtype) == ([[-25, None], [-9999, 10]], np.int64)
    assert dungeon.route(cells) == (10025, "DR")


def test_fixed_point_finds_a_float32_wall_in_a_widened_raster():
    widened = np.float32([[-9999.9, 0.5]]).astype(np.float64)
    assert dungeon.fixed_point(widened, 10, wall=-9999.9).tolist() == [[None, 5]]


def test_fixed_point_is_exact_or_refuses():
    assert dungeon.fixed_point(np.int8([[100, -3]]), 1000).tolist() == [[100_000, -3000]]
    assert dungeon.fixed_point([[2**53 + 1, 0.5, Fraction(1, 3)]], 3).tolist() == [
        [3 * 2**53 + 3, 2, 1]
    ]
    assert dungeon.fixed_point(np.ma.masked_less([15, 25, -1], 0), 0.1).tolist() == [2, 2, None]
    with pytest.raises(OverflowError):
        dungeon.fixed_point([[2**62]], 2)
    with pytest.raises(ValueError, match="wall="):
        dungeon.fixed_point([[math.nan]], 10)
    for scale in 0, -1, math.nan:
        with pytest.raises(ValueError, match="scale"):
            dungeon.fixed_point([[1]], scale)


def polars_table(rows):
    return pl.DataFrame(rows, orient="row", strict=False)


TABLES = [list, np.array, pd.DataFrame, polars_table, xr.DataArray, da.from_array]
CORNER = (np.array(classic(99)) == 99).tolist()


@pytest.mark.parametrize("hold_cells", TABLES)
@pytest.mark.parametrize(
    "hold_mask", [*TABLES, scipy.sparse.csr_matrix, lambda rows: list(np.array(rows))]
)
def test_booleans_of_the_cells_shape_are_a_mask(hold_cells, hold_mask):
    for corner in 3, 0.5, math.nan:
        assert dungeon.route(hold_cells(classic(corner)), wall=hold_mask(CORNER)) == AROUND
    nowhere = hold_mask([[False, False], [False, False]])
    assert dungeon.route(hold_cells([[0, -3], [-5, -1]]), wall=nowhere) == (5, "RD")


def test_a_mask_serves_batches_fixed_point_and_mixed_tables():
    grids, masks = [np.array(classic(3)), classic(3)], [CORNER, np.zeros((3, 3), bool)]
    assert dungeon.min_health_batch(grids, wall=masks).tolist() == [8, 7]
    assert dungeon.fixed_point([[0.5, math.nan]], 2, [[False, True]]).tolist() == [[1, None]]
    table = pd.DataFrame(classic(3)).astype({0: "Int64"})
    assert dungeon.route(table, wall=table == 3) == AROUND
    masked = np.ma.masked_equal(classic(3), 30)
    assert dungeon.route(masked, wall=masked == 3) == (20, "RDRD")


@pytest.mark.parametrize("cells", [classic(3), np.array(classic(3)), list(np.array(classic(3)))])
@pytest.mark.parametrize(
    "mask",
    [
        [True],
        np.ones(3, bool),
        np.ones((3, 2), bool),
        np.ones((1, 3, 3), bool),
        [[True] * 3, [True] * 3, [True]],
        pd.DataFrame(np.ones((2, 3), bool)),
        [[True, None, False]] * 3,
    ],
)
def test_a_mask_that_does_not_fit_is_refused(cells, mask):
    with pytest.raises(ValueError, match="the mask in wall="):
        dungeon.min_health(cells, wall=mask)


@pytest.mark.parametrize("hold", [*TABLES, lambda rows: np.array(rows, float)])
def test_numbers_in_the_shape_of_a_mask_are_refused(hold):
    with pytest.raises(ValueError, match="not boolean") as refusal:
        dungeon.route(classic(3), wall=hold(np.where(CORNER, 0, 255).tolist()))
    assert "!= 0" not in str(refusal.value)


@pytest.mark.parametrize("dtype", [np.int32, np.float32, object])
@pytest.mark.parametrize("distinct", [2, 2000])
def test_many_wall_values_do_not_take_a_pass_each(dtype, distinct):
    class Counted(np.ndarray):
        comparisons = 0

        def __eq__(self, other):
            Counted.comparisons += 1
            return np.asarray(self) == other

    cells, walls = np.array(classic(99), dtype), 99 + np.arange(10_000) % distinct
    assert dungeon.route(cells, wall=walls) == dungeon.route(cells, wall=list(walls)) == AROUND
    found = dungeon._walls.find_walls(cells.view(Counted), dungeon._walls.Walls(walls.tolist()))
    assert found.tolist() == CORNER and Counted.comparisons <= 2


def test_a_dask_array_keeps_its_mask():
    cells = da.ma.masked_equal(da.from_array(classic(3), chunks=2), 3)
    assert dungeon.route(cells) == AROUND
    assert dungeon.min_health_batch([cells]).tolist() == [8]
    assert dungeon.fixed_point(cells, 2)[0].tolist() == [-4, -6, None]


@pytest.mark.parametrize("wall", [2147483647, 2**24 + 1, -9999.0001, -99999999, 0.1])
def test_a_wall_is_what_a_float_raster_would_store(wall):
    raster = np.float32(classic(wall))
    mixed = pd.DataFrame(raster).astype({0: np.int64})
    arrow = pa.table({"a": np.int64(raster[:, 0]), "b": raster[:, 1], "c": raster[:, 2]})
    encoded = arrow.set_column(2, "c", arrow["c"].dictionary_encode())
    tables = mixed, mixed.astype({2: "Float32"}), arrow, encoded, pl.DataFrame(arrow)
    for cells in raster, list(raster), *tables, classic(np.float32(wall)):
        assert dungeon.route(cells, wall=wall) == AROUND
        assert dungeon.fixed_point(cells, 10, wall=wall).mask.tolist() == CORNER


@pytest.mark.parametrize("wall", [math.nan, pd.NA, [None]])
def test_missing_values_are_nan_and_round_nothing_beside_them(wall):
    deep = -(2**53) - 1
    rows = [[0, None], [0, deep]]
    nullable = pd.DataFrame({"a": [0, 0], "b": pd.array([None, deep], "Int64")})
    columns = [pl.Series([0, None]), pd.array([0, deep], "Int64")]
    for cells in rows, [[0, pd.NA], [0, deep]], nullable, polars_table(rows), columns:
        assert dungeon.route(cells, wall=wall) == (1 - deep, "DR")
        assert dungeon.fixed_point(cells, 2, wall).tolist() == [[0, None], [0, 2 * deep]]
        with pytest.raises(ValueError, match="wall="):
            dungeon.min_health(cells)


@pytest.mark.parametrize("scale", [10**3, 0.1, 2.5, Fraction(1, 2), Fraction(7, 6)])
def test_fixed_point_of_large_integers_agrees_with_fractions(scale):
    values = np.random.default_rng(3).integers(-(2**53) - 99, -(2**53), 200) * ([1, -1] * 100)
    wanted = [round(value * Fraction(scale)) for value in values.tolist()]
    assert dungeon.fixed_point(values, scale).tolist() == wanted


def test_integer_arrays_are_never_taken_cell_by_cell():
    cells = np.ma.masked_equal(np.arange(10_000).reshape(100, 100) % 9000, 5)
    extreme = cells.copy()
    extreme[50, 0], extreme[0, 50] = -(2**63), 2**63 - 1
    with cProfile.Profile() as profile:
        assert dungeon.fixed_point(cells, 10**15)[89, 99] == 8999 * 10**15
        assert dungeon.min_health(extreme) == 1
    assert sum(entry.callcount for entry in profile.getstats()) < 2000


@pytest.mark.parametrize("wall", [False, True, np.ma.nomask, np.array(False), {True}, [7, False]])
def test_a_lone_boolean_is_refused(wall):
    with pytest.raises(TypeError, match="getmaskarray"):
        dungeon.min_health([[0, -1]], wall=wall)


def test_a_wall_that_the_array_cannot_hold_is_refused():
    wrapped = np.array([[0, 255, 0]]).astype("i1")
    frame = pd.DataFrame(wrapped).astype({0: "i4"})
    for cells in wrapped, list(wrapped), np.ma.array(wrapped), wrapped.astype(bool), frame:
        for wall in 255, 255.0, [0, 255]:
            with pytest.raises(ValueError, match="the wall is 255, which cells of"):
                dungeon.min_health(cells, wall=wall)
    assert dungeon.min_health(wrapped, wall=np.nan) == 2
    for cells in wrapped.tolist(), [list(wrapped[0])], wrapped.astype(object):
        assert dungeon.min_health(cells, wall=[255, 2**70]) == 2


def test_a_list_takes_a_wall_beyond_64_bits_among_others():
    for walls in 2**70, [7, 2**70], [7, 8, 2**70]:
        assert dungeon.min_health([[-1, 7], [-2, -3]], wall=walls) == (2 if walls == 2**70 else 7)
