"""A column as the kind of value that a fit needs, or that it had when the model was fitted."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar

from course_lib.errors import CourseError
from course_lib.words import as_typed, listed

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


def as_numbers(column: pd.Series) -> pd.Series:
    """The column with a numpy dtype; whole numbers stay whole unless there are blanks."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iuf":
        return column
    if column.dtype.kind not in "biuf":
        cells = column.astype(object)
        column = pd.to_numeric(cells, errors="coerce")
        if len(text := cells[column.isna() & cells.notna()]):
            raise CourseError(
                f"{column.name!r} held numbers when the model was fitted, but the new rows have "
                f"{listed(text.unique(), 12, as_typed)}. Give numbers."
            )
    return column.astype(float if column.hasnans or column.dtype.kind == "f" else "int64")


def refuse_unseen(values: Iterable[Any], levels: Collection[Any], name: str) -> None:
    known = set(levels)
    if unseen := [value for value in values if value not in known]:
        raise CourseError(
            f"The model never saw {listed(unseen, 12, as_typed)} in {name}. Use one of the "
            f"levels that it knows: {listed(levels, 30, as_typed)}."
        )


def as_levels(column: pd.Series, dtype: pd.CategoricalDtype) -> pd.Series:
    column = column.astype("category")
    refuse_unseen(column.dropna().unique(), dtype.categories, repr(column.name))
    position = {level: at for at, level in enumerate(dtype.categories)}
    codes = np.array([*(position.get(level, -1) for level in column.cat.categories), -1])
    levels = pd.Categorical.from_codes(codes[column.cat.codes], dtype=dtype)
    return pd.Series(levels, column.index)


def as_times(column: pd.Series, dtype: Any) -> pd.Series:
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


def as_days(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "M":
        column = pd.to_datetime(column, utc=True) - pd.Timestamp("1970-01-01", tz="UTC")
    return column / pd.Timedelta(days=1)
