"""An IPython extension for decks, whose cells have all run before the first slide is shown.

A lesson may give one name, such as `model`, to several things in turn. Without this, code run
again on an early slide would see the last of them.
"""

import builtins
from typing import Any, NamedTuple

from course_lib.jupyter import guard

_ORDER = "_deck_order"  # The ids of the deck's cells, which the presenter keeps up to date.


class _Run(NamedTuple):
    kind: str  # As the guard tells them apart: "lesson", "exercise" or "own".
    bound: dict[str, Any]


class Rewinder:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._runs: dict[str, _Run] = {}
        self._guard = guard.Guard(shell)
        self._kind = "lesson"
        self._before: dict[str, Any] | None = None
        self._put_away: dict[str, Any] = {}

    def before_cell(self, cell: Any) -> None:
        if cell.cell_id:
            self._rewind(cell)
        self._guard.before_cell(cell)

    def _rewind(self, cell: Any) -> None:
        names = self._shell.user_ns
        order = [*names.get(_ORDER, self._runs), cell.cell_id]
        above = [self._runs[id] for id in order[: order.index(cell.cell_id)] if id in self._runs]
        self._kind = self._guard.kind_of(cell)
        seen, lessons = _replay([*above, _Run(self._kind, {})])
        bound = {name for run in self._runs.values() for name in run.bound}
        self._put_away = {name: names.pop(name) for name in bound & names.keys()}
        names.update(seen)
        self._before = dict(names)
        # A guard remembers the cell run last, which in a deck may be anywhere: start anew.
        self._guard = guard.Guard(self._shell, students=seen.keys() - lessons)

    def after_cell(self, result: Any) -> None:
        self._guard.after_cell(result)
        names, before, self._before = self._shell.user_ns, self._before, None
        if before is None or result is None:
            return
        bound = {
            name: value
            for name, value in names.items()
            if not name.startswith("_") and (name not in before or before[name] is not value)
        }
        id = result.info.cell_id
        if not result.success and id in self._runs:
            bound = self._runs[id].bound | bound  # A slip in one cell takes nothing from the rest.
        self._runs[id] = _Run(self._kind, bound)
        # A live figure on a later slide may still call on these.
        names.update({n: v for n, v in self._put_away.items() if n not in names})


def _replay(runs: list[_Run]) -> tuple[dict[str, Any], set[str]]:
    """The variables after these cells, and which of them are not an exercise's own.

    As in a notebook, an exercise's change to a lesson's variable lasts only through the cells
    that were added straight below it.
    """
    lessons: dict[str, Any] = {}
    answers: dict[str, Any] = {}
    passing: dict[str, Any] = {}
    for kind, bound in runs:
        if kind != "own":
            passing = {}
        for name, value in bound.items():
            is_taken = name in lessons or hasattr(builtins, name)
            if name in passing or (kind == "exercise" and is_taken):
                passing[name] = value
            else:
                (answers if kind == "exercise" else lessons)[name] = value
    return answers | lessons | passing, set(lessons)


def load_ipython_extension(shell: Any) -> None:
    guard.detach(shell)
    rewinder = Rewinder(shell)
    shell.events.register("pre_run_cell", rewinder.before_cell)
    shell.events.register("post_run_cell", rewinder.after_cell)
