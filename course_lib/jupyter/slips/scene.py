"""What a rule may know about an error. Nothing here calls the student's code again."""

import ast
import linecache
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from types import TracebackType
from typing import Any, NamedTuple

import executing

from course_lib.words import as_typed, listed

UNKNOWN: Any = object()


class Advice(NamedTuple):
    cause: str
    repair: str


@dataclass
class Scene:
    """An error, and the last line of a notebook's own code on the way to it."""

    error: BaseException
    variables: dict[str, Any]
    cell_id: str | None = None
    cell_text: str = ""

    @cached_property
    def _steps(self) -> list[TracebackType]:
        steps, step = [], self.error.__traceback__
        while step:
            steps.append(step)
            step = step.tb_next
        return steps

    @cached_property
    def _own_steps(self) -> list[TracebackType]:
        own = (step for step in self._steps if step.tb_frame.f_globals is self.variables)
        # A formula's terms are run with the notebook's variables too, but have no source.
        return [step for step in own if _line_at(step)]

    @property
    def has_run(self) -> bool:
        """False if Python could not even read the cell."""
        return bool(self._own_steps)

    @property
    def message(self) -> str:
        return str(self.error)

    @property
    def owner(self) -> Any:
        """Of an AttributeError, the object that lacks the attribute."""
        return getattr(self.error, "obj", None)

    @cached_property
    def node(self) -> Any:
        """The expression that failed, or None if it cannot be told."""
        return executing.Source.executing(self._own_steps[-1]).node if self.has_run else None

    @cached_property
    def line(self) -> str:
        if self.has_run:
            return _line_at(self._own_steps[-1])
        return (getattr(self.error, "text", None) or "").rstrip()

    @property
    def line_number(self) -> int:
        return self._own_steps[-1].tb_lineno if self.has_run else getattr(self.error, "lineno", 1)

    @property
    def is_in_this_cell(self) -> bool:
        return len({step.tb_frame.f_code.co_filename for step in self._own_steps}) <= 1

    @cached_property
    def names(self) -> dict[str, Any]:
        local = self._own_steps[-1].tb_frame.f_locals if self.has_run else {}
        return {**self.variables, **local}

    def value(self, node: Any) -> Any:
        """What a name, a literal or a part of one holds. UNKNOWN if that would take a call."""
        try:
            match node:
                case ast.Name(name):
                    return self.names[name]
                case ast.Attribute(owner, name) if self.value(owner) is not UNKNOWN:
                    return getattr(self.value(owner), name)
                case ast.Subscript(owner, key) if is_pandas(self.value(owner)):
                    return self.value(owner)[self.value(key)]
                case ast.List(parts) | ast.Tuple(parts):
                    values = list(map(self.value, parts))
                    return values if isinstance(node, ast.List) else tuple(values)
            return ast.literal_eval(node)
        except Exception:
            return UNKNOWN

    def inside(self, *functions: str) -> dict[str, Any]:
        """The variables of the library's function that the line called, if it is one of these."""
        for step in self._library_steps[:2]:  # A decorator may come first.
            if step.tb_frame.f_code.co_name in functions and self.library != "course_lib":
                return dict(step.tb_frame.f_locals)
        return {}

    @property
    def library(self) -> str:
        """The package that the line called."""
        modules = (step.tb_frame.f_globals.get("__name__", "") for step in self._library_steps)
        return next(modules, "").partition(".")[0]

    @property
    def _library_steps(self) -> list[TracebackType]:
        return self._steps[self._steps.index(self._own_steps[-1]) + 1 :] if self.has_run else []

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.message))


Rule = Callable[[Scene], Advice | None]


def _line_at(step: TracebackType) -> str:
    return linecache.getline(step.tb_frame.f_code.co_filename, step.tb_lineno or 0).rstrip()


def is_pandas(value: Any, kind: str | None = None) -> bool:
    kinds = [kind] if kind else ["DataFrame", "Series"]
    return type(value).__module__.startswith("pandas") and type(value).__name__ in kinds


def code(node: Any, otherwise: str = "table") -> str:
    """The expression as text, if it is short enough to quote."""
    text = ast.unparse(node) if isinstance(node, ast.AST) else otherwise
    text = text if '"' in text else text.replace("'", '"')
    return text if len(text) <= 45 else otherwise


def quoted(label: Any) -> str:
    text = as_typed(label)
    return f'"{text[1:-1]}"' if isinstance(label, str) and '"' not in text else text


def nearest(wrong: Any, known: Iterable[Any]) -> str | None:
    """The likeliest name that was meant: spelt alike, or the only one that holds the word."""
    plain = {re.sub(r"[\s_]", "", name.casefold()): name for name in known if isinstance(name, str)}
    word = re.sub(r"[\s_]", "", str(wrong).casefold())
    holding = [key for key in plain if len(word) > 2 and word.removesuffix("s") in key]
    found = (
        get_close_matches(word, plain, n=1, cutoff=0.85)
        or (holding if len(holding) == 1 else [])
        or get_close_matches(word, plain, n=1, cutoff=0.7)
    )
    return plain[found[0]] if found else None


def suggest(wrong: Any, known: Iterable[Any], show: Callable[[Any], str] = quoted) -> str:
    known = list(known)
    if close := nearest(wrong, known):
        return f"Did you mean {show(close)}? Spelling and capital letters must match exactly."
    return f"Use one of these: {listed(known, 12, show)}."
