"""Lets the examples, and PYTHONPATH=examples/python, import the package in this checkout."""

import importlib.util
import sys
from pathlib import Path

_source = Path(__file__).resolve().parents[2] / "bindings" / "python" / "dungeon" / "__init__.py"
_spec = importlib.util.spec_from_file_location(__name__, _source)
assert _spec and _spec.loader
sys.modules[__name__] = _package = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(_package)
