"""How verdicts, hints and solutions look, and what a notebook saves of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from course_lib.jupyter import session
from course_lib.jupyter.cards import card, fold, inline_html, to_html
from course_lib.jupyter.verdicts import VERDICT_TYPE, VERDICT_VERSION

Status = Literal["correct", "wrong", "answered", "unattempted"]


_LOOKS = {
    "correct": ("Correct.", "0, 158, 115"),
    "wrong": ("Not yet.", "213, 94, 0"),
    "unattempted": ("Not attempted.", "128, 128, 128"),
}


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a solution."""

    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return card(to_html(self.message))


@dataclass(frozen=True, repr=False)
class Verdict:
    """Displays itself, and leaves a record in the notebook for `lm-course report`."""

    id: str
    kind: Literal["exercise", "question", "written", "practice"]
    status: Status
    message: str
    mistake: str | None = None
    answer: Any = field(default=..., compare=False)
    help_steps: Sequence[str] = ()
    heading: str = ""

    def __repr__(self) -> str:
        return f"{self.heading or _LOOKS[self.status][0]} {self.message}"

    @property
    def record(self) -> dict[str, Any]:
        answer = self.answer if self.kind == "written" else _in_brief(self.answer)
        return {
            "version": VERDICT_VERSION,
            "id": self.id,
            "kind": self.kind,
            "status": self.status,
            "mistake": self.mistake,
            "answer": "" if self.status == "unattempted" else answer,
        }

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        if _unseen.get(self.id) is self:
            del _unseen[self.id]
        return {"text/plain": repr(self), "text/html": self.html(), VERDICT_TYPE: self.record}

    def html(self) -> str:
        heading, colour = _LOOKS[self.status]
        # Each hint holds the next, so that they open one at a time.
        steps = ""
        for number, words in reversed(list(enumerate(self.help_steps, start=1))):
            title = "Still stuck?" if number == len(self.help_steps) else f"Hint {number}"
            steps = fold(title, to_html(words) + steps)
        return card(inline_html(f"**{self.heading or heading}** {self.message}") + steps, colour)


_unseen: dict[str, Verdict] = {}


def announce(verdict: Verdict) -> Verdict:
    """Record it now, and see that it is shown even if it is not the cell's last line."""
    if verdict.status != "unattempted":
        session.keep(verdict.record)
    if shell := session.shell():
        _unseen[verdict.id] = verdict
        shell.events.register("post_run_cell", _show_unseen)
    return verdict


def _show_unseen(_: Any) -> None:
    from IPython.display import display

    display(*_unseen.values())
    _unseen.clear()


def _in_brief(answer: Any) -> str:
    """A few numbers or words. Anything larger may be the student's own data, and is not saved."""
    try:
        parts = list(answer.values()) if isinstance(answer, dict) else answer
        parts = sorted(parts) if isinstance(parts, set) else parts
        parts = parts if isinstance(parts, list | tuple) else [parts]
        items = [item for part in parts for item in np.ravel(part).tolist()]
    except Exception:
        items = [None]
    if len(items) > 6 or not all(isinstance(item, str | int | float) for item in items):
        return type(answer).__name__
    words = (f"{item:.6g}" if isinstance(item, float) else str(item) for item in items)
    return ", ".join(words)[:120]
