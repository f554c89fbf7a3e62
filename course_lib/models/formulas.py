"""Read a formula, and refuse the ones that would quietly mean something else."""

import ast
import difflib
import re
from typing import Any

import numpy as np
import pandas as pd
import patsy
from patsy.desc import Evaluator
from patsy.parse_formula import parse_formula

from course_lib.errors import CourseError
from course_lib.models.terms import column_named, names_read, parse, quote
from course_lib.words import as_typed, listed

FUNCTIONS = {*patsy.builtins.__all__, "abs", "round", "pow", "list", "range"}
ARGUMENTS = {"Treatment", "Sum", "Poly", "Helmert", "Diff", "int", "float", "str", "bool"}
STRING = re.compile(r"""(["'])(?:\\.|(?!\1).)*\1""")
RANDOM_EFFECT = re.compile(
    r"(\s*\+|(?<=~))\s*\((?P<slopes>(?:[^()|<>=]|\([^()]*\))+)\|\|?(?P<group>(?:[^()|<>=]|\([^()]*\))+)\)"
)


def read_formula(formula: str, data: pd.DataFrame) -> tuple[Any, list[Any]]:
    """The target's factor and the features' terms. Nothing is evaluated."""
    _refuse_bare_headers(formula, data)
    try:
        tree = parse_formula(formula)
        for node in _nodes(tree):
            if node.type == "PYTHON_EXPR" and "|" in node.token.extra:
                _refuse_random_effects(node, tree, data)
        evaluator = _Evaluator(tree)
        description = evaluator.eval(tree, require_evalexpr=False)
        for node in _nodes(tree):
            if node.type == "PYTHON_EXPR":
                _check_code(node.token.extra, data)
        for node in _nodes(tree):
            if len(node.args) == 2 and node.type in ("**", "*", ":", "-", "/"):
                _check_operator(node, evaluator, data)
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
            raise CourseError(
                f"{listed(made_from, 12, as_typed)} is on both sides of ~. Drop {factor.code}."
            )
    return targets[0], description.rhs_termlist


def terms_as_written(formula: str) -> list[Any]:
    tree = parse_formula(formula)
    return _Evaluator(tree).eval(tree, require_evalexpr=False).rhs_termlist


class _Evaluator(Evaluator):
    """Works up from the leaves. patsy's own goes down, and runs out of stack by 500 terms."""

    def __init__(self, tree: Any) -> None:
        super().__init__()
        self._done: dict[Any, Any] = {}
        for node in reversed(_nodes(tree)[1:]):
            if node.args:
                self._done[node] = self.eval(node)

    def eval(self, tree: Any, require_evalexpr: bool = True) -> Any:
        return self._done.get(tree) or super().eval(tree, require_evalexpr)


def _nodes(tree: Any) -> list[Any]:
    """Every node from left to right, each before its parts."""
    found, waiting = [], [tree]
    while waiting:
        found.append(waiting.pop())
        waiting += reversed(found[-1].args)
    return found


def _refuse_random_effects(node: Any, tree: Any, data: pd.DataFrame) -> None:
    """`(1 | subject)` and `(x | subject)`, though not `(a | b)` of two True/False columns."""
    formula = tree.origin.code
    bars = (m for m in RANDOM_EFFECT.finditer(formula) if m.start() < node.origin.start < m.end())
    if not (bar := next(bars, None)):
        return
    slopes, group = bar["slopes"].strip(), bar["group"].strip()
    if all(name in data and data[name].dtype.kind == "b" for name in (slopes, group)):
        return
    fixed = RANDOM_EFFECT.sub("", formula).strip()
    fixed = re.sub(r"~\s*(\+\s*|$)", lambda gap: "~ " if gap[1] else "~ 1", fixed)
    outer, *inner = (part.strip() for part in group.split("/"))
    header = next((header for header in data.columns if quote(header) == outer), outer)
    call = f"smf.mixedlm({fixed!r}, data, groups={header!r}"
    call += f", re_formula={'~ ' + slopes!r}" if slopes != "1" or inner else ""
    call += f", vc_formula={ {name: f'0 + C({name})' for name in inner} }" if inner else ""
    others = len(RANDOM_EFFECT.findall(formula)) > 1
    raise CourseError(
        f"({slopes} | {group}) is R's mixed-model syntax, and cl.fit has no random effects. "
        f"After import statsmodels.formula.api as smf, use {call}, missing='drop').fit()"
        + (" and give the other random effects in vc_formula." if others else "")
    )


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
                f"has {listed(data.columns, 12, as_typed)}."
            )


def _check_operator(node: Any, evaluator: Evaluator, data: pd.DataFrame) -> None:
    """Formula operators combine terms; catch those that were meant as arithmetic."""
    written = node.origin.relevant_code()
    left = evaluator.eval(node.args[0]).terms
    if node.type == "**":
        mistaken = len(left) == 1
    else:
        right = evaluator.eval(node.args[1]).terms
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
