"""What the solution gives when it is done a little differently: rounded, or with an old name."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from course_lib.checker.snippets import Names, run
from course_lib.checker.variables import bound, lines_that_make, used

_READ_OFF = (ast.Attribute, ast.BinOp, ast.Call, ast.Subscript)
_MOST_COPIED_BY_HAND = 12
_RECENT_CELLS = 6
_DRAWS = re.compile(r"\bplt\b|\.plot|\.figures\b|\.graphics\b")


def _to_figures(figures: int, numbers: Any) -> Any:
    return np.vectorize(lambda number: float(f"{number:.{figures}g}"))(numbers)


def _to_decimals(decimals: int, numbers: Any) -> Any:
    """Never to fewer than two figures: nobody copies 0.004 as 0.00."""
    keeps_two = np.abs(numbers) >= 10.0 ** (1 - decimals)
    return np.where(keeps_two, np.round(numbers, decimals), _to_figures(2, numbers))


_ROUNDINGS = [
    *(partial(_to_figures, figures) for figures in (3, 4, 2)),
    *(partial(_to_decimals, decimals) for decimals in (2, 3, 4)),
]


def rounded_on_the_way(code: str, names: Names) -> Iterator[Any]:
    """Its results when the numbers that it works out are rounded: all of them, or any one."""
    steps = _Steps()
    marked = ast.unparse(steps.visit(ast.parse(code)))
    met: set[int] = set()

    def note(place: int, value: Any) -> Any:
        met.update([place] if _could_be_copied(value) else [])
        return value

    def rounding(places: set[int], how: Callable[[Any], Any], place: int, value: Any) -> Any:
        # Adding to zero keeps a Series' labels.
        return value * 0 + how(value) if place in places and _could_be_copied(value) else value

    run(marked, {**names, "_step": note})
    for places in [met, *({place} for place in sorted(met))] if met else []:
        for how in _ROUNDINGS:
            with suppress(Exception):
                yield run(marked, {**names, "_step": partial(rounding, places, how)})


class _Steps(ast.NodeTransformer):
    """Passes each value that the code works out through `_step(place, value)`."""

    places = 0

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if not isinstance(node, _READ_OFF) or isinstance(getattr(node, "ctx", 0), ast.Store):
            return node
        self.places += 1
        return ast.Call(ast.Name("_step"), [ast.Constant(self.places), node], [])


def _could_be_copied(value: Any) -> bool:
    is_numeric = isinstance(value, float) or hasattr(value, "ndim")
    return is_numeric and np.size(value) <= _MOST_COPIED_BY_HAND and _is_float(value)


def _is_float(value: Any) -> bool:
    return np.asarray(value).dtype.kind == "f"


def recent_variables(cells: Sequence[str]) -> Names:
    """A fresh copy of what the last few cells name, which is where a copied line comes from."""
    named = [name for cell in cells[-_RECENT_CELLS:] for name in sorted(bound(cell) | used(cell))]
    wanted = [name for name in named if not _DRAWS.search(lines_that_make({name}, cells))]
    names: Names = {}
    run(lines_that_make(set(wanted), cells), names)
    return {n: names[n] for n in reversed(wanted) if n in names and not callable(names[n])}


def with_old_names(code: str, names: Names, old: Names) -> Iterator[tuple[str, Any]]:
    """Its results with one of the `old` variables for a look-alike, everywhere or in one place.

    `names` holds the code's own variables too.
    """
    tree = ast.parse(code)
    uses: dict[str, list[ast.Name]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
            uses.setdefault(node.id, []).append(node)
    for old_name, value in old.items():
        for name, nodes in uses.items():
            if name == old_name or not _look_alike(names[name], value):
                continue
            for changed in [nodes, *([node] for node in nodes if len(nodes) > 1)]:
                for node in changed:
                    node.id = "_old"
                rewritten = ast.unparse(tree)
                for node in changed:
                    node.id = name
                with suppress(Exception):
                    yield old_name, run(rewritten, {**names, "_old": value})


def _look_alike(first: Any, second: Any) -> bool:
    if isinstance(first, float) or isinstance(second, float):
        return isinstance(first, float | int) and isinstance(second, float | int)
    if hasattr(first, "ndim") and hasattr(second, "ndim"):
        return bool(first.ndim == second.ndim)
    return type(first) is type(second) and first is not second
