"""libdungeon for Python: every function of the C ABI, over NumPy arrays or nested lists.

    >>> import dungeon
    >>> dungeon.route([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
    Route(min_health=7, moves='RRDD')

Arrays of int8, int16, int32, int64, uint8 and uint16 are read in place, whatever their strides.
Anything else is converted exactly or refused by name. "He cannot make it" is None, and errors are
exceptions. DUNGEON_LIBRARY names a shared library to use instead of the package's own.
"""

from typing import TYPE_CHECKING

from ._explain import Explanation, Mend, doors, explain, margins, mend
from ._fixed_point import fixed_point
from ._library import UNREACHABLE, DungeonError, kernel, status_message, version
from ._question import Rules
from ._solvers import (
    Edges,
    ExitRoute,
    Replay,
    Route,
    best_exit,
    best_exit_route,
    health_table,
    least_cap,
    margin_table,
    min_health,
    min_health_batch,
    need_table,
    replay,
    route,
    route_need,
    tile,
    via_table,
)

__all__ = [
    "UNREACHABLE",
    "DungeonError",
    "Edges",
    "ExitRoute",
    "Explanation",
    "Mend",
    "Replay",
    "Route",
    "Rules",
    "best_exit",
    "best_exit_route",
    "doors",
    "explain",
    "fixed_point",
    "health_table",
    "kernel",
    "least_cap",
    "margin_table",
    "margins",
    "mend",
    "min_health",
    "min_health_batch",
    "need_table",
    "replay",
    "route",
    "route_need",
    "status_message",
    "tile",
    "version",
    "via_table",
]

__version__: str

if not TYPE_CHECKING:

    def __getattr__(name: str) -> str:
        # The version is the library's, which is loaded only at first use.
        if name == "__version__":
            return version()
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
