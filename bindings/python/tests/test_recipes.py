"""Follows the recipes in the manual on seeded levels, under every combination of rules."""

import doctest
import itertools
import re
from pathlib import Path

import numpy as np
import pytest

import dungeon

WALL, LOW, HIGH = 99, -9, 6
pytestmark = pytest.mark.parametrize(
    "rules",
    [
        {"wall": wall, "max_health": cap, "costs": costs}
        for wall, cap, costs in itertools.product([None, WALL], [None, 12], [False, True])
    ],
    ids=str,
)


def defined_in_the_manual():
    text = (Path(__file__).resolve().parents[3] / "docs/tuning.md").read_text()
    names = {"np": np, "dungeon": dungeon}
    for block in re.findall(r"```pycon\n(.*?)```", text, re.DOTALL):
        for example in doctest.DocTestParser().get_examples(block):
            if example.source.startswith("def "):
                exec(example.source, names)  # noqa: S102
    return names


RECIPES = defined_in_the_manual()


def sign(rules):
    return -1 if rules["costs"] else 1


def levels(rules, count=150):
    """Each level, with a start health or a target that the cap allows."""
    random = np.random.default_rng(174)
    for _ in range(count):
        cells = sign(rules) * random.integers(LOW, HIGH + 1, random.integers(1, 6, 2))
        if rules["wall"]:
            cells[random.random(cells.shape) < 0.2] = WALL
        yield cells, int(random.integers(1, 13))


def played(cells, start, rules):
    """Every route's moves, and his health after each cell that he survives."""
    rows, cols = cells.shape
    for downs in itertools.combinations(range(rows + cols - 2), rows - 1):
        moves = "".join("D" if step in downs else "R" for step in range(rows + cols - 2))
        health, healths = start, []
        for step in range(len(moves) + 1):
            cell = int(cells[moves[:step].count("D"), moves[:step].count("R")])
            health = min(health + sign(rules) * cell, rules["max_health"] or 10**9)
            if health < 1 or cell == rules["wall"]:
                break
            healths.append(health)
        yield moves, healths


def survivors(cells, start, rules):
    routes = played(cells, start, rules)
    return {moves: healths[-1] for moves, healths in routes if len(healths) > len(moves)}


def test_the_best_exit_route_leaves_him_the_most(rules):
    for cells, start in levels(rules):
        found, left = dungeon.best_exit_route(cells, start, **rules), survivors(cells, start, rules)
        assert (found is None) == (not left)
        if found:
            assert found.exit_health == left[found.moves] == max(left.values())
            assert found.cells[-1].tolist() == [side - 1 for side in cells.shape]


def test_a_hint_offers_just_the_moves_after_which_he_can_make_it(rules):
    counts = set()
    for cells, start in levels(rules):
        needs, left = dungeon.need_table(cells, **rules), survivors(cells, start, rules)
        for moves, healths in played(cells, start, rules):
            for step, health in enumerate(healths[: len(moves)]):
                so_far = moves[:step]
                hint = RECIPES["safe_moves"](needs, so_far.count("D"), so_far.count("R"), health)
                assert set(hint) == {route[step] for route in left if route.startswith(so_far)}
                counts.add(len(hint))
    assert counts == {0, 1, 2}


def test_the_combined_remedy_always_lets_him_through(rules):
    for cells, start in levels(rules):
        found = RECIPES["remedy"](cells, start, **rules)
        if survivors(cells, start, rules):
            assert found == {"open": [], "cap": rules["max_health"], "start": start}
        for row, col in found["open"]:
            assert cells[row, col] == WALL
            cells[row, col] = 0
        assert survivors(cells, found["start"], {**rules, "max_health": found["cap"]})


def test_each_single_remedy_works_where_the_manual_says_so(rules):
    for cells, start in levels(rules):
        if least := dungeon.min_health(cells, **rules):
            assert survivors(cells, least, rules)
        for given in None, start:
            if cap := dungeon.least_cap(cells, given, **rules):
                assert survivors(cells, given or cap, {**rules, "max_health": cap})
        if mended := dungeon.mend(cells, start, **rules):
            cells[tuple(mended.walls.T)] = 0
            assert survivors(cells, start, rules)


def test_rock_is_never_opened_or_crossed_and_hides_no_way(rules):
    random, crossings = np.random.default_rng(1), 0
    for cells, start in levels(rules):
        is_rock = random.random(cells.shape) < 0.15
        rocky = RECIPES["with_rock"](cells, is_rock, start, **rules)
        found = dungeon.mend(rocky, start, **rules)
        all_open = np.where(is_rock, WALL, np.where(cells == WALL, 0, cells))
        assert (found is not None) == bool(survivors(all_open, start, {**rules, "wall": WALL}))
        if found:
            assert not is_rock[tuple(dungeon.Route(0, found.moves).cells.T)].any()
            crossings += is_rock.any()
    assert crossings > 10


def test_a_potion_is_enough_for_the_target_and_exact_with_no_cap(rules):
    placed = 0
    for cells, target in levels(rules):
        was_too_hard = not survivors(cells, target, rules)
        for place, margin in np.ma.ndenumerate(dungeon.margins(cells, target, **rules)):
            if margin < 0:
                easier = cells.copy()
                easier[place] -= sign(rules) * margin
                least = dungeon.min_health(easier, **rules)
                is_exact = was_too_hard and rules["max_health"] is None
                assert least == target if is_exact else least <= target
                placed += 1
    assert placed > 50


def test_a_trap_where_he_must_pass_stops_him_and_a_smaller_one_does_not(rules):
    for cells, start in levels(rules):
        if not survivors(cells, start, rules):
            continue
        margins = dungeon.margins(cells, start, **rules)
        for place in [*map(tuple, dungeon.explain(cells, start, **rules).chokepoints), (-1, -1)]:
            for extra in 0, 1:
                harder = cells.copy()
                harder[place] -= sign(rules) * (margins[place] + extra)
                assert bool(survivors(harder, start, rules)) == (extra == 0)


def test_tuning_the_first_cell_changes_nothing_after_it(rules):
    for cells, _ in levels(rules):
        if dungeon.min_health(cells, **rules) is None:
            continue
        plays = []
        for target in 1, 5, 12:
            changed = cells.copy()
            changed[0, 0] -= sign(rules) * dungeon.margins(cells, target, **rules)[0, 0]
            assert dungeon.min_health(changed, **rules) == target
            plays.append(list(played(changed, target, rules)))
        assert plays[0] == plays[1] == plays[2]


def test_tuning_in_a_range_reaches_the_target_or_gives_up(rules):
    low, high = sorted([sign(rules) * LOW, sign(rules) * HIGH])
    passable = [level for level in levels(rules, 80) if dungeon.min_health(level[0], **rules)]
    reached = 0
    for cells, target in passable:
        level = RECIPES["tuned"](cells, target, low, high, **rules)
        if level is not None:
            assert survivors(level, target, rules)
            assert target == 1 or not survivors(level, target - 1, rules)
            assert ((level == WALL) == (cells == WALL)).all()
            assert ((level == WALL) | ((low <= level) & (level <= high))).all()
            reached += 1
    assert reached > 0.8 * len(passable)
