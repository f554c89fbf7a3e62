"""A predict-first question on the page."""

from pathlib import Path
from string import ascii_uppercase as LETTERS
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from course_lib.checker import catalogue
from course_lib.checker.authoring import Option, Question
from course_lib.checker.feedback import VERDICT_TYPE, Verdict
from course_lib.errors import CourseError
from course_lib.jupyter.cards import card, fold, inline_html, to_html
from course_lib.jupyter.lifetime import close_on_rerun, close_widget
from course_lib.jupyter.saving import live_bundle


class Ballot(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("ballot.js").read_text("utf-8")
    _css = Path(__file__).with_name("ballot.css").read_text("utf-8")
    prompt = traitlets.Unicode().tag(sync=True)
    options: Any = traitlets.List().tag(sync=True)
    chosen = traitlets.Int(-1).tag(sync=True)


def _explanation(option: Option) -> str:
    return f"**{'Yes.' if option.right else 'Not this one.'}** {option.why}"


class Quiz:
    """Explains whichever option is chosen, and records the first."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.verdict = Verdict(question.id, "question", "unattempted", "")
        self._saved: DisplayHandle | None = None
        self._letters = LETTERS[: len(question.options)]
        self.widget = Ballot(
            prompt=to_html(f"**Predict.** {question.prompt}"),
            options=[
                {
                    "text": inline_html(f"**{letter}.** {option.text}"),
                    "why": inline_html(_explanation(option)),
                    "right": option.right,
                }
                for letter, option in zip(LETTERS, question.options, strict=False)
            ],
        )
        self.widget.observe(self._record_first, "chosen")
        close_on_rerun(lambda: close_widget(self.widget))

    def choose(self, letter: str) -> Verdict:
        """The same as clicking the option with this letter."""
        if str(letter).upper() not in list(self._letters):
            raise CourseError(f"Choose one of {', '.join(self._letters)}, not {letter!r}.")
        self.widget.chosen = self._letters.index(letter.upper())
        return self._judge(self.widget.chosen)

    def _judge(self, index: int) -> Verdict:
        option, id = self.question.options[index], self.question.id
        if option.right:
            return Verdict(id, "question", "correct", option.why, None, LETTERS[index])
        return Verdict(id, "question", "wrong", option.why, option.text, LETTERS[index])

    def _record_first(self, change: dict[str, Any]) -> None:
        if self.verdict.status == "unattempted":
            self.verdict = self._judge(change["new"])
            if self._saved:
                self._saved.update(self._record(), raw=True)

    def _record(self) -> dict[str, Any]:
        chosen = self.verdict.status != "unattempted"
        words = f"Your prediction: {self.verdict.answer}" if chosen else ""
        return {"text/plain": words, VERDICT_TYPE: self.verdict.record}

    def _ipython_display_(self) -> None:
        folds = (
            fold(option["text"], f"<blockquote>{option['why']}</blockquote>")
            for option in self.widget.options
        )
        options = zip(LETTERS, self.question.options, strict=False)
        still = {
            "text/html": card(self.widget.prompt + "".join(folds)),
            "text/plain": "\n".join(
                [self.question.prompt, *(f"{a}. {o.text}" for a, o in options)]
            ),
        }
        data, metadata = live_bundle(self.widget.model_id, still, {})
        display(data, metadata=metadata, raw=True)
        self._saved = display(self._record(), raw=True, display_id=True)


def quiz(id: str) -> Quiz:
    """A predict-first question, shown when it is the last line of a cell."""
    return Quiz(catalogue.question(id))
