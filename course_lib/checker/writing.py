"""Answers in words. They are recorded, and shown beside a model answer; no program marks them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from course_lib.checker.feedback import Verdict, announce
from course_lib.jupyter.cards import card, inline_html, to_html

_BLANK = "Replace the `...` with your own words, and run the cell."
# In `pre`, two dollar signs do not become a formula.
_AS_TYPED = (
    "font: inherit; color: inherit; background: none; margin: 0 0 1em; padding: 0; "
    "white-space: pre-wrap; word-break: normal; overflow-wrap: anywhere"
)


def own_words(text: Any) -> str:
    """What was typed in place of the dots; empty if that is nothing."""
    words = "" if text is None or text is ... else str(text).strip()
    words = words.removeprefix("...").removesuffix("\n...").strip()
    return words if any(map(str.isalnum, words)) else ""


@dataclass(frozen=True)
class Writing:
    """`points` are what a good answer says, for students to look for in their own."""

    id: str
    prompt: str = field(repr=False)
    model_answer: str = field(repr=False)
    points: Sequence[str] = field(repr=False)

    def save(self, text: Any = ...) -> Verdict:
        """Record the text, and show it beside the model answer. A revision is recorded too."""
        if not (words := own_words(text)):
            return announce(Verdict(self.id, "written", "unattempted", _BLANK))
        return announce(
            Comparison(
                self.id, "written", "answered", self.model_answer, answer=words, points=self.points
            )
        )


@dataclass(frozen=True, repr=False)
class Comparison(Verdict):
    """The student's `answer` beside the model answer, which is the `message`."""

    points: Sequence[str] = ()

    def __repr__(self) -> str:
        points = "\n".join(f"[ ] {point}" for point in self.points)
        return f"Your answer: {self.answer}\n\nA model answer: {self.message}\n\n{points}"

    def html(self) -> str:
        sides = {
            "Your answer": f'<pre style="{_AS_TYPED}">{escape(self.answer)}</pre>',
            "A model answer": to_html(self.message),
        }
        columns = "".join(
            f'<div style="flex: 1 1 260px; min-width: 0"><strong>{title}</strong>{body}</div>'
            for title, body in sides.items()
        )
        boxes = "".join(
            f'<div><label><input type="checkbox"> {inline_html(point)}</label></div>'
            for point in self.points
        )
        return card(
            f'<div style="display: flex; flex-wrap: wrap; gap: 0 28px">{columns}</div>'
            f"<strong>Tick each point that your answer makes</strong>{boxes}"
            '<div style="margin-top: 0.8em">No program marks this, and other words can be just as '
            "good. To improve your answer, edit it and run the cell again.</div>"
        )
