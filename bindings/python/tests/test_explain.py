import tracemalloc
from itertools import combinations

import numpy as np
import pytest

import dungeon


def walks(cells, start, wall, cap, sign):
    """For every route, the cells that he survives with his health after each."""
    rows, cols = cells.shape
    for downs in combinations(range(1, rows + cols - 1), rows - 1):
        row, health, walked = 0, start, {}
        for step in range(rows + cols - 1):
            row += step in downs
            cell = int(cells[row, step - row])
            health = min(health + sign * cell, cap or 10**9)
            if health < 1 or cell == wall:
                break
            walked[row, step - row] = health
        yield walked


def test_explain_agrees_with_brute_force():
    seen = set()
    for seed in range(600):
        random = np.random.default_rng(seed)
        cells = random.integers(-6, 4, random.integers(1, 7, 2))
        start, costs = int(random.integers(1, 16)), seed % 5 == 0
        wall, cap = (-6 if seed % 2 else None), (start + seed % 4 if seed % 3 == 0 else None)
        found = dungeon.explain(cells, start, wall=wall, max_health=cap, costs=costs)

        routes = list(walks(cells, start, wall, cap, -1 if costs else 1))
        last = cells.shape[0] - 1, cells.shape[1] - 1
        surviving = [set(route) for route in routes if last in route]
        live = set().union(*surviving)
        chokepoints = live.intersection(*surviving) - {(0, 0), last}
        reached = set().union(*routes)
        furthest = [cell for cell in reached if sum(cell) == max(map(sum, reached))]
        for listed, expected in [
            (np.argwhere(found.live), live),
            (found.chokepoints, chokepoints),
            (found.furthest, furthest),
        ]:
            assert listed.shape == (len(expected), 2), seed
            assert list(map(tuple, listed)) == sorted(expected), seed
        for cell, health in np.ndenumerate(found.healths):
            assert health == max(route.get(cell, 0) for route in routes), seed
        assert (
            found.needs == dungeon.need_table(cells, wall=wall, max_health=cap, costs=costs)
        ).all()
        seen.add((bool(live), bool(chokepoints), bool(reached)))
    assert len(seen) == 4


def test_the_largest_start_does_not_make_a_wall_live():
    assert not dungeon.explain([[9, 0]], dungeon.UNREACHABLE, wall=9).live.any()


@pytest.mark.parametrize("shape", [(500, 500), (2, 100_000), (100_000, 2)])
@pytest.mark.parametrize("dtype", [np.int32, np.float64])
def test_explain_takes_little_more_memory_than_its_results(shape, dtype):
    cells = np.zeros(shape, dtype)
    tracemalloc.start()
    assert dungeon.explain(cells, 1).live.all()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 26 * cells.size
