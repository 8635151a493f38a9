"""Draws what `dungeon.explain` finds. `plot_route.py --start-health N` uses it."""

from typing import Any, Unpack

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

import dungeon

WALL = "#33302e"
KINDS = {
    "never reached": "#f1eeea",
    "reached, but doomed": "#f2c98c",
    "live: on a surviving route": "#6fb3d9",
    "wall": WALL,
}


def walls_of(cells: NDArray[Any], rules: dungeon.Rules) -> NDArray[np.bool_]:
    return np.ma.getmaskarray(dungeon.fixed_point(cells, 1, rules.get("wall")))


def aspect_of(cells: NDArray[Any]) -> Any:
    return "equal" if 0.2 < cells.shape[0] / cells.shape[1] < 5 else "auto"


def plot_level(cells: NDArray[Any], start_health: int, **rules: Unpack[dungeon.Rules]) -> Figure:
    """Live cells and chokepoints or, where he cannot make it, the furthest cells he reaches."""
    level = dungeon.explain(cells, start_health, **rules)
    kinds = np.select([walls_of(cells, rules), level.live, level.healths > 0], [3, 2, 1])
    figure = Figure(figsize=(9, 6.6), layout="constrained")
    axes = figure.subplots()
    colours = ListedColormap(list(KINDS.values()))
    axes.imshow(
        kinds, cmap=colours, vmin=0, vmax=3, interpolation="nearest", aspect=aspect_of(cells)
    )

    if level.live.any():
        marked, marker, label = level.chokepoints, "o", "chokepoint: on every one"
        verdict = f"{level.live.sum():,} cells are live, and {len(marked):,} are chokepoints"
    else:
        marked, marker, label = level.furthest, "X", "furthest reached"
        verdict = "there is no route"
    size = np.clip(420 / max(cells.shape), 3, 14) ** 2 * (1 if level.live.any() else 3)
    marks = axes.scatter(
        marked[:, 1],
        marked[:, 0],
        size,
        "#c2182b",
        marker=marker,
        linewidths=0,
        label=label,
        clip_on=False,
    )
    axes.set(xlabel="column", ylabel="row")
    axes.set_title(f"From a start health of {start_health}, {verdict}", loc="left")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    shown = [(name, colour) for kind, (name, colour) in enumerate(KINDS.items()) if kind in kinds]
    keys = [Patch(facecolor=colour, edgecolor="#999", label=name) for name, colour in shown]
    figure.legend(handles=[*keys, marks], loc="outside lower center", ncols=3, frameon=False)
    return figure
