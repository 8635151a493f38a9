import os
import subprocess
import sys

import numpy as np

import plot_route


def test_the_figure_holds_the_table_the_route_and_the_healths():
    on_map, on_way, _ = plot_route.plot(np.array([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])).axes
    assert on_map.images[0].get_array().tolist() == [[7, 5, 2], [6, 11, 5], [1, 1, 6]]
    assert on_map.lines[0].get_xydata().tolist() == [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]
    assert on_way.lines[0].get_ydata().tolist() == [7, 5, 2, 5, 6, 1]


def test_the_level_figure_holds_live_cells_and_chokepoints_or_the_furthest_cells():
    cells = np.array([[-1, -1, 9], [-1, -1, -1], [-1, 9, -1]])
    (axes,) = plot_route.plot_level(cells, 6, wall=9).axes
    assert axes.images[0].get_array().tolist() == [[2, 2, 3], [2, 2, 2], [1, 3, 2]]
    assert axes.collections[0].get_offsets().tolist() == [[1, 1], [2, 1]]
    (axes,) = plot_route.plot_level(cells, 4, wall=9).axes
    assert axes.collections[0].get_offsets().tolist() == [[1, 1], [0, 2]]
    assert "no route" in axes.get_title("left")


def test_the_script_writes_a_picture_or_says_why_not(tmp_path):
    def run(*arguments):
        command = [sys.executable, plot_route.__file__, *arguments]
        env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False
        )

    assert run().returncode == 0
    assert (tmp_path / "route.png").read_bytes().startswith(b"\x89PNG")
    assert run("--start-health", "90", "-o", "level.png").stdout == "wrote level.png\n"
    (tmp_path / "grid.csv").write_text("-5,1\n")
    blocked = run("grid.csv", "--max-health", "5")
    assert (blocked.returncode, blocked.stdout) == (1, "no route\n")
    np.save(tmp_path / "grid.npy", [[0.5]])
    refused = run("grid.npy")
    assert refused.returncode == 2 and "fraction" in refused.stderr


def test_the_via_figure_holds_the_extra_healths_and_a_small_grid_shows_its_cells():
    cells = np.array([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    axes, _ = plot_route.plot_via(cells, wall=-10).axes
    assert axes.images[0].get_array().tolist() == [[0, 0, 0], [1, None, 0], [1, 1, 0]]
    assert [text.get_text() for text in axes.texts] == [
        "-2",
        "-3",
        "3",
        "-5",
        "1",
        "10",
        "30",
        "-5",
    ]
    assert not plot_route.plot_via(np.zeros((20, 20), int)).axes[0].texts
    assert plot_route.plot_via(cells, max_health=6) is None
