"""A predict-first question on the page."""

from pathlib import Path
from string import ascii_uppercase as LETTERS
from typing import Any

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from course_lib.checker import catalogue
from course_lib.checker.authoring import Option, Question
from course_lib.checker.feedback import Verdict
from course_lib.errors import CourseError
from course_lib.jupyter import session
from course_lib.jupyter.cards import card, inline_html, to_html
from course_lib.jupyter.lifetime import close_on_rerun, close_widget
from course_lib.jupyter.saving import live_bundle
from course_lib.jupyter.verdicts import VERDICT_TYPE


class Ballot(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("ballot.js").read_text("utf-8")
    _css = Path(__file__).with_name("ballot.css").read_text("utf-8")
    prompt = traitlets.Unicode().tag(sync=True)
    options: Any = traitlets.List().tag(sync=True)
    reply: Any = traitlets.Dict().tag(sync=True)


def _explanation(option: Option) -> str:
    return f"**{'Yes.' if option.right else 'Not this one.'}** {option.why}"


class Quiz:
    """Explains whichever option is chosen, and records the first."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.verdict = Verdict(question.id, "question", "unattempted", "")
        self._saved: DisplayHandle | None = None
        self._letters = LETTERS[: len(question.options)]
        options = zip(LETTERS, question.options, strict=False)
        self.widget = Ballot(
            prompt=to_html(f"**Predict.** {question.prompt}"),
            options=[inline_html(f"**{letter}.** {option.text}") for letter, option in options],
        )
        if first := self._recorded_guess():
            self.choose(first)
        self.widget.on_msg(lambda _, click, __: self.choose(LETTERS[click["chosen"]]))
        close_on_rerun(lambda: close_widget(self.widget))

    def choose(self, letter: str) -> Verdict:
        """The same as clicking the option with this letter."""
        if str(letter).upper() not in list(self._letters):
            raise CourseError(f"Choose one of {', '.join(self._letters)}, not {letter!r}.")
        if self.verdict.status == "unattempted":
            self._settle_first_guess(letter.upper())
        chosen = self._letters.index(letter.upper())
        option = self.question.options[chosen]
        self.widget.reply = {
            "chosen": chosen,
            "first": self._letters.index(self.verdict.answer),
            "right": option.right,
            "why": inline_html(_explanation(option)),
        }
        return self._judge(chosen)

    def _recorded_guess(self) -> str | None:
        guesses = session.earlier("question", self.question.id, self.question.formerly)
        return next((g["answer"] for g in guesses if g["answer"] in list(self._letters)), None)

    def _settle_first_guess(self, letter: str) -> None:
        recorded = self._recorded_guess()  # Another kernel may have asked first.
        self.verdict = self._judge(self._letters.index(recorded or letter))
        if not recorded:
            session.keep(self.verdict.record)
        if self._saved:
            self._saved.update(self._record(), raw=True)

    def _judge(self, index: int) -> Verdict:
        option, id = self.question.options[index], self.question.id
        if option.right:
            return Verdict(id, "question", "correct", option.why, None, LETTERS[index])
        return Verdict(id, "question", "wrong", option.why, option.text, LETTERS[index])

    def _record(self) -> dict[str, Any]:
        chosen = self.verdict.status != "unattempted"
        words = f"Your prediction: {self.verdict.answer}" if chosen else ""
        return {"text/plain": words, VERDICT_TYPE: self.verdict.record}

    def _ipython_display_(self) -> None:
        # With no kernel there is nothing to record a guess, so the still gives nothing away.
        listed = "".join(f"<div>{option}</div>" for option in self.widget.options)
        offer = "<p><small>Run this cell to choose an answer and see why.</small></p>"
        options = zip(LETTERS, self.question.options, strict=False)
        still = {
            "text/html": card(self.widget.prompt + listed + offer),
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
