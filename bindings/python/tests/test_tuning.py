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
    assert dungeon.margins([[MOST]], 1, max_health=5).tolist() == [[MOST]]
    assert dungeon.margins([[-MOST - 1]], 1, max_health=5).tolist() == [[-MOST - 1]]
    assert dungeon.margins([[0, MOST], [0, 0]], 9, wall=MOST).tolist() == [[8, None], [8, 8]]
    for cells, costs in ([[MOST]], False), ([[-MOST - 1]], True), ([[-MOST - 1, -3]], False):
        with pytest.raises(OverflowError, match="margin at row 0, column 0"):
            dungeon.margins(cells, 2, max_health=5, costs=costs)
