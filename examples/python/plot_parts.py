"""What the pictures of a grid have in common."""

from typing import Any

import numpy as np
from matplotlib import colormaps, patheffects
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

import dungeon

WALL, DEAD_END, ROUTE = "#33302e", "#cfcac4", "#12355b"
MAP_HEIGHT_INCHES = 4.4
MAX_SIDE_WITH_VALUES = 16


def walls_of(cells: NDArray[Any], rules: dungeon.Rules) -> NDArray[np.bool_]:
    return np.ma.getmaskarray(dungeon.fixed_point(cells, 1, rules.get("wall")))


def map_width(cells: NDArray[Any]) -> float:
    """In inches. Cells are square, except in a grid that is tall or very wide."""
    return MAP_HEIGHT_INCHES * float(np.clip(cells.shape[1] / cells.shape[0], 1, 2))


def figure_for(cells: NDArray[Any], inches_beside: float) -> Figure:
    """A figure that the map fills, apart from what goes beside it."""
    return Figure(
        figsize=(map_width(cells) + inches_beside, MAP_HEIGHT_INCHES + 1.2), layout="constrained"
    )


def whole_ticks(*axes: Axis) -> None:
    for axis in axes:
        axis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def finish_map(axes: Axes, title: str, cells: NDArray[Any], is_wall: NDArray[np.bool_]) -> None:
    """Labels the map, and writes each cell's own value in its corner if there is room."""
    axes.set(xlabel="column", ylabel="row")
    axes.set_title(title, loc="left")
    whole_ticks(axes.xaxis, axes.yaxis)
    if max(cells.shape) > MAX_SIDE_WITH_VALUES:
        return
    axes.set_xlabel("column; each number is the cell's own value")
    halo = [patheffects.withStroke(linewidth=2, foreground="white")]
    size = min(12, 105 / max(cells.shape))
    for row, col in np.argwhere(~is_wall):
        text = str(int(cells[row, col]))
        axes.text(col - 0.45, row - 0.43, text, va="top", size=size, path_effects=halo, zorder=4)


def draw_heat_map(axes: Axes, table: NDArray[Any], is_wall: NDArray[np.bool_]) -> None:
    """`table` is masked where it has no entry."""
    colours = colormaps["YlOrRd"].with_extremes(bad=DEAD_END)
    image = axes.imshow(table, cmap=colours, interpolation="nearest", aspect="auto")
    walls = np.ma.masked_equal(is_wall, False)
    axes.imshow(walls, cmap=ListedColormap([WALL]), interpolation="nearest", aspect="auto")
    whole_ticks(axes.figure.colorbar(image, ax=axes, pad=0.02).ax.yaxis)


def draw_route(axes: Axes, found: dungeon.Route) -> Line2D:
    rows, cols = found.cells.T
    halo = [patheffects.withStroke(linewidth=4.5, foreground="white")]
    (line,) = axes.plot(
        cols, rows, color=ROUTE, linewidth=2, path_effects=halo, label="route", clip_on=False
    )
    return line
