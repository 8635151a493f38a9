"""How much health he has to spare at each cell."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from ._library import UNREACHABLE
from ._question import Question, Rules, takes_rules
from ._solvers import table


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
    start = question.start(start_health)
    needs, healths = table(question, "need_table"), table(question, "health_table", start)

    arriving = np.zeros_like(healths)
    arriving[0, 0] = start
    arriving[1:] = healths[:-1]
    np.maximum(arriving[:, 1:], healths[:, :-1], out=arriving[:, 1:])
    after = np.full_like(needs, UNREACHABLE)
    after[-1, -1] = 1
    after[:-1] = needs[1:]
    np.minimum(after[:, :-1], needs[:, 1:], out=after[:, :-1])
    is_undefined = (arriving == 0) | (after == UNREACHABLE)
    if question.wall is not None:
        is_undefined |= question.cells == question.wall

    # Neither is negative, so their difference fits. Only the cell can make the result wrap.
    spare = arriving - after
    values = np.where(is_undefined, 0, question.cells).astype(np.int64, copy=False)
    if rules.get("costs"):
        result = spare - values
        has_wrapped = (result > spare) != (values < 0)
    else:
        result = spare + values
        has_wrapped = (result < spare) != (values < 0)
    if has_wrapped.any():
        row, col = np.argwhere(has_wrapped)[0]
        raise OverflowError(f"the margin at row {row}, column {col} is out of range for int64")
    return np.ma.MaskedArray(result, is_undefined)
