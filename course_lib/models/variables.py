"""Work out each piece of a formula on the table, once. Nothing later in a fit reads the table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import patsy
from patsy.categorical import guess_categorical

from course_lib.errors import CourseError
from course_lib.models.factors import ColumnFactor, refuse_whole_column_term, unboxed
from course_lib.models.terms import column_named, parse
from course_lib.words import as_typed, listed


@dataclass(frozen=True)
class Variable:
    factor: ColumnFactor
    raw: Any  # As patsy takes it, with any contrast.
    values: pd.Series | np.ndarray  # A categorical Series, or a matrix of finite numbers.
    column: pd.Series | None  # The table's own column, if the formula names it bare.

    @property
    def width(self) -> int:
        """Its number of levels or columns."""
        values = self.values
        return len(values.cat.categories) if isinstance(values, pd.Series) else values.shape[1]


def work_out(code: str, table: pd.DataFrame, labels: pd.Index, *, is_feature: bool) -> Variable:
    """`labels` name the table's rows in messages. A feature must work on new rows too."""
    try:
        with np.errstate(all="ignore"):
            factor = ColumnFactor(code, table)
            raw = factor.eval({}, table)
    except patsy.PatsyError as error:
        raise CourseError(
            f"Cannot work out {code} ({error.message}). Check that its columns hold the right "
            "kind of value."
        ) from None
    values = _usable_values(code, raw, labels)
    if is_feature:
        refuse_whole_column_term(factor, {}, table, raw)
    name = column_named(parse(code))
    return Variable(factor, raw, values, None if name is None else table[name])


def _usable_values(code: str, raw: Any, labels: pd.Index) -> pd.Series | np.ndarray:
    inside = unboxed(raw)
    categorical = getattr(raw, "dtype", np.dtype(float)).kind == "O" or guess_categorical(raw)
    if np.shape(inside)[:1] != (len(labels),) or np.ndim(inside) > (1 if categorical else 2):
        raise CourseError(f"{code} must give one value for each row. Correct or drop it.")
    if categorical:
        values = pd.Series(inside).astype("category")
        unusable = values.isna().to_numpy()
    else:
        values = np.asarray(inside, dtype=float).reshape(len(labels), -1)
        unusable = ~np.isfinite(values).all(axis=1)
    if unusable.any():
        logs = " A log needs values above zero." if "log" in code else ""
        raise CourseError(
            f"{code} is infinite or undefined in {unusable.sum():,} of the rows, labelled "
            f"{listed(labels[unusable], show=as_typed)}.{logs} Correct or remove those rows."
        )
    return values
