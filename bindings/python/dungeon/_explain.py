"""What the need table and the health table tell together."""

from typing import NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import UNREACHABLE
from ._question import Question, Rules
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


def explain(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> Explanation:
    """Where he can get to from `start_health`, and which cells matter."""
    question = Question("explain", cells, rules)
    start = question.start(start_health)
    needs, healths = table(question, "need_table"), table(question, "health_table", start)

    # A cell is live if he can arrive with what it needs.
    live = np.zeros(needs.shape, bool)
    live[0, 0] = start >= needs[0, 0] != UNREACHABLE
    live[1:] |= healths[:-1] >= needs[1:]
    live[:, 1:] |= healths[:, :-1] >= needs[:, 1:]

    # Every route crosses each diagonal once. Rows come in order, and so do cells that are alone.
    rows, cols = np.nonzero(live)
    diagonals = rows + cols
    is_inner = (diagonals > 0) & (diagonals < sum(live.shape) - 2)
    is_chokepoint = is_inner & (np.bincount(diagonals)[diagonals] == 1)
    chokepoints = np.column_stack([rows[is_chokepoint], cols[is_chokepoint]])
    return Explanation(needs, healths, live, chokepoints, _furthest(healths > 0))


def _furthest(is_reached: NDArray[np.bool_]) -> NDArray[np.intp]:
    rows = np.flatnonzero(is_reached.any(axis=1))
    last_cols = is_reached.shape[1] - 1 - is_reached[rows, ::-1].argmax(axis=1)
    is_furthest = rows + last_cols == (rows + last_cols).max(initial=0)
    return np.column_stack([rows[is_furthest], last_cols[is_furthest]])
