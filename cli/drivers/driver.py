"""Calls a Python solution on the grid in standard input, and writes its answer to a file.

The arguments are a copy of the source in UTF-8, the path of the original, and that file.
"""

from __future__ import annotations

import importlib
import inspect
import io
import linecache
import numbers
import os
import sys
import threading
import traceback
import types
from typing import Any, Callable, NoReturn  # noqa: UP035 - this runs on the user's own Python

FUNCTION = "calculateMinimumHP"
# A solution may use these modules and their names without importing them. Later names win.
MODULES = (
    *("typing", "string", "re", "collections", "heapq", "bisect", "copy", "math", "random"),
    *("itertools", "functools", "operator", "sys", "builtins"),
)
COPY, ORIGINAL, ANSWER = sys.argv[1:]


def leave(answer: str, status: int) -> NoReturn:
    """Exits at once, whatever threads the solution has started."""
    with open(ANSWER, "w") as file:
        file.write(answer)
    sys.stderr.flush()
    os._exit(status)


def cannot_load(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    leave("!cannot load", 1)


def describe(error: BaseException) -> str:
    """The end of the traceback, without this file's own frame."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-6))


def load() -> tuple[dict[str, Any], str]:
    """The file's names, and what stopped it if it did not run to its end."""
    module = sys.modules["solution"] = types.ModuleType("solution")
    names = vars(module)
    for each in MODULES:
        exec(f"from {each} import *", names)  # noqa: S102
    names.update({each: importlib.import_module(each) for each in MODULES}, __file__=ORIGINAL)
    with open(COPY, encoding="utf-8") as file:
        source = file.read()
    linecache.cache[ORIGINAL] = len(source), None, source.splitlines(True), ORIGINAL
    sys.path.append(os.path.dirname(ORIGINAL))
    sys.argv = [ORIGINAL]
    try:
        exec(compile(source, ORIGINAL, "exec", dont_inherit=True), names)  # noqa: S102
    except (SyntaxError, ImportError) as error:
        cannot_load(describe(error))
    except Exception as error:  # noqa: BLE001 - the file's own tests may fail, or lack their input
        return names, describe(error)
    return names, ""


def find(names: dict[str, Any], stopped_by: str) -> Callable[[Any], object]:
    def classes_in(scope: Any) -> list[type]:
        own = [each for each in scope.values() if isinstance(each, type)]
        return [each for each in own if each.__module__ == "solution"]

    classes = classes_in(names)
    classes += [inner for outer in classes for inner in classes_in(vars(outer))]
    usual = [each for each in classes if each.__name__ == "Solution" and hasattr(each, FUNCTION)]
    owners: set[Any] = set(usual) or {each for each in classes if FUNCTION in vars(each)}
    if not usual and inspect.isroutine(names.get(FUNCTION)) or not owners and FUNCTION in names:
        owners.add(sys.modules["solution"])
    if not owners:
        cannot_load(stopped_by or f"it does not define {FUNCTION}")
    if len(owners) > 1:
        cannot_load(
            f"it defines {FUNCTION} in several places: keep one, or name its class Solution"
        )

    owner = owners.pop()
    # A method that is not static takes the grid only once it is bound to an object.
    if isinstance(owner, type) and takes(owner):
        bound: Callable[[Any], object] = getattr(owner(), FUNCTION)
        if takes(bound, "grid"):
            return bound
    function: Callable[[Any], object] = getattr(owner, FUNCTION)
    if not takes(function, "grid"):
        cannot_load(f"{FUNCTION} must take the grid alone, and its class no arguments")
    return function


def takes(function: Callable[..., object], *arguments: object) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    return True


def solve(names: dict[str, Any], stopped_by: str, grid: list[list[int]]) -> None:
    try:
        health = find(names, stopped_by)(grid)
    except Exception as error:  # noqa: BLE001 - any error is a crash to report
        print(stopped_by + describe(error), file=sys.stderr)
        leave("", 1)
    leave(str(health) if isinstance(health, numbers.Number) else repr(health)[:1000], 0)


def main() -> None:
    text = sys.stdin.read()
    grid = [[int(cell) for cell in line.split()] for line in text.splitlines()[1:]]
    # The file may read a grid of its own as it loads.
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    names, stopped_by = load()
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 100_000))
    # A thread is the portable way to get a deep stack. Windows allows just under 256 MiB.
    threading.stack_size(255 << 20)
    thread = threading.Thread(target=solve, args=(names, stopped_by, grid))
    thread.start()
    thread.join()


if __name__ == "__main__":
    main()
