"""What the pieces of a patsy formula read from a table, and what they make of it."""

import ast
import keyword
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError


def listing(values: Iterable[Any], limit: int = 12) -> str:
    """Names or values for a message, quoted as they would be typed."""
    values = list(values)
    shown = (value.item() if isinstance(value, np.generic) else value for value in values[:limit])
    more = f" and {len(values) - limit:,} more" if len(values) > limit else ""
    return ", ".join(map(repr, shown)) + more


def quote(header: Any) -> str:
    """A column's name as it must be written in a formula."""
    plain = (
        isinstance(header, str)
        and header.isidentifier()
        and header != "Intercept"
        and header.lower() not in ("inf", "infinity", "nan")  # patsy reads these as numbers.
        and not keyword.iskeyword(header)
        and unicodedata.is_normalized("NFKC", header)  # Python would turn µ into μ.
    )
    return header if plain else f"Q({header!r})"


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
                f"{listing(text.unique())}. Give numbers."
            )
    return column.astype(float if column.hasnans or column.dtype.kind == "f" else "int64")


def parse(code: str) -> ast.expr:
    return ast.parse(code.strip(), mode="eval").body


def column_named(node: ast.AST) -> Any:
    """The name in `name` or `Q("name")`; None for any other expression."""
    match node:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id="Q"), args=[ast.Constant(value=name)]):
            return name
    return None


def column_behind(code: str) -> Any:
    """The column that a factor passes on as it is, with or without `C(...)`."""
    match node := parse(code):
        case ast.Call(func=ast.Name(id="C"), args=[first, *_]):
            return column_named(first)
    return column_named(node)


def names_read(code: str) -> list[Any]:
    """The names that the code uses as values, leaving out functions, `np` and `pd`."""
    nodes = list(ast.walk(parse(code)))
    tools = {node.func for node in nodes if isinstance(node, ast.Call)} | {
        node.value
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("np", "pd")
    }
    names = (column_named(node) for node in nodes if node not in tools)
    return [name for name in names if name is not None]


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
        ranks = together[present, 0]
        if info.type == "categorical":
            ranks = pd.factorize(ranks, sort=True)[0]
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
