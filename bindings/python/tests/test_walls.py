import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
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
    assert dungeon.route(hold(classic(3)), wall=mark) == THROUGH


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
        (np.int64([[3]]), 3.5),
        (np.int64([[2**53 + 1]]), float(2**53)),
        (np.float32([[2**24]]), 2**24 + 1),
        (np.float32([[0]]), 1e-60),
        (np.float16([[3]]), 1e300),
        (np.float64([[3]]), 10**400),
        (np.array([[True]]), 2),
        (np.int8([[3]]), []),
    ],
)
def test_a_value_that_the_dtype_cannot_hold_is_no_wall(cells, wall):
    assert dungeon.min_health(cells, wall=wall) == 1


def test_walls_in_types_that_are_converted():
    assert dungeon.min_health(np.array([[False, True]]), wall=True) is None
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
