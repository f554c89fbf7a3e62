"""Names in a formula: which columns a piece of code reads, and how to write them."""

import ast
import keyword
import unicodedata
from collections.abc import Iterable
from typing import Any

import pandas as pd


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
