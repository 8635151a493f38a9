"""Draws what `dungeon.explain` finds. `plot_route.py --start-health N` uses it."""

from typing import Any, Unpack

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

import dungeon
from plot_parts import WALL, figure_for, finish_map, walls_of

KINDS = {
    "never reached": "#f1eeea",
    "reached, but doomed": "#f2c98c",
    "live: on a surviving route": "#6fb3d9",
    "wall": WALL,
}


def plot_level(cells: NDArray[Any], start_health: int, **rules: Unpack[dungeon.Rules]) -> Figure:
    """Live cells and chokepoints or, where he cannot make it, the furthest cells he reaches."""
    level = dungeon.explain(cells, start_health, **rules)
    is_wall = walls_of(cells, rules)
    kinds = np.select([is_wall, level.live, level.healths > 0], [3, 2, 1])
    figure = figure_for(cells, inches_beside=0.9)
    axes = figure.subplots()
    colours = ListedColormap(list(KINDS.values()))
    axes.imshow(kinds, cmap=colours, vmin=0, vmax=3, interpolation="nearest", aspect="auto")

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
    finish_map(axes, f"From a start health of {start_health}:\n{verdict}", cells, is_wall)
    shown = [(name, colour) for kind, (name, colour) in enumerate(KINDS.items()) if kind in kinds]
    keys = [Patch(facecolor=colour, edgecolor="#999", label=name) for name, colour in shown]
    figure.legend(handles=[*keys, marks], loc="outside lower center", ncols=2, frameon=False)
    return figure
