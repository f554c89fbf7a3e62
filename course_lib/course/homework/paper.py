"""`cl.homework`: one student's paper. It holds no problem, so nothing in it leads to an answer."""

import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from html import escape
from typing import Any

import pandas as pd
from IPython.display import display

from course_lib.checker import matching
from course_lib.checker.writing import own_words
from course_lib.course.homework.answers import (
    ANSWERS_NAME,
    ANSWERS_TYPE,
    SIGNATURE,
    Answer,
    entries_in,
    in_words,
    last_signature,
    latest,
    parts,
    read_answer,
)
from course_lib.course.homework.assignment import PROBES, Assignment, fingerprint
from course_lib.course.homework.ids import SIGN, canonical
from course_lib.errors import CourseError
from course_lib.jupyter import session
from course_lib.jupyter.cards import card, inline_html
from course_lib.jupyter.record import Record, parse
from course_lib.jupyter.verdicts import read_notebook
from course_lib.words import listed

Bundle = dict[str, Any]

# No green: "recorded" must not look like "correct".
_RECORDED, _WAITING, _WARNING = "0, 114, 178", "128, 128, 128", "213, 94, 0"
_LONGEST_ID = 80


class Paper:
    """`file` keeps the answers through a restart."""

    def __init__(
        self,
        assignment: Assignment,
        show: Callable[[Bundle], Any],
        file: Record | None = None,
        earlier: Iterable[Any] = (),
    ) -> None:
        self._assignment, self._show, self._file = assignment, show, file
        known = filter(None, map(read_answer, earlier))
        self._answers = [answer for answer in known if answer.homework == assignment.id]
        self._student = ""
        self._shown: set[int] = set()

    def __repr__(self) -> str:
        return f"Homework {self._assignment.name}. Run paper.check() to see what is still blank."

    def sign(self, id: object = ...) -> None:
        """Say who you are. Your ID chooses your data."""
        student = "" if id is ... or id is None else canonical(id)
        if student != self._student:
            self._student, self._shown = "", set()
        if not student or len(student) > _LONGEST_ID:
            raise CourseError(
                'Type your student ID between the quotes, as in paper.sign("ab1234"), and run '
                "this cell again."
            )
        self._student, typed = student, str(id).strip()
        self._keep(SIGNATURE, typed)
        words = f"Your ID is {_code(typed)}. Check it now: another ID gets other data."
        if self._left_behind:
            return self._say("Your ID has changed.", f"{words} {self._left_behind}", _WARNING)
        return self._say("Signed.", words)

    def problem(self, number: int) -> pd.DataFrame:
        """Show one problem, and give a fresh copy of its data."""
        assignment = self._assignment
        self._require(number, assignment.problems)
        if fingerprint(assignment.draw(PROBES[0], number).drawn) != assignment.samples[number - 1]:
            raise CourseError(
                "This homework was made with another version of the course, whose data differ "
                "from yours. Ask your instructor which version to use."
            )
        problem = assignment.draw(self._student, number)
        self._shown.add(number)
        # Each table has its own name, so that cells may be run in any order.
        name = f"data_{number}"
        problem.prompt = re.sub(r"(?<=`)data\b", name, problem.prompt)
        html = card(problem.question_html(name), _WAITING)
        self._show({"text/plain": repr(problem), "text/html": html})
        return problem.data

    def answer(self, number: int, answer: Any = ..., *extra: Any) -> None:
        """Record an answer, in place of any earlier one. It says only whether the form is right."""
        self._require(number, self._assignment.problems)
        answer = [answer, *extra] if extra else answer
        if matching.is_blank(answer):
            return self._decline(number, "Replace the `...` with your answer.", _WAITING)
        if number not in self._shown:
            why = f"Run the cell that shows problem {number} first, to get the data for your ID."
            return self._decline(number, why, _WARNING)
        problem = self._assignment.draw(self._student, number)
        if fault := problem.fault_of_form(answer):
            return self._decline(number, f"It has the wrong shape. {fault}", _WARNING)
        value = problem.as_read(answer)
        self._keep(number, value, fingerprint(problem.drawn))
        words = f"Your answer to {number} is {_code(in_words(value))}."
        others = (each for each in self._answers if each.student != self._student)
        if parts(value)[1] and any((e.number, e.value) == (number, value) for e in others):
            words += " You gave the same under another ID, with other data. Work it out again."
            return self._say("Recorded, but look again.", words, _WARNING)
        return self._say("Recorded.", f"{words} It is marked after you hand in.")

    def write(self, number: int, text: Any = ...) -> None:
        """Record an answer in words, in place of any earlier one."""
        self._require(number, self._assignment.questions)
        if not (words := own_words(text)):
            return self._decline(number, "Replace the `...` with your own words.", _WAITING)
        self._keep(number, words)
        return self._say("Recorded.", f"Your answer to {number} is {_quoted(words)}")

    def check(self) -> None:
        """List what is recorded and what is still blank."""
        self._require_signed()
        own, problems = self._own, self._assignment.problems
        numbers = [*problems, *self._assignment.questions]
        said = {
            number: escape(in_words(own[number].value)[:80]) if number in own else "<b>blank</b>"
            for number in numbers
        }
        items = "".join(f"<li>{said[number]}</li>" for number in numbers)
        words = f"Under the ID {_code(own[SIGNATURE].value)} you have:<ol>{items}</ol>"
        words += f"{self._left_behind} Save this notebook, then hand it in."
        if blank := [number for number in numbers if number not in own]:
            return self._say(f"Still blank: {listed(blank, most=100)}.", words, _WARNING)
        return self._say("Everything is answered.", words)

    @property
    def _own(self) -> dict[int, Answer]:
        return latest(self._answers, self._student)

    @property
    def _left_behind(self) -> str:
        numbers = sorted({each.number for each in self._answers} - self._own.keys())
        return bool(numbers) * (
            f"What was recorded for {listed(numbers, most=100)} under another ID does not count. "
            "Go back to that ID, or run every cell again and answer from your new data."
        )

    def _require_signed(self) -> None:
        if not self._student:
            raise CourseError("First type your ID in the paper.sign cell near the top, and run it.")

    def _require(self, number: int, numbers: range) -> None:
        self._require_signed()
        if not isinstance(number, int) or number not in numbers:
            raise CourseError(
                f"The question's number comes first in the brackets: {listed(numbers, most=100)}."
            )

    def _keep(self, number: int, value: Any, data: str = "") -> None:
        last = last_signature(self._answers) if number == SIGNATURE else self._own.get(number)
        if last and (last.student, last.value, last.data) == (self._student, value, data):
            return
        # Later than every other, even if this machine's clock is behind.
        at = round(max([time.time(), *(each.at + 0.01 for each in self._answers)]), 3)
        answer = Answer(self._assignment.id, self._student, number, value, data, at)
        self._answers.append(answer)
        if self._file:
            with suppress(OSError):  # The notebook holds it too.
                self._file.add([asdict(answer)])

    def _decline(self, number: int, why: str, colour: str) -> None:
        words = inline_html(why)
        if earlier := self._own.get(number):
            words += f" Your earlier answer stands: {_code(in_words(earlier.value)[:80])}."
        self._say("Not recorded.", words, colour)

    def _say(self, heading: str, html: str, colour: str = _RECORDED) -> None:
        """Every output carries all the answers, so that any one is enough to mark from."""
        self._show(
            {
                "text/plain": f"{heading} {' '.join(re.sub('<[^>]*>', ' ', html).split())}",
                "text/html": card(f"<strong>{heading}</strong> {html}", colour),
                ANSWERS_TYPE: {"answers": list(map(asdict, self._own.values()))},
            }
        )


