"""Keeps what an exercise cell does to a lesson's variables from reaching the rest of the lesson.

The cell works on copies. Cells that the student adds see its results, and the lesson's own
values come back before the next cell of the lesson runs.
"""

import builtins
import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from course_lib.jupyter.copies import Loan, lend
from course_lib.lessons.folders import lessons
from course_lib.lessons.source import CHECK, read_source

_ABSENT = object()
_BUILT_ID = re.compile(r"[0-9a-f]{10}")
_ADDED_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Guard:
    def __init__(self, shell: Any, students: Iterable[str] = ()) -> None:
        self._shell = shell
        self._students = set(students)  # Names that the student made and the lesson has not.
        self._held: dict[str, Any] = {}  # The lesson's values of names that an exercise changed.
        self._before: dict[str, Any] = {}
        self._lent: dict[str, Loan] = {}
        self._kind = "lesson"

    def before_cell(self, cell: Any) -> None:
        self._kind = self.kind_of(cell)
        if self._kind != "own":
            self._put(self._held)
            self._held = {}
        self._before = self._variables()
        if self._kind == "exercise":
            loans = {n: lend(v) for n, v in self._before.items() if n not in self._students}
            self._lent = {name: loan for name, loan in loans.items() if loan}
            self._put({name: loan.copy for name, loan in self._lent.items()})

    def after_cell(self, _: Any) -> None:
        before, lent, now = self._before, self._lent, self._variables()
        for name, loan in lent.items():
            if now.get(name) is loan.copy and loan.is_untouched():
                now[name] = self._shell.user_ns[name] = before[name]
        changed = {n for n in {*before, *now} if before.get(n, _ABSENT) is not now.get(n, _ABSENT)}
        if self._kind == "lesson":
            self._students -= changed
        else:
            self._students |= changed - before.keys() - vars(builtins).keys()
        if self._kind == "exercise":
            self._held = {name: before.get(name, _ABSENT) for name in changed - self._students}
            _explain(sorted(name for name in self._held if name in before))
        self._before, self._lent, self._kind = now, {}, "own"

    def kind_of(self, cell: Any) -> str:
        request = getattr(self._shell, "parent_header", None) or {}
        if CHECK.search(cell.raw_cell) or "exercise" in request.get("metadata", {}).get("tags", ()):
            return "exercise"
        id = str(getattr(cell, "cell_id", None))
        if _BUILT_ID.fullmatch(id) or _ADDED_ID.fullmatch(id):
            return "lesson" if _BUILT_ID.fullmatch(id) else "own"
        # Some editors send no id, so the text must tell. In doubt, the lesson is kept safe.
        return "own" if self._held and not _looks_built(cell.raw_cell) else "lesson"

    def _variables(self) -> dict[str, Any]:
        hidden = self._shell.user_ns_hidden
        return {n: v for n, v in self._shell.user_ns.items() if n[:1] != "_" and n not in hidden}

    def _put(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            self._shell.user_ns[name] = value
            if value is _ABSENT:
                del self._shell.user_ns[name]


def _looks_built(code: str) -> bool:
    cells = (cell for lesson in lessons() for cell in read_source(lesson.source))
    built = [cell.text for cell in cells if cell.kind == "code"]
    return code.strip() in built or bool(get_close_matches(code, built, n=1, cutoff=0.8))


def _explain(names: list[str]) -> None:
    if names:
        print(
            f"This cell changed the lesson's {', '.join(names)}. Cells that you add below see your "
            "version.\nThe lesson's cells and other exercises get the original back, so choose a "
            "new name to use yours there."
        )


def attach(shell: Any) -> None:
    guard = Guard(shell)
    shell.events.register("pre_run_cell", guard.before_cell)
    shell.events.register("post_run_cell", guard.after_cell)


def detach(shell: Any) -> None:
    for event, callbacks in shell.events.callbacks.items():
        for callback in list(callbacks):
            if isinstance(getattr(callback, "__self__", None), Guard):
                shell.events.unregister(event, callback)
