"""Shows a rule's advice in place of the traceback. The error itself is not changed."""

import ast
import re
import textwrap
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from course_lib.jupyter.slips import model_rules, python_rules, table_rules
from course_lib.jupyter.slips.scene import Advice, Scene

RULES = [*python_rules.RULES, *model_rules.RULES, *table_rules.RULES]

_WIDTH = 88
_BOLD, _PLAIN = "\x1b[1m", "\x1b[0m"


def advice_for(scene: Scene) -> Advice | None:
    for kind, rule in RULES:
        if isinstance(scene.error, kind):
            with suppress(Exception):  # A rule that cannot tell must not hide the real error.
                if advice := rule(scene):
                    return advice
    return None


def lines_for(scene: Scene, advice: Advice) -> list[str]:
    """At most 15."""
    place = f"line {scene.line_number}" + ("" if scene.is_in_this_cell else " of an earlier cell")
    line = scene.line.strip()
    return [
        f"{_BOLD}{type(scene.error).__name__}{_PLAIN} in {place}:",
        "",
        f"    {line if len(line) < 2 * _WIDTH else line[: 2 * _WIDTH] + ' …'}",
        "",
        *_paragraph("Why:", advice.cause),
        *_paragraph("Fix:", advice.repair),
        "",
        "To see Python's full message, run %tb in a new cell.",
    ]


def _paragraph(label: str, words: str) -> list[str]:
    indent = " " * (len(label) + 1)
    wrap = partial(textwrap.wrap, subsequent_indent=indent, max_lines=4, break_on_hyphens=False)
    first, *rest = wrap(f"{label} {words}", _WIDTH)
    return [first.replace(label, f"{_BOLD}{label}{_PLAIN}", 1), *rest]


class Explainer:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._cell: tuple[str | None, str] = (None, "")
        self._explained: BaseException | None = None

    def before_cell(self, cell: Any) -> None:
        self._cell = (getattr(cell, "cell_id", None), cell.raw_cell)

    def traceback(self, in_full: Callable[..., Any], *details: Any, **options: Any) -> Any:
        error = details[1] if len(details) > 1 else None
        # An error that is shown for a second time was asked for, with %tb.
        if isinstance(error, Exception) and error is not self._explained:
            scene = Scene(error, self._shell.user_ns, *self._cell)
            if advice := advice_for(scene):
                self._explained = error
                return ["\n".join(lines_for(scene, advice))]
        return in_full(*details, **options)

    def after_cell(self, result: Any) -> None:
        """On whole numbers ^ raises no error, and gives nonsense."""
        with suppress(SyntaxError, ValueError):
            if (
                result
                and result.success
                and any(map(_is_power, ast.walk(ast.parse(self._cell[1]))))
            ):
                print(
                    "This cell uses ^, which does not mean a power in Python, so its result may be "
                    "wrong.\nFor a power write x**2, or I(x**2) in a formula."
                )


def _is_power(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Name("smf")), [ast.Constant(str(formula)), *_]):
            return bool(re.search(r"\w\s*\^\s*\d", formula))
    return python_rules.is_caret_power(node)


def attach(shell: Any) -> None:
    explainer = Explainer(shell)
    shell.events.register("pre_run_cell", explainer.before_cell)
    shell.events.register("post_run_cell", explainer.after_cell)
    # set_custom_exc would take over every error, and has no way to hand one back.
    for formatter in (shell.InteractiveTB, shell.SyntaxTB):
        formatter.structured_traceback = partial(
            explainer.traceback, formatter.structured_traceback
        )
