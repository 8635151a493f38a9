"""The checker catches each wrong method in docs/architecture.md, and passes a right one."""

import ast
import sys
import textwrap

import pytest

import check_solution
import dungeon

BETTER_NEIGHBOUR = """
r = c = 0
total = lowest = g[0][0]
while (r, c) != (m - 1, n - 1):
    is_down = c == n - 1 or (r < m - 1 and g[r + 1][c] > g[r][c + 1])
    r, c = r + is_down, c + (not is_down)
    total += g[r][c]
    lowest = min(lowest, total)
return max(1, 1 - lowest)
"""
FORWARD = """
best = {{(-1, 0): (0, 0)}}
for r, c in product(range(m), range(n)):
    ways = [best[cell] for cell in ((r - 1, c), (r, c - 1)) if cell in best]
    ways = [(min(lowest, total + g[r][c]), total + g[r][c]) for lowest, total in ways]
    best[r, c] = max(ways, key=lambda way: {key})
return 1 - best[m - 1, n - 1][0]
"""
# It writes over its input, and uses a name that it has not imported, as LeetCode allows.
BACKWARD = """
for r, c in product(reversed(range(m)), reversed(range(n))):
    after = min(g[r + 1][c] if r + 1 < m else inf, g[r][c + 1] if c + 1 < n else inf)
    g[r][c] = max(1, (1 if after == inf else after) - g[r][c])
return g[0][0]
"""


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    def run(body):
        head = "class Solution:\n    def calculateMinimumHP(self, g: List[List[int]]) -> int:\n"
        path = tmp_path / "solution.py"
        path.write_text(head + textwrap.indent("m, n = len(g), len(g[0])" + body, " " * 8))
        monkeypatch.setattr(sys, "argv", ["check_solution.py", str(path)])
        return check_solution.main(), capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "body",
    [BETTER_NEIGHBOUR, FORWARD.format(key="way[::-1]"), FORWARD.format(key="way")],
    ids=["the better neighbour", "the largest total", "the smaller need so far"],
)
def test_a_wrong_method_is_shown_a_small_grid(check, body):
    status, printed = check(body)
    report = dict(line.split(": ") for line in printed.splitlines())
    grid = ast.literal_eval(report["grid"])
    assert status == 1 and len(grid) * len(grid[0]) <= 12
    assert (int(report["right answer"]), report["best route"]) == dungeon.route(grid)
    assert int(report["your answer"]) > int(report["right answer"])


def test_a_right_method_passes(check):
    assert check(BACKWARD) == (0, "no mistake found in 3000 grids\n")


def test_a_crash_is_a_wrong_answer(check):
    status, printed = check("\nreturn g[1][0]")
    assert status == 1 and printed.startswith("grid: [[0]]\nyour answer: IndexError")
