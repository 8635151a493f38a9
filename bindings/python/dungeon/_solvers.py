"""The functions of the C ABI, by their C names without the prefix."""

from collections.abc import Iterable
from ctypes import byref, c_int64, c_size_t, create_string_buffer
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import as_array, computed, is_array
from ._containers import gather
from ._library import ERR_HEALTH, ERR_MOVES, DungeonError
from ._numbers import integers
from ._question import Question, Rules, address_of, positive_start, takes_rules
from ._walls import Walls


class Route(NamedTuple):
    min_health: int
    moves: str

    @property
    def cells(self) -> NDArray[np.intp]:
        """The row and column of each cell on the route, as an n x 2 array."""
        return _cells_on(self.moves)


class ExitRoute(NamedTuple):
    exit_health: int
    moves: str

    @property
    def cells(self) -> NDArray[np.intp]:
        """The row and column of each cell on the route, as an n x 2 array."""
        return _cells_on(self.moves)


def _cells_on(moves: str) -> NDArray[np.intp]:
    if others := set(moves) - {"R", "D"}:
        raise ValueError(f"a move is R or D, not {min(others)!r}")
    rows = np.cumsum(np.frombuffer(f" {moves}".encode(), np.uint8) == ord("D"), dtype=np.intp)
    return np.column_stack([rows, np.arange(len(rows)) - rows])


class Replay(NamedTuple):
    healths: NDArray[np.int64]
    survived: bool

    def __bool__(self) -> bool:
        return self.survived


class Edges(NamedTuple):
    top: NDArray[np.int64]
    left: NDArray[np.int64]


@takes_rules
def min_health(cells: ArrayLike, **rules: Unpack[Rules]) -> int | None:
    """The least health that crosses the grid."""
    health = c_int64()
    found = Question("min_health", cells, rules).ask("min_health_ex", byref(health))
    return health.value if found else None


@takes_rules
def route(cells: ArrayLike, **rules: Unpack[Rules]) -> Route | None:
    """The least health, and its moves as a string of R and D."""
    found = _health_and_moves(Question("route", cells, rules), "route")
    return found and Route(*found)


@takes_rules
def best_exit_route(
    cells: ArrayLike, start_health: int, **rules: Unpack[Rules]
) -> ExitRoute | None:
    """The most health that can be left after the last cell, and moves that leave him that much."""
    question = Question("best_exit_route", cells, rules)
    found = _health_and_moves(question, "best_exit_route", question.start(start_health))
    return found and ExitRoute(*found)


def _health_and_moves(question: Question, name: str, *inputs: int) -> tuple[int, str] | None:
    health, moves = c_int64(), create_string_buffer(sum(question.cells.shape))
    found = question.ask(name, *inputs, moves, len(moves), byref(health))
    return (health.value, moves.value.decode()) if found else None


