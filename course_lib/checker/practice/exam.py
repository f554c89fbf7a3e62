"""`cl.mock_exam`: several problems, with all feedback held to the end."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import chain, cycle, groupby, islice, zip_longest
from random import Random
from typing import Any

import pandas as pd
from IPython.display import display

from course_lib.checker.feedback import Note, announce
from course_lib.checker.practice.choosing import Lessons, chosen_kinds, recorded, seed_or_fresh
from course_lib.checker.practice.problem import Problem
from course_lib.errors import CourseError
from course_lib.jupyter.cards import card

_MOST_PROBLEMS = 30


class MockExam:
    def __init__(self, problems: Sequence[Problem], again: str) -> None:
        self._problems = dict(enumerate(problems, start=1))
        self._answers: dict[int, Any] = {}
        self._again, self._is_finished = again, False

    def data(self, number: int) -> pd.DataFrame:
        """A fresh copy of one problem's table."""
        return self._problem(number).drawn.copy()

    def answer(self, number: int, answer: Any = ..., *extra: Any) -> Note:
        """Says only whether it has the right form. A later answer replaces an earlier one."""
        problem, answer = self._problem(number), [answer, *extra] if extra else answer
        if self._is_finished:
            return Note("This exam is finished. Run `cl.mock_exam()` for another.")
        if fault := problem.fault_of_form(answer):
            kept = " Your earlier answer stands." * (number in self._answers)
            return Note(f"**Problem {number}: not taken.** {fault}{kept}")
        self._answers[number] = deepcopy(answer)
        left = f"Still blank: {self._blank}." if self._blank else "Now run `exam.finish()`."
        return Note(f"**Problem {number}: answer taken.** {left}")

    def finish(self, with_blanks: bool = False) -> None:
        """Mark every answer, and explain each."""
        if self._blank and not (with_blanks or self._is_finished):
            how = "To stop here, run `exam.finish(with_blanks=True)`."
            return display(Note(f"Still blank: {self._blank}. {how}"))
        self._is_finished = True
        verdicts = {n: p.judge(self._answers.get(n, ...), {}) for n, p in self._problems.items()}
        right = sum(verdict.status == "correct" for verdict in verdicts.values())
        display(Note(f"**{right} of {len(verdicts)} right.**"))
        for number, verdict in verdicts.items():
            display(Note(f"**Problem {number}.** {verdict.problem.prompt}"))
            if number in self._answers:
                display(announce(replace(verdict, help_steps=())))
            if verdict.status != "correct":
                display(verdict.problem.solution())

    @property
    def _blank(self) -> str:
        return ", ".join(str(number) for number in self._problems if number not in self._answers)

    def _problem(self, number: int) -> Problem:
        if not isinstance(number, int) or number not in self._problems:
            raise CourseError(f"Give a problem's number first: 1 to {len(self._problems)}.")
        return self._problems[number]

    def __repr__(self) -> str:
        return "\n\n".join(f"Problem {n}. {each.prompt}" for n, each in self._problems.items())

    def _repr_html_(self) -> str:
        cards = (
            card(f"<h4>Problem {number}</h4>{problem.question_html(f'exam.data({number})')}")
            for number, problem in self._problems.items()
        )
        again = f"If Python restarts, <code>exam = {self._again}</code> gives this paper again."
        return "<br>".join(cards) + f"<p><small>{again}</small></p>"


def mock_exam(lessons: Lessons = None, problems: int = 5, seed: int | None = None) -> MockExam:
    """Problems spread over these lessons; with none, over all done so far."""
    if not isinstance(problems, int) or not 1 <= problems <= _MOST_PROBLEMS:
        raise CourseError(f"An exam has 1 to {_MOST_PROBLEMS} problems, not {problems!r}.")
    kinds, seed = chosen_kinds(lessons, recorded()), seed_or_fresh(seed)
    chance = Random(seed)
    piles = [list(pile) for _, pile in groupby(kinds, lambda kind: kind.lesson)]
    names = list(dict.fromkeys(p[0].id if len(p) == 1 else p[0].lesson.key for p in piles))
    piles = [chance.sample(pile, len(pile)) for pile in chance.sample(piles, len(piles))]
    # One from each lesson in turn, so that no heading or order says which method is wanted.
    dealt = islice(cycle(filter(None, chain(*zip_longest(*piles)))), problems)
    drawn = [kind.draw(seed * _MOST_PROBLEMS + place) for place, kind in enumerate(dealt)]
    again = f"cl.mock_exam({names if lessons is None else lessons!r}, {problems}, seed={seed})"
    return MockExam(drawn, again)
