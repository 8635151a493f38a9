"""Finds the shared library, and declares its C ABI."""

import ctypes
import ctypes.util
import functools
import os
import sys
from collections.abc import Callable
from ctypes import c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

UNREACHABLE = 2**63 - 1
NO_ROUTE, ERR_HEALTH, ERR_MOVES, ERR_OVERFLOW = 1, -6, -7, -10
FLAG_WALLS, FLAG_COSTS = 1, 2
MARK_LIVE, MARK_CHOKEPOINT, MARK_FURTHEST, MARK_DOOR = 2, 4, 8, 32

# Narrowest first.
CELL_TYPES: dict[np.dtype[Any], int] = {
    np.dtype(np.int8): 0x101,
    np.dtype(np.uint8): 0x201,
    np.dtype(np.int16): 0x102,
    np.dtype(np.uint16): 0x202,
    np.dtype(np.int32): 0x104,
    np.dtype(np.int64): 0x108,
}

_GRID = (c_void_p, c_size_t, c_size_t, c_uint32, c_void_p, c_void_p)
_AFTER_GRID: dict[str, tuple[Any, ...]] = {
    "min_health_ex": (c_void_p,),
    "route": (c_void_p, c_size_t, c_void_p),
    "need_table": (c_void_p, c_size_t),
    "via_table": (c_void_p, c_size_t),
    "best_exit": (c_int64, c_void_p),
    "best_exit_route": (c_int64, c_void_p, c_size_t, c_void_p),
    "health_table": (c_int64, c_void_p, c_size_t),
    "explain": (c_int64, c_void_p, c_size_t),
    "margin_table": (c_int64, c_void_p, c_size_t),
    "least_cap": (c_int64, c_void_p),
    "mend": (c_int64, c_void_p, c_size_t, c_void_p, c_void_p),
    "replay": (c_int64, c_void_p, c_size_t, c_void_p, c_size_t, c_void_p),
    "route_need": (c_void_p, c_size_t, c_void_p),
    "min_health_batch": (c_size_t, c_void_p),
    "tile": (c_void_p, c_void_p, c_void_p, c_void_p),
}


class Options(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("flags", c_uint32),
        ("wall_value", c_int64),
        ("max_health", c_int64),
        ("threads", c_uint32),
        ("reserved", c_uint32),
    )


class DungeonError(Exception):
    """The library refused a call. `status` is its DUNGEON_ERR_ number."""

    def __init__(self, status: int, cause: str | None = None) -> None:
        super().__init__(status)
        self.status = status
        self._cause = cause

    def __str__(self) -> str:
        return self._cause or status_message(self.status)


def status_message(status: int) -> str:
    return _text("status_message", c_int32(status))


def version() -> str:
    return _text("version")


def kernel() -> str:
    return _text("kernel")


@functools.cache
def solver(name: str) -> Callable[..., int]:
    function = _library()[f"dungeon_{name}"]
    function.argtypes = _GRID + _AFTER_GRID[name]
    return function


def _text(name: str, *arguments: object) -> str:
    function = getattr(_library(), f"dungeon_{name}")
    function.restype = c_char_p
    text: bytes = function(*arguments)
    return text.decode()


@functools.cache
def _library() -> ctypes.CDLL:
    package = Path(__file__).resolve().parent
    checkout = package.parent.parent.parent
    release = Path(os.environ.get("CARGO_TARGET_DIR", checkout / "target"), "release")
    names = "libdungeon.so", "libdungeon.dylib", "dungeon.dll"
    # An editable install imports the checkout's package, and has its library in site-packages.
    installed = (Path(folder, "dungeon") for folder in sys.path if folder)
    nearby = (folder / name for folder in (package, release, *installed) for name in names)
    path = (
        os.environ.get("DUNGEON_LIBRARY")
        or next((str(path) for path in nearby if path.exists()), None)
        or ctypes.util.find_library("dungeon")
    )
    if path is None and getattr(sys, "frozen", False):
        raise OSError(
            "libdungeon is not in this frozen app: give PyInstaller `--collect-binaries dungeon`"
        )
    if path is None:
        raise OSError("libdungeon not found: run `cargo build --release`, or set DUNGEON_LIBRARY")
    return ctypes.CDLL(path)