@takes_rules
def need_table(cells: ArrayLike, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """The least health needed on entering each cell, or UNREACHABLE."""
    return table(Question("need_table", cells, rules), "need_table")


@takes_rules
def health_table(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """The most health that he can have just after each cell, or 0 where he cannot be alive."""
    question = Question("health_table", cells, rules)
    return table(question, "health_table", question.start(start_health))


@takes_rules
def via_table(cells: ArrayLike, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """The least start health of any surviving route through each cell, or UNREACHABLE."""
    return table(Question("via_table", cells, rules), "via_table")


@takes_rules
def margin_table(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """What `margins` gives, with UNREACHABLE in place of its mask."""
    question = Question("margin_table", cells, rules)
    return table(question, "margin_table", question.start(start_health))


def table(question: Question, name: str, *inputs: int, dtype: type = np.int64) -> NDArray[Any]:
    entries: NDArray[Any] = np.empty(question.cells.shape, dtype)
    question.ask(name, *inputs, address_of(entries), entries.size)
    return entries


@takes_rules
def best_exit(cells: ArrayLike, start_health: int, **rules: Unpack[Rules]) -> int | None:
    """The most health that can be left after the last cell."""
    question, health = Question("best_exit", cells, rules), c_int64()
    found = question.ask("best_exit", question.start(start_health), byref(health))
    return health.value if found else None


@takes_rules
def least_cap(
    cells: ArrayLike, start_health: int | None = None, **rules: Unpack[Rules]
) -> int | None:
    """The least `max_health` with which he makes it, whichever one is given.

    With no `start_health` he starts at the cap, and a result of None means that walls stop him.
    """
    question, cap = Question("least_cap", cells, rules), c_int64()
    start = 0 if start_health is None else positive_start(start_health)
    return cap.value if question.ask("least_cap", start, byref(cap)) else None


@takes_rules
def replay(
    cells: ArrayLike, start_health: int, moves: Iterable[str] | bytes, **rules: Unpack[Rules]
) -> Replay:
    """The health after each cell survived on the given route: a string or a list of R and D."""
    question, count = Question("replay", cells, rules), c_size_t()
    steps = _steps(moves, question)
    healths = np.empty(len(steps) + 1, np.int64)
    outputs = address_of(healths), healths.size, byref(count)
    survived = question.ask("replay", question.start(start_health), steps, len(steps), *outputs)
    return Replay(healths[: count.value], survived)


@takes_rules
def route_need(
    cells: ArrayLike, moves: Iterable[str] | bytes, **rules: Unpack[Rules]
) -> int | None:
    """The least health that survives the given route, or None where a wall or the cap stops him."""
    question, health = Question("route_need", cells, rules), c_int64()
    steps = _steps(moves, question)
    return health.value if question.ask("route_need", steps, len(steps), byref(health)) else None


def _steps(moves: Iterable[str] | bytes, question: Question) -> bytes:
    """The moves as bytes. The library checks them too, but cannot say what is wrong."""
    text = moves.decode("latin-1") if isinstance(moves, bytes) else "".join(moves)
    (rows, cols), rights, downs = question.cells.shape, text.count("R"), text.count("D")
    if rights + downs < len(text):
        index = len(text) - len(text.lstrip("RD"))
        cause = f"the move at [{index}] is {text[index]!r}, and not R or D"
    elif (downs + 1, rights + 1) != (rows, cols) and question.cells.size > 0:
        wanted = f"{cols - 1} R and {rows - 1} D"
        cause = f"they have {rights} R and {downs} D, and {rows} x {cols} cells take {wanted}"
    else:
        return text.encode()
    raise DungeonError(ERR_MOVES, f"the moves are not a route through this grid: {cause}")


@takes_rules
def min_health_batch(grids: ArrayLike, **rules: Unpack[Rules]) -> NDArray[np.int64]:
    """The least health for each grid of a (count, rows, cols) stack.

    A grid with no route gets UNREACHABLE, which is the largest int64. Leave those out of sums.
    """
    question = Question("min_health_batch", grids, rules, dimensions=3)
    healths = np.empty(len(question.cells), np.int64)
    question.ask("min_health_batch", len(healths), address_of(healths))
    return healths


@takes_rules
def tile(
    cells: ArrayLike,
    below: ArrayLike | None = None,
    right: ArrayLike | None = None,
    **rules: Unpack[Rules],
) -> Edges:
    """The needs along the top and left of one rectangle, from those just below and right of it.

    One missing edge is all UNREACHABLE. With both missing, the rectangle holds the last cell.
    """
    question = Question("tile", cells, rules)
    rows, cols = question.cells.shape
    edges = Edges(np.empty(cols, np.int64), np.empty(rows, np.int64))
    inputs = _edge(below, cols, "below"), _edge(right, rows, "right")
    question.ask("tile", *inputs, address_of(edges.top), address_of(edges.left))
    return edges


def _edge(needs: ArrayLike | None, length: int, name: str) -> object:
    if needs is None:
        return None
    # Any metadata is that of the cells which the needs came from, so it is left behind.
    edge, mask = gather(as_array(computed(needs)) if is_array(needs) else needs, Walls(), integers)
    if mask is not None:
        raise ValueError(f"{name} has masked needs: fill them with UNREACHABLE")
    if edge.shape != (length,):
        raise ValueError(f"{name} must have {length} needs, not shape {edge.shape}")
    if length > 0 and edge.min() < 1:
        raise DungeonError(
            ERR_HEALTH, f"{name} has a need of {edge.min()}: health must be at least 1"
        )
    # This object keeps the array alive.
    return np.require(edge, np.int64, ["C_CONTIGUOUS", "ALIGNED"]).ctypes
