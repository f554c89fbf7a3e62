"""Running the authors' own solutions and mistakes. Nothing that a student types comes here."""

import ast
import io
import warnings
from contextlib import redirect_stdout
from inspect import cleandoc
from typing import Any

Names = dict[str, Any]


def run(code: str, names: Names) -> Any:
    """The value of the last line, which is an expression or an assignment."""
    tree = ast.parse(cleandoc(code))
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        last = ast.copy_location(ast.Assign([ast.Name("_", ast.Store())], last.value), last)
        tree.body[-1] = last
    # A mistake often warns, and the student who has not made it should see nothing.
    with warnings.catch_warnings(record=True), redirect_stdout(io.StringIO()):
        exec(compile(ast.fix_missing_locations(tree), "<exercise>", "exec"), names)
    return eval(ast.unparse(last.targets[0]), names) if isinstance(last, ast.Assign) else None
