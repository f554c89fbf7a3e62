"""Factors, the pieces of a formula, must mean the same in the fit and in every prediction."""

import ast
from typing import Any

import numpy as np
import pandas as pd
import patsy

from course_lib.errors import CourseError
from course_lib.models.columns import as_days, as_levels, as_numbers, as_times
from course_lib.models.terms import column_behind, names_read, parse
from course_lib.words import as_typed, listed

ENVIRONMENT = patsy.EvalEnvironment([{"np": np, "pd": pd}]).with_outer_namespace(
    {name: getattr(patsy.builtins, name) for name in patsy.builtins.__all__}
)


class WorkedOut(dict[Any, Any]):
    """Each factor's values, given to patsy in place of a table so that none is computed twice."""


class ColumnFactor(patsy.EvalFactor):
    """Sees only the columns that its code names, so a column called C or np hides no function.

    It learns from the table as it is made: the columns' types, and the mean in `center(x)`.
    """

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
        self._learnt: dict[str, Any] = {}
        for which_pass in range(super().memorize_passes_needed(self._learnt, ENVIRONMENT)):
            self.memorize_chunk(self._learnt, which_pass, self._namespace(self._columns(table)))
            self.memorize_finish(self._learnt, which_pass)

    def memorize_passes_needed(self, state: Any, eval_env: Any) -> int:
        return 0

    def eval(self, memorize_state: Any, data: Any) -> Any:
        if isinstance(data, WorkedOut):
            return data[self]
        columns = self._columns(data)
        values = super().eval(self._learnt, self._namespace(columns))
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
            raise CourseError(
                f"The new rows have no column {listed(absent, 12, as_typed)}. Add it."
            )
        return {name: self._read(pd.Series(data[name], name=name)) for name in self.dtypes}

    def _read(self, column: pd.Series) -> pd.Series:
        dtype = self.dtypes[column.name]
        if isinstance(dtype, pd.CategoricalDtype):
            return as_levels(column, dtype)
        if dtype.kind in "mM":
            column = as_times(column, dtype)
            return as_days(column) if self.counts_days else column
        if dtype.kind in "iuf" or (dtype.kind == "b" and self._adds):
            # Floats, as a power of an integer column overflows without a word.
            return as_numbers(column) if self._in_c else as_numbers(column).astype(float)
        return column


def unboxed(values: Any) -> Any:
    """C(...) hands back a box, with the values inside."""
    return values.data if hasattr(values, "contrast") else values


def evaluate(factor: Any, state: Any, table: pd.DataFrame) -> np.ndarray:
    """A factor's values, before categories become dummy columns."""
    with np.errstate(all="ignore"):
        return np.asarray(unboxed(factor.eval(state, table)))


def refuse_whole_column_term(factor: Any, state: Any, table: pd.DataFrame, raw: Any = None) -> None:
    """Refuse a term such as `x - x.mean()`, which new rows would recompute from themselves.

    `raw` is the factor's values on the whole table, if they are at hand.
    """
    if column_behind(factor.code) is None and not _works_row_by_row(factor, state, table, raw):
        raise CourseError(
            f"{factor.code} depends on more than its own row, so it would change meaning on "
            "new rows. Write center(x) or standardize(x), which remember the fitted rows, or "
            "store the values in a column first."
        )


def _works_row_by_row(factor: Any, state: Any, table: pd.DataFrame, raw: Any) -> bool:
    try:
        together = evaluate(factor, state, table) if raw is None else np.asarray(unboxed(raw))
        together = together.reshape(len(table), -1)
        numeric = together.dtype.kind == "f"
        present = np.flatnonzero(pd.notna(together).all(axis=1))
        ranks = together[present, 0]
        if not numeric:
            ranks = pd.factorize(ranks, sort=True)[0]
        # The extremes are where a minimum, a threshold or a cap shows itself.
        for row in present[[0, -1, ranks.argmin(), ranks.argmax()]]:
            alone = evaluate(factor, state, table.iloc[[row]]).reshape(together.shape[1])
            if numeric:
                rounding = 1e-9 * abs(together[present]).max()
                same = np.allclose(alone, together[row], rtol=0, atol=rounding)
            else:
                same = np.array_equal(alone, together[row])
            if not same:
                return False
    except Exception:  # The user's own expression, which cannot cope with a single row.
        return False
    return True
