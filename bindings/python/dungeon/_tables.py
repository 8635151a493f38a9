"""Takes the tables of pandas, Polars and Arrow apart.

A table's own conversion gives all its columns one type, which can round them, turn a null into a
number, or hide that a column holds dates.
"""

import numbers
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_array, is_array, may_be_rounded

_STORED_INDEX = re.compile(r"__index_level_\d+__")
# What pandas and Polars call row labels that have become the first column. Under a header of
# several levels, the name is a tuple.
_NAME_OF_LABELS = re.compile(
    r"(\(')?(|None|index|level_0|Unnamed: 0([._]\w+)*)('(, '(Unnamed: 0\w*)?')+\))?"
)
# A cell that `read_csv` has taken for a name. pandas and Polars add a suffix to one that repeats.
_REPEAT = r"(\.\d+|_duplicated_\d+)?"
_NUMBER_AS_NAME = re.compile(rf"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*{_REPEAT}")
_NO_DATA_AS_NAME = re.compile(rf"(?i)\s*(|Unnamed: \d+|nan?|n/a|null|-?inf){_REPEAT}")


@dataclass
class Columns:
    """At least one column, each with its own type."""

    arrays: list[NDArray[Any]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.arrays[0]), len(self.arrays)


def is_table(values: object) -> bool:
    return is_array(values) and hasattr(values, "columns") and not hasattr(type(values), "dtype")


def refuse_misread_names(values: Any) -> None:
    """Refuses a table whose names show that it has gained a column of labels, or lost a row."""
    if not is_table(values):
        return
    index_names = _index_names(values)
    names = getattr(values, "column_names", None) or values.columns
    names = [name for name in names if name not in index_names]
    if names and _NAME_OF_LABELS.fullmatch(str(names[0])):
        raise ValueError(
            f"the first column is named {names[0]!r}, as row labels are: "
            "drop it, or rename it if it is cells"
        )
    if _are_cells(names) and not _number_the_columns(names):
        raise ValueError(
            f"the columns are named {names[0]!r} and so on, as if a first row of cells had been "
            "taken for a header: read the file with header=None in pandas, has_header=False in "
            "Polars or autogenerate_column_names=True in Arrow. If they are names, rename them"
        )


def _are_cells(names: list[Any]) -> bool:
    """`read_csv` makes a row of cells into names that are text, and `read_excel` into numbers."""
    present = [str(name) for name in names if not _NO_DATA_AS_NAME.fullmatch(str(name))]
    return bool(present) and all(map(_NUMBER_AS_NAME.fullmatch, present))


def _number_the_columns(names: list[Any]) -> bool:
    """Whether the names count from 0, or are evenly spaced numbers such as years."""
    counting = range(len(names))
    if names in (list(counting), list(map(str, counting))):
        return True
    if len(names) < 3 or not all(isinstance(name, numbers.Real) for name in names):
        return False
    steps = np.diff(np.array(names, float))
    # Coordinates such as 0.1, 0.2, 0.3 are even only up to rounding. Whole numbers must be exact.
    tolerance = 0 if all(float(name).is_integer() for name in names) else 1e-3
    return bool(steps[0] != 0 and np.allclose(steps, steps[0], rtol=tolerance, atol=0))


def array_or_columns(values: Any) -> NDArray[Any] | Columns:
    """The contents of any array or table."""
    if not is_table(values):
        return as_array(values)
    if (array := _converted_whole(values)) is not None:
        return array
    columns, _ = named_columns(values)
    arrays = [as_array(column) for _, column in columns]
    return Columns(arrays) if arrays else np.empty((0, 0))


def named_columns(table: Any) -> tuple[list[tuple[Any, Any]], list[Any]]:
    """The name and contents of each column of cells, and the columns that hold a pandas index."""
    if hasattr(type(table), "items"):  # pandas
        columns = list(table.items())
    elif hasattr(type(table), "column_names"):  # Arrow
        columns = list(zip(table.column_names, table.columns, strict=True))
    else:
        columns = [(name, table[name]) for name in table.columns]
    index_names = _index_names(table)
    return (
        [(name, column) for name, column in columns if name not in index_names],
        [column for name, column in columns if name in index_names],
    )


def _index_names(table: Any) -> set[str]:
    """Arrow's metadata lists a stored index. Elsewhere, only an unnamed one can be recognised."""
    if hasattr(type(table), "column_names"):
        names = table.column_names
        declared = (table.schema.pandas_metadata or {}).get("index_columns", [])
    else:
        names, declared = list(table.columns), []
    texts = (name for name in names if isinstance(name, str))
    return {name for name in texts if name in declared or _STORED_INDEX.fullmatch(name)}


def _converted_whole(table: Any) -> NDArray[Any] | None:
    """The table as one array, if all its columns are NumPy numbers that stay as they are in it."""
    types = list(getattr(table, "dtypes", [None]))
    if not all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in types):
        return None
    if _index_names(table):
        return None
    array, distinct = np.asarray(table), set(types)
    if len(distinct) <= 1:
        return array
    is_widened = any(dtype.kind == "f" and dtype != array.dtype for dtype in distinct)
    return None if array.dtype == object or is_widened or may_be_rounded(array) else array
