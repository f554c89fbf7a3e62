"""Read a formula, and refuse the ones that would quietly mean something else."""

import ast
import difflib
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import patsy
from patsy.desc import Evaluator
from patsy.parse_formula import parse_formula

from course_lib.errors import CourseError
from course_lib.models.terms import column_named, listing, names_read, parse, quote

FUNCTIONS = {*patsy.builtins.__all__, "abs", "round", "pow", "list", "range"}
ARGUMENTS = {"Treatment", "Sum", "Poly", "Helmert", "Diff", "int", "float", "str", "bool"}
STRING = re.compile(r"""(["'])(?:\\.|(?!\1).)*\1""")


def read_formula(formula: str, data: pd.DataFrame) -> tuple[Any, list[Any]]:
    """The target's factor and the features' terms. Nothing is evaluated."""
    _refuse_bare_headers(formula, data)
    try:
        tree = parse_formula(formula)
        description = patsy.ModelDesc.from_formula(tree)
        for node in _nodes(tree):
            if node.type == "PYTHON_EXPR":
                _check_code(node.token.extra, data)
        for node in _nodes(tree):
            if len(node.args) == 2 and node.type in ("**", "*", ":", "-", "/"):
                _check_operator(node, data)
    except (patsy.PatsyError, SyntaxError, AssertionError) as error:
        raise CourseError(
            f"Cannot read the formula {formula!r}: {getattr(error, 'message', 'bad syntax')}. "
            'Write it as "y ~ x1 + x2", with arithmetic inside I(...), as in I(x**2), and an odd '
            'column name inside Q("...").'
        ) from None
    targets = [factor for term in description.lhs_termlist for factor in term.factors]
    if len(targets) != 1 or not description.rhs_termlist:
        raise CourseError('Put one target before ~ and the features after it: "y ~ x1 + x2".')
    made_from = set(names_read(targets[0].code))
    for factor in (factor for term in description.rhs_termlist for factor in term.factors):
        if len(made_from) == 1 and made_from <= set(names_read(factor.code)):
            raise CourseError(f"{listing(made_from)} is on both sides of ~. Drop {factor.code}.")
    return targets[0], description.rhs_termlist


def _nodes(node: Any) -> Iterator[Any]:
    yield node
    for child in node.args:
        yield from _nodes(child)


def _refuse_bare_headers(formula: str, data: pd.DataFrame) -> None:
    unquoted = STRING.sub("''", formula)
    for header in data.columns:
        name = str(header).strip()
        odd = quote(name) != name and any(letter.isalpha() for letter in name)
        if odd and re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", unquoted):
            raise CourseError(
                f"{name} is ambiguous: it is a column's name, but a formula reads it as code. For "
                f"the column, write {quote(header)}. If you meant the code, space it differently."
            )


def _check_code(code: str, data: pd.DataFrame) -> None:
    expression = parse(code)
    if code == "Intercept":
        raise CourseError("The intercept is there already. For a column, write Q('Intercept').")
    for node in ast.walk(expression):
        match node:
            case ast.BinOp(op=ast.BitXor(), left=left, right=right):
                power = ast.unparse(ast.BinOp(left, ast.Pow(), right)).replace(" ** ", "**")
                raise CourseError(f"In {code}, ^ is not a power in Python. Write I({power}).")
            case ast.Call(func=ast.Name(id="Q")) if column_named(node) is None:
                raise CourseError(f'In {code}, put the column\'s name in quotes: Q("name").')
            case ast.Call(func=ast.Name(id=name)) if name not in FUNCTIONS:
                in_numpy = isinstance(getattr(np, name, None), np.ufunc)
                advice = f"Write np.{name}(...)" if in_numpy else "Use I(...), or make a column"
                raise CourseError(f"A formula has no function {name}. {advice}.")
    for name in names_read(code):
        copies = list(data.columns).count(name)
        if copies > 1:
            raise CourseError(f"{copies} columns are called {name!r}. Rename all but one.")
        if not copies and (name not in ARGUMENTS or column_named(expression) is not None):
            headers = {str(header).casefold(): header for header in data.columns}
            nearest = difflib.get_close_matches(str(name).casefold(), headers, n=1)
            guess = f" Did you mean {quote(headers[nearest[0]])}?" if nearest else ""
            raise CourseError(
                f"{name!r} is not a column, and a formula sees only columns.{guess} The table "
                f"has {listing(data.columns)}."
            )


def _check_operator(node: Any, data: pd.DataFrame) -> None:
    """Formula operators combine terms; catch those that were meant as arithmetic."""
    written = node.origin.relevant_code()
    left = Evaluator().eval(node.args[0]).terms
    if node.type == "**":
        mistaken = len(left) == 1
    else:
        right = Evaluator().eval(node.args[1]).terms
        if node.type == "-":
            mistaken = not set(right) <= set(left)
        elif node.type == "/":
            mistaken = all(_is_numeric(term, data) for term in (*left, *right))
        else:
            mistaken = len(left) == 1 and left == right
    if mistaken:
        sides = (re.split(r"\s\+\s", part.origin.relevant_code())[-1] for part in node.args)
        arithmetic = written if "(" in written else node.type.replace(":", "*").join(sides)
        raise CourseError(
            f"In {written}, {node.type} combines terms and does no arithmetic. For arithmetic, "
            f"wrap it in I(...): I({arithmetic})."
        )


def _is_numeric(term: Any, data: pd.DataFrame) -> bool:
    return all(
        not factor.code.startswith("C(")
        and all(data[name].dtype.kind in "iuf" for name in names_read(factor.code) if name in data)
        for factor in term.factors
    )
