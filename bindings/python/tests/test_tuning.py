import tracemalloc

import numpy as np
import pytest

import dungeon

CLASSIC = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
MOST = 2**63 - 1


def levels(count):
    for seed in range(count):
        random = np.random.default_rng(seed)
        cells, start = random.integers(-6, 4, random.integers(1, 6, 2)), int(random.integers(1, 16))
        cap = start + seed % 5 if seed % 3 == 0 else None
        yield (
            cells,
            start,
            {"wall": cells == (-6 if seed % 2 else 9), "max_health": cap, "costs": seed % 7 == 0},
        )


def test_a_cell_is_live_just_where_its_via_entry_is_at_most_the_start():
    assert dungeon.via_table(CLASSIC).tolist() == [[7, 7, 7], [8, 16, 7], [8, 8, 7]]
    for cells, start, rules in levels(200):
        live = dungeon.explain(cells, start, **rules).live
        assert ((dungeon.via_table(cells, **rules) <= start) == live).all()


def test_a_margin_is_the_most_that_a_cell_can_lose_and_still_be_live():
    seen = set()
    for cells, start, rules in levels(200):
        for place, margin in np.ma.ndenumerate(
            dungeon.margins(cells, start, **rules), compressed=False
        ):

            def is_live(extra, cells=cells, place=place, start=start, rules=rules):
                changed = cells.copy()
                changed[place] += -extra if rules["costs"] else extra
                return dungeon.explain(changed, start, **rules).live[place]

            if margin is np.ma.masked:
                assert not is_live(1000)
            else:
                assert is_live(-margin) and not is_live(-margin - 1)
            seen.add("masked" if margin is np.ma.masked else np.sign(margin))
    assert seen == {"masked", -1, 0, 1}


def test_margins_are_exact_to_the_ends_of_int64_and_never_wrap():
    assert dungeon.margins(np.uint8([[200]]), 1, costs=True).tolist() == [[-200]]
    assert dungeon.margins([[MOST - 1]], 1, max_health=5).tolist() == [[MOST - 1]]
    assert dungeon.margins([[-MOST - 1]], 1, max_health=5).tolist() == [[-MOST - 1]]
    assert dungeon.margins([[0, MOST], [0, 0]], 9, wall=MOST).tolist() == [[8, None], [8, 8]]
    for cells, costs in ([[MOST]], False), ([[-MOST - 1]], True), ([[-MOST - 1, -3]], False):
        with pytest.raises(OverflowError, match="overflow") as raised:
            dungeon.margins(cells, 2, max_health=5, costs=costs)
        assert raised.value.status == -10
    with pytest.raises(OverflowError):
        dungeon.margins([[MOST]], 1, max_health=5)
    assert dungeon.margin_table([[0, 9]], 1, wall=9).tolist() == [[MOST, MOST]]


@pytest.mark.parametrize("dtype", [np.int32, np.float64])
def test_margins_take_little_more_memory_than_their_result(dtype):
    cells = np.zeros((500, 500), dtype)
    tracemalloc.start()
    assert not dungeon.margins(cells, 1).any()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 12 * cells.size


def test_a_door_is_a_wall_whose_opening_makes_it_live():
    count = 0
    for cells, start, rules in levels(200):
        wanted = []
        for row, col in np.argwhere(rules["wall"]):
            opened, walls = cells.copy(), rules["wall"].copy()
            opened[row, col], walls[row, col] = 0, False
            if dungeon.explain(opened, start, **{**rules, "wall": walls}).live[row, col]:
                wanted.append([row, col])
        assert dungeon.doors(cells, start, **rules).tolist() == wanted
        count += len(wanted)
    assert count > 10


def test_the_least_cap_is_the_first_with_which_he_makes_it():
    for cells, start, rules in levels(100):
        needs = {
            cap: dungeon.min_health(cells, **{**rules, "max_health": cap}) for cap in range(1, 60)
        }
        from_full = [cap for cap, need in needs.items() if need]
        from_start = [cap for cap in from_full if needs[cap] <= start <= cap]
        assert dungeon.least_cap(cells, **rules) == min(from_full, default=None)
        assert dungeon.least_cap(cells, start, **rules) == min(from_start, default=None)
    assert dungeon.least_cap(CLASSIC, 9, max_health=8) == 9
    with pytest.raises(dungeon.DungeonError, match="at least 1"):
        dungeon.least_cap(CLASSIC, 0)


def test_opening_the_walls_that_mend_gives_mends_the_level():
    counts = set()
    for cells, start, rules in levels(600):
        rules["wall"] = wall = rules["wall"] | (cells % 3 == 0)
        found = dungeon.mend(cells, start, **rules)
        counts.add(found and len(found.walls))
        if found is None:
            all_open = {**rules, "wall": None}
            assert dungeon.best_exit(np.where(wall, 0, cells), start, **all_open) is None
            continue
        places = tuple(found.walls.T)
        assert wall[places].all()
        cells[places], wall[places] = 0, False
        assert dungeon.min_health(cells, **rules) == found.min_health <= start
        assert dungeon.route_need(cells, found.moves, **rules) == found.min_health
    assert {None, 0, 3} <= counts


def test_mend_takes_no_walls_and_no_start_health():
    walls, health, moves = dungeon.mend(CLASSIC)
    assert (walls.shape, health, moves) == ((0, 2), 7, "RRDD")
    assert dungeon.mend([[np.nan]], wall=np.nan).walls.tolist() == [[0, 0]]
    with pytest.raises(dungeon.DungeonError, match="at least 1"):
        dungeon.mend(CLASSIC, 0)


def test_the_recipe_for_a_target_health_is_exact_under_a_cap():
    def with_target(cells, target, **rules):
        changed, margin = np.array(cells), dungeon.margins(cells, target, **rules)[0, 0]
        changed[0, 0] += margin if rules.get("costs") else -margin
        return dungeon.min_health(changed, **rules)

    assert with_target([[1, 5, 2]], 2, max_health=7) == 2
    passable = [level for level in levels(900) if dungeon.min_health(level[0], **level[2])]
    assert sum(rules["max_health"] is not None for _, _, rules in passable) > 100
    for cells, target, rules in passable:
        assert with_target(cells, target, **rules) == target


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("RRdD", r"move at \[2\] is 'd', and not R or D"),
        (["R", "é"], r"move at \[1\] is 'é'"),
        (b"RRRD", "3 R and 1 D, and 3 x 3 cells take 2 R and 2 D"),
    ],
)
def test_wrong_moves_are_refused_with_the_letter_or_the_counts(moves, cause):
    for ask in dungeon.route_need, lambda cells, moves: dungeon.replay(cells, 9, moves):
        with pytest.raises(dungeon.DungeonError, match=cause) as refusal:
            ask(CLASSIC, moves)
        assert refusal.value.status == -7
