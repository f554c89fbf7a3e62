"""A patsy factor that reads each column the same way in the fit and in every later prediction."""

import ast
from typing import Any

import numpy as np
import pandas as pd
import patsy
from pandas.api.types import infer_dtype, is_scalar

from course_lib.errors import CourseError
from course_lib.models.terms import as_numbers, column_behind, listing, names_read, parse

NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
DATES = {"datetime64", "datetime", "date"}
DURATIONS = {"timedelta64", "timedelta"}


def tidy(column: pd.Series) -> pd.Series:
    """A column without blanks as plain numbers, booleans, dates, durations or categories."""
    kind = infer_dtype(column)
    if kind in NUMBERS:
        return as_numbers(column)
    if kind == "boolean":
        return column.astype(bool)
    if kind in DATES:
        return pd.to_datetime(column, utc=column.dtype == object)
    if kind in DURATIONS:
        return pd.to_timedelta(column)
    if kind == "categorical":
        return column.cat.remove_unused_categories()
    if kind == "complex" or (kind.startswith("mixed") and not column.map(is_scalar).all()):
        raise CourseError(f"{column.name!r} must hold one real number, label or date in each cell.")
    return column


class ColumnFactor(patsy.EvalFactor):
    """Sees only the columns that its code names, so a column called C or np hides no function."""

    def __init__(self, code: str, table: pd.DataFrame) -> None:
        super().__init__(code)
        self.dtypes = {name: table[name].dtype for name in names_read(code) if name in table}
        tree = parse(code)
        nodes = list(ast.walk(tree))
        self._in_c = isinstance(tree, ast.Call) and ast.unparse(tree.func) == "C"
        self._adds = any(isinstance(node, ast.Add | ast.Sub) for node in nodes)
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        self._bare = {n.id for n in nodes if isinstance(n, ast.Name) and n not in called}
        self.counts_days = not self._in_c and not any(
            isinstance(node, ast.Compare) or getattr(node, "attr", "") in ("dt", "Timestamp")
            for node in nodes
        )
        # patsy codes a categorical column in one step, but text one cell at a time.
        name = column_behind(code)
        if name is not None and self.dtypes[name].kind in "Ob":
            self.dtypes[name] = table[name].astype("category").dtype

    def memorize_chunk(self, state: Any, which_pass: int, data: Any) -> None:
        super().memorize_chunk(state, which_pass, self._namespace(self._columns(data)))

    def eval(self, memorize_state: Any, data: Any) -> Any:
        columns = self._columns(data)
        values = super().eval(memorize_state, self._namespace(columns))
        blank = np.any([column.isna() for column in columns.values()], axis=0)
        if blank.any() and column_behind(self.code) is None:
            # A test such as x > 5 would turn a blank into False.
            index = next(iter(columns.values())).index
            if hasattr(values, "contrast"):
                values.data = pd.Series(values.data, index).mask(blank)
            elif np.ndim(values) == 1:
                values = pd.Series(values, index).mask(blank)
        return values

    def _namespace(self, columns: dict[Any, pd.Series]) -> dict[str, Any]:
        bare = {name: column for name, column in columns.items() if name in self._bare}
        return {"Q": columns.__getitem__} | bare

    def _columns(self, data: Any) -> dict[Any, pd.Series]:
        if absent := [name for name in self.dtypes if name not in data]:
            raise CourseError(f"The new rows have no column {listing(absent)}. Add it.")
        return {name: self._read(pd.Series(data[name], name=name)) for name in self.dtypes}

    def _read(self, column: pd.Series) -> pd.Series:
        dtype = self.dtypes[column.name]
        if isinstance(dtype, pd.CategoricalDtype):
            return _as_levels(column, dtype)
        if dtype.kind in "mM":
            column = _as_times(column, dtype)
            return _days(column) if self.counts_days else column
        if dtype.kind in "iuf" or (dtype.kind == "b" and self._adds):
            # Floats, as a power of an integer column overflows without a word.
            return as_numbers(column) if self._in_c else as_numbers(column).astype(float)
        return column


def _as_levels(column: pd.Series, dtype: pd.CategoricalDtype) -> pd.Series:
    column = column.astype("category")
    known = set(dtype.categories)
    if unseen := [level for level in column.dropna().unique() if level not in known]:
        raise CourseError(
            f"The model never saw {listing(unseen)} in {column.name!r}. Use one of the levels "
            f"that it knows: {listing(dtype.categories, limit=30)}."
        )
    position = {level: at for at, level in enumerate(dtype.categories)}
    codes = np.array([*(position.get(level, -1) for level in column.cat.categories), -1])
    levels = pd.Categorical.from_codes(codes[column.cat.codes], dtype=dtype)
    return pd.Series(levels, column.index)


def _as_times(column: pd.Series, dtype: Any) -> pd.Series:
    if column.dtype.kind in "mM":
        return column
    try:
        if column.dtype.kind in "iuf" and column.notna().any():
            raise ValueError  # pandas would read a number as nanoseconds.
        return (
            pd.to_timedelta(column)
            if dtype.kind == "m"
            else pd.to_datetime(column, format="ISO8601")
        )
    except (TypeError, ValueError):
        example = "3 days" if dtype.kind == "m" else "2024-03-31"
        raise CourseError(f"Give {column.name!r} as a time, such as {example!r}.") from None


def _days(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "M":
        column = pd.to_datetime(column, utc=True) - pd.Timestamp("1970-01-01", tz="UTC")
    return column / pd.Timedelta(days=1)
