"""What the need table and the health table tell together."""

from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import UNREACHABLE
from ._question import Question, Rules, takes_rules
from ._solvers import table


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


@takes_rules
def explain(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> Explanation:
    """Where he can get to from `start_health`, and which cells matter."""
    question = Question("explain", cells, rules)
    start = question.start(start_health)
    needs, healths = table(question, "need_table"), table(question, "health_table", start)
    del question  # It may hold a copy of the cells.

    # A cell is live if he can arrive with what it needs.
    live = np.zeros(needs.shape, bool)
    live[0, 0] = start >= needs[0, 0] != UNREACHABLE
    live[1:] |= healths[:-1] >= needs[1:]
    live[:, 1:] |= healths[:, :-1] >= needs[:, 1:]

    # Both searches keep a few numbers for each row, so a tall grid is searched on its side.
    if len(live) <= len(live.T):
        return Explanation(needs, healths, live, _chokepoints(live), _furthest(healths > 0))
    chokepoints, furthest = _chokepoints(live.T)[:, ::-1], _furthest(healths.T > 0)[::-1, ::-1]
    return Explanation(needs, healths, live, chokepoints.copy(), furthest.copy())


def _last_in_each_row(is_marked: NDArray[np.bool_]) -> NDArray[np.intp]:
    last: NDArray[np.intp] = is_marked.shape[1] - 1 - is_marked[:, ::-1].argmax(axis=1)
    return last


def _chokepoints(live: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Every surviving route enters a row at or before the last live column of the row above, and
    leaves it at or after the first live column of the row below. All share the cells between."""
    if not live[0, 0]:
        return np.empty((0, 2), np.intp)
    firsts = np.append(0, _last_in_each_row(live[:-1]))
    lasts = np.append(live[1:].argmax(axis=1), live.shape[1] - 1)
    counts = np.maximum(lasts + 1 - firsts, 0)
    rows = np.repeat(np.arange(len(live)), counts)
    cols = np.arange(len(rows)) + (firsts + counts - counts.cumsum())[rows]
    return np.column_stack([rows, cols])[1:-1]


def _furthest(is_reached: NDArray[np.bool_]) -> NDArray[np.intp]:
    rows = np.flatnonzero(is_reached.any(axis=1))
    last_cols = _last_in_each_row(is_reached)[rows]
    is_furthest = rows + last_cols == (rows + last_cols).max(initial=0)
    return np.column_stack([rows[is_furthest], last_cols[is_furthest]])
