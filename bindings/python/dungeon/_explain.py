"""The library's marks, margins and mending, in the forms that suit NumPy."""

from ctypes import byref, c_int64, c_size_t, create_string_buffer
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import (
    ERR_OVERFLOW,
    MARK_CHOKEPOINT,
    MARK_DOOR,
    MARK_FURTHEST,
    MARK_LIVE,
    UNREACHABLE,
    DungeonError,
)
from ._question import Question, Rules, takes_rules
from ._solvers import Route, table


class Explanation(NamedTuple):
    """A level, for one start health. Cells are listed as n x 2 arrays of rows and columns."""

    needs: NDArray[np.int64]
    healths: NDArray[np.int64]
    live: NDArray[np.bool_]
    """Whether some surviving route passes through each cell."""
    chokepoints: NDArray[np.intp]
    """The cells, first and last apart, that every surviving route passes through, in order."""
    furthest: NDArray[np.intp]
    """The cells on the furthest diagonal that he reaches alive: the last cell, if he makes it."""


class Mend(NamedTuple):
    """The fewest walls to open so that he makes it."""

    walls: NDArray[np.intp]
    """The row and column of each, as an n x 2 array, in the order that he passes them."""
    min_health: int
    """The least health that he can start with once they are cells of 0."""
    moves: str


class MarginOverflowError(DungeonError, OverflowError):
    """A margin, or a need or health that it comes from, is beyond int64."""


@takes_rules
def explain(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> Explanation:
    """Where he can get to from `start_health`, and which cells matter."""
    question = Question("explain", cells, rules)
    start = question.start(start_health)
    marks = table(question, "explain", start, dtype=np.uint8)
    return Explanation(
        table(question, "need_table"),
        table(question, "health_table", start),
        (marks & MARK_LIVE) != 0,
        np.argwhere(marks & MARK_CHOKEPOINT),
        np.argwhere(marks & MARK_FURTHEST),
    )


@takes_rules
def mend(cells: ArrayLike, start_health: int | None = None, **rules: Unpack[Rules]) -> Mend | None:
    """The fewest walls to open so that he makes it, or None if opening them all would not do.

    An opened wall is a cell of 0. With no `start_health`, any start that the cap allows will do. Of
    all sets of that many walls, this one leaves the easiest level.
    """
    question, count, health = Question("mend", cells, rules), c_size_t(), c_int64()
    start = 0 if start_health is None else question.start(start_health)
    moves = create_string_buffer(sum(question.cells.shape))
    if not question.ask("mend", start, moves, len(moves), byref(count), byref(health)):
        return None
    found = Route(health.value, moves.value.decode())
    passed = found.cells
    return Mend(passed[question.cells[tuple(passed.T)] == question.wall], *found)


@takes_rules
def doors(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> NDArray[np.intp]:
    """The row and column of each wall that a surviving route would take if it were a cell of 0."""
    question = Question("doors", cells, rules)
    marks = table(question, "explain", question.start(start_health), dtype=np.uint8)
    return np.argwhere(marks & MARK_DOOR)


@takes_rules
def margins(
    cells: ArrayLike, start_health: int, **rules: Unpack[Rules]
) -> np.ma.MaskedArray[Any, np.dtype[np.int64]]:
    """For each cell, the health that he has to spare there.

    That is the most that he can arrive with, plus what the cell gives, less the smaller need after
    it. Where it is negative, a potion of that size in the cell is just enough. At a chokepoint, a
    trap one larger than it makes `start_health` fail. It is masked on a wall, where he cannot
    arrive, and where there is no way on. A margin beyond int64 is an OverflowError.
    """
    question = Question("margins", cells, rules)
    try:
        entries = table(question, "margin_table", question.start(start_health))
    except DungeonError as error:
        if error.status == ERR_OVERFLOW:
            raise MarginOverflowError(error.status) from None
        raise
    return np.ma.MaskedArray(entries, entries == UNREACHABLE)