def _code(text: object) -> str:
    return f"<code>{escape(str(text))}</code>"


def _quoted(text: str) -> str:
    style = "font: inherit; background: none; margin: 0.5em 0 0; white-space: pre-wrap"
    return f'<pre style="{style}; word-break: normal">{escape(text)}</pre>'


def _quote_id(lines: list[str]) -> list[str]:
    """Without its quotes, 00123 would be a syntax error and ab123 an unknown name."""

    def quoted(call: re.Match[str]) -> str:
        is_code = call[1] or call["id"] in session.shell().user_ns
        return call[0] if is_code else f"paper.sign({call['id']!r})"

    return [SIGN.sub(quoted, line) for line in lines]


def homework(code: str) -> Paper:
    """Open the homework that `lm-course assign` wrote into this notebook."""
    file, earlier = Record(session.folder(), ANSWERS_NAME), list[Any]()
    with suppress(OSError):
        earlier += parse(file.path.read_bytes())
    if running := session.notebook():
        with suppress(LookupError, TypeError, AttributeError):
            earlier += entries_in(read_notebook(running))
    if (shell := session.shell()) and _quote_id not in shell.input_transformers_cleanup:
        shell.input_transformers_cleanup.append(_quote_id)
    return Paper(Assignment.from_code(code), lambda out: display(out, raw=True), file, earlier)
