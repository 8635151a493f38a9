"""Draws what a visit to each cell costs. `plot_route.py --via` uses it."""

from typing import Any, Unpack

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

import dungeon
from plot_parts import DEAD_END, WALL, draw_heat_map, draw_route, figure_for, finish_map, walls_of


def plot_via(cells: NDArray[Any], **rules: Unpack[dungeon.Rules]) -> Figure | None:
    """The via table less the answer, or None where there is no route."""
    found = dungeon.route(cells, **rules)
    if found is None:
        return None
    via = np.ma.masked_equal(dungeon.via_table(cells, **rules), dungeon.UNREACHABLE)
    figure, is_wall = figure_for(cells, inches_beside=1.6), walls_of(cells, rules)
    axes = figure.subplots()
    draw_heat_map(axes, via - found.min_health, is_wall)
    keys: list[Any] = [draw_route(axes, found)]
    finish_map(
        axes,
        f"Extra health to visit each cell, over the least of {found.min_health}",
        cells,
        is_wall,
    )
    if np.ma.is_masked(via):
        keys += [Patch(color=WALL, label="wall"), Patch(color=DEAD_END, label="on no route")]
    figure.legend(handles=keys, loc="outside lower center", ncols=3, frameon=False)
    return figure
