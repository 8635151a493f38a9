"""Draws the need table as a heat map with the route on it, beside health along the way.

With --start-health, draws the live cells and chokepoints instead, and with --via, the extra health
that a visit to each cell costs. Small grids show their cells.
"""

import argparse
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

import dungeon
from plot_level import plot_level
from plot_parts import (
    DEAD_END,
    ROUTE,
    WALL,
    draw_heat_map,
    draw_route,
    figure_for,
    finish_map,
    map_width,
    walls_of,
    whole_ticks,
)
from plot_via import plot_via

TIGHTEST = "#00b3c7"
CHART_WIDTH_INCHES = 4.2
SAMPLE_WALL = 99


def sample_cave() -> NDArray[np.int64]:
    """Rolling danger, a few healing springs, and rock."""
    random = np.random.default_rng(11)
    shape = 44, 64
    frequency = np.hypot(np.fft.fftfreq(shape[0])[:, None], np.fft.fftfreq(shape[1]))

    def hills(width: float) -> NDArray[np.float64]:
        noise = np.fft.fft2(random.normal(size=shape))
        field = np.fft.ifft2(noise * np.exp(-((frequency * width) ** 2))).real
        return np.asarray((field - field.mean()) / field.std())

    cells = np.minimum(np.rint(hills(12) * 3 - 4), 0).astype(np.int64)
    cells[random.random(shape) < 0.012] = 30
    cells[hills(7) > 1.35] = SAMPLE_WALL
    return cells


def plot(cells: NDArray[Any], **rules: Unpack[dungeon.Rules]) -> Figure | None:
    """The picture, or None where there is no route."""
    found = dungeon.route(cells, **rules)
    if found is None:
        return None
    healths = dungeon.replay(cells, found.min_health, found.moves, **rules).healths
    rows, cols = found.cells.T
    tightest = int(healths.argmin())

    figure, is_wall = figure_for(cells, CHART_WIDTH_INCHES + 2), walls_of(cells, rules)
    on_map, on_way = figure.subplots(1, 2, width_ratios=[map_width(cells), CHART_WIDTH_INCHES])
    needs = np.ma.masked_equal(dungeon.need_table(cells, **rules), dungeon.UNREACHABLE)
    draw_heat_map(on_map, needs, is_wall)
    line = draw_route(on_map, found)
    finish_map(on_map, "Health needed on entering each cell", cells, is_wall)
    dot: dict[str, Any] = {
        "s": 90,
        "c": TIGHTEST,
        "edgecolors": ROUTE,
        "zorder": 3,
        "clip_on": False,
    }
    label = f"tightest point: {healths[tightest]} health"
    point = on_map.scatter(cols[tightest], rows[tightest], label=label, **dot)

    along = np.concatenate([[found.min_health], healths])
    on_way.plot(along, color=ROUTE, linewidth=2)
    on_way.fill_between(np.arange(len(along)), along, color=ROUTE, alpha=0.12)
    on_way.scatter(tightest + 1, healths[tightest], **dot)
    on_way.set(xlabel="cells entered", xlim=(0, 1.03 * len(healths)), ylim=(0, None))
    on_way.set_title(f"Health on the way, from the least start of {found.min_health}", loc="left")
    on_way.spines[["top", "right"]].set_visible(False)
    on_way.grid(axis="y", alpha=0.3)
    whole_ticks(on_way.xaxis, on_way.yaxis)

    blocked = [Patch(color=WALL, label="wall"), Patch(color=DEAD_END, label="no way on")]
    can_block = rules.get("wall") is not None or rules.get("max_health") is not None
    keys = [line, point, *(blocked if can_block else [])]
    figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
    return figure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grid", nargs="?", type=Path, help="a .npy file, or plain CSV of integers")
    parser.add_argument("-o", "--output", type=Path, default=Path("route.png"))
    parser.add_argument("--wall", type=int)
    parser.add_argument("--max-health", type=int)
    parser.add_argument("--costs", action="store_true")
    picture = parser.add_mutually_exclusive_group()
    picture.add_argument("--start-health", type=int, help="show live cells and chokepoints")
    picture.add_argument("--via", action="store_true", help="show what each detour costs")
    arguments = parser.parse_args()
    wall = arguments.wall
    try:
        if arguments.grid is None:
            cells, wall = sample_cave(), SAMPLE_WALL if wall is None else wall
        elif arguments.grid.suffix == ".npy":
            cells = np.load(arguments.grid, mmap_mode="r")
        else:
            cells = np.loadtxt(
                arguments.grid, np.int64, delimiter=",", ndmin=2, encoding="utf-8-sig"
            )
        rules = dungeon.Rules(wall=wall, max_health=arguments.max_health, costs=arguments.costs)
        start = arguments.start_health
        draw = plot_via if arguments.via else plot
        figure = draw(cells, **rules) if start is None else plot_level(cells, start, **rules)
        if figure is None:
            print("no route")
            return 1
        figure.savefig(arguments.output, dpi=110)
    except (OSError, EOFError, ValueError, TypeError, OverflowError, dungeon.DungeonError) as error:
        parser.exit(2, f"{error}\n")
    print(f"wrote {arguments.output}")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
