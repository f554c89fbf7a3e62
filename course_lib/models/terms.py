"""What the pieces of a patsy formula read from a table, and what they make of it."""

import ast
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError


def listing(values: Iterable[Any], limit: int = 12) -> str:
    """Names or values for a message, quoted as they would be typed."""
    shown = [repr(value.item() if isinstance(value, np.generic) else value) for value in values]
    more = f" and {len(shown) - limit:,} more" if len(shown) > limit else ""
    return ", ".join(shown[:limit]) + more


def parse(code: str) -> ast.expr:
    return ast.parse(code.strip(), mode="eval").body


def column_named(node: ast.AST) -> str | None:
    """The name in `name` or `Q("name")`; None for any other expression."""
    match node:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id="Q"), args=[ast.Constant(value=name)]):
            return str(name)
    return None


def column_behind(code: str) -> str | None:
    """The column that a factor passes on as it is, with or without `C(...)`."""
    match node := parse(code):
        case ast.Call(func=ast.Name(id="C"), args=[first, *_]):
            return column_named(first)
    return column_named(node)


def names_read(code: str) -> list[str]:
    """Every name that the code looks up, functions included."""
    return [name for node in ast.walk(parse(code)) if (name := column_named(node)) is not None]


def columns_read(factors: Iterable[Any], table: pd.DataFrame) -> list[str]:
    names = dict.fromkeys(name for factor in factors for name in names_read(factor.code))
    return [name for name in names if name in table.columns]


def evaluate(info: Any, table: pd.DataFrame) -> np.ndarray:
    """A factor's values, before categories become dummy columns."""
    with np.errstate(all="ignore"):
        values = info.factor.eval(info.state, table)
    # C(...) hands back a box, with the values inside.
    return np.asarray(values.data if hasattr(values, "contrast") else values)


def refuse_whole_column_terms(spec: Any, table: pd.DataFrame) -> None:
    """Refuse a term such as `x - x.mean()`, which new rows would recompute from themselves."""
    for factor, info in spec.factor_infos.items():
        if column_behind(factor.code) is None and not _works_row_by_row(info, table):
            raise CourseError(
                f"{factor.code} depends on more than its own row, so it would change meaning on "
                "new rows. Write center(x) or standardize(x), which remember the fitted rows, or "
                "store the values in a column first."
            )


def _works_row_by_row(info: Any, table: pd.DataFrame) -> bool:
    try:
        together = evaluate(info, table).reshape(len(table), -1)
        present = np.flatnonzero(pd.notna(together).all(axis=1))
        ranks = pd.factorize(together[present, 0], sort=True)[0]
        # The extremes are where a minimum, a threshold or a cap shows itself.
        for row in present[[0, -1, ranks.argmin(), ranks.argmax()]]:
            alone = evaluate(info, table.iloc[[row]]).reshape(together.shape[1])
            if info.type == "numerical":
                rounding = 1e-9 * abs(together[present]).max()
                same = np.allclose(alone, together[row], rtol=0, atol=rounding)
            else:
                same = np.array_equal(alone, together[row])
            if not same:
                return False
    except Exception:  # The user's own expression, which cannot cope with a single row.
        return False
    return True
