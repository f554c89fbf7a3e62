"""Running the authors' own solutions and mistakes. Nothing that a student types comes here."""

import ast
import io
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from inspect import signature
from typing import Any

from course_lib.checker.variables import used

Names = dict[str, Any]
# Code as text, or a function whose parameters name the lesson's variables that it needs.
Snippet = str | Callable[..., Any]


def needs(code: Snippet) -> set[str]:
    return used(code) if isinstance(code, str) else set(signature(code).parameters)


def run(code: Snippet, names: Names) -> Any:
    """What a function returns, or the value of the last line: an expression or an assignment."""
    # A mistake often warns, and the student who has not made it should see nothing.
    with warnings.catch_warnings(record=True), redirect_stdout(io.StringIO()):
        if not isinstance(code, str):
            return code(**{name: names[name] for name in needs(code)})
        tree = ast.parse(code)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            last = ast.copy_location(ast.Assign([ast.Name("_", ast.Store())], last.value), last)
            tree.body[-1] = last
        exec(compile(ast.fix_missing_locations(tree), "<exercise>", "exec"), names)
        return eval(ast.unparse(last.targets[0]), names) if isinstance(last, ast.Assign) else None
