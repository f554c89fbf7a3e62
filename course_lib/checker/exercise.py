"""Judging an answer against a worked solution and the mistakes that its author foresaw."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from course_lib.checker import matching
from course_lib.checker.feedback import Note, Status, Verdict, announce
from course_lib.checker.matching import Answer, Unreadable
from course_lib.checker.snippets import Names, Snippet, needs, run
from course_lib.checker.variables import lines_that_make

Judgement = tuple[Status, str, str | None]

_PER_CENT = "Check the units, and whether it asks for a proportion or a percentage."


@dataclass(frozen=True)
class Mistake:
    """`code` makes the mistake, and may use the solution's variables.

    Where a mistake has no one value, `when` is a condition on `answer` that spots it.
    """

    name: str
    code: Snippet
    message: str
    when: Snippet | None = None


@dataclass
class Exercise:
    """One checked exercise.

    worked: the solution's code, whose last line assigns the answer.
    above: the code cells whose variables it may use.
    why: what the result means, said once it is right.
    also: the answer by other methods, which tests put through the check.
    variants: other answers that are right too, though their values differ.
    tolerance, within: relative and absolute room, for rounded or simulated steps on the way.
    accept: for open choices, a condition on `answer` that replaces comparing with the solution.
    given: earlier choices that `check` takes by keyword, each with the exercise that judges it.
    """

    id: str
    worked: str = field(repr=False)
    hints: Sequence[str] = field(repr=False)
    why: str = field(repr=False)
    above: Sequence[str] = field(default=(), repr=False)
    mistakes: Sequence[Mistake] = field(default=(), repr=False)
    also: Sequence[Snippet] = field(default=(), repr=False)
    variants: Sequence[Snippet] = field(default=(), repr=False)
    tolerance: float = field(default=0.003, repr=False)
    within: float = field(default=0.0, repr=False)
    accept: Snippet | None = field(default=None, repr=False)
    given: Mapping[str, "Exercise"] = field(default_factory=dict, repr=False)
    _hints_shown: int = field(default=0, repr=False)

    @cached_property
    def variables(self) -> Names:
        """The checker's own copy of those variables of the lesson that this exercise uses."""
        snippets = [self.worked, self.accept, *self.also, *self.variants]
        snippets += [code for mistake in self.mistakes for code in (mistake.code, mistake.when)]
        wanted = {name for code in snippets if code for name in needs(code)}
        names: Names = {}
        run(lines_that_make(wanted, self.above), names)
        return names

    def hint(self) -> Note:
        """One more hint each time."""
        self._hints_shown = min(self._hints_shown + 1, len(self.hints))
        shown = enumerate(self.hints[: self._hints_shown], start=1)
        steps = [f"**Hint {step} of {len(self.hints)}.** {words}" for step, words in shown]
        more = self._hints_shown < len(self.hints)
        after = "Run this again for the next hint." if more else self._solution_offer
        return Note("\n\n".join([*steps, after]))

    def solution(self) -> Note:
        return Note(f"**Worked solution**\n\n```python\n{self.worked}\n```\n\n{self.why}")

    def check(self, answer: Any = ..., *extra: Any, **given: Any) -> Verdict:
        """Never raises. Several values may be passed one by one, or as a list."""
        return announce(self.judge([answer, *extra] if extra else answer, given))

    def judge(self, answer: Any, given: Names) -> Verdict:
        """The verdict, which is neither shown nor recorded."""
        if matching.is_blank(answer):
            return self._unjudged("Replace each `...` with your own code and run the cell.")
        if waiting := self._waiting_for(given):
            return self._unjudged(waiting)
        try:
            names = {**self.variables, **given}
            truth = run(self.worked, names)
        except Exception as problem:
            message = (
                "The course's own solution failed, which is no fault of yours, so nothing was "
                f"recorded. Please show this to your instructor: `{self.id}: {problem!r}`"
            )
            return Verdict(self.id, "exercise", "unattempted", message, heading="Not checked.")
        try:
            status, message, mistake = self._against(truth, answer, names)
        except Unreadable as problem:
            status, message, mistake = "wrong", str(problem), "not the kind of answer asked for"
        except Exception as problem:
            status, mistake = "wrong", "could not be checked"
            message = (
                f"That answer could not be checked ({type(problem).__name__}). "
                "Display it in a cell of its own, and compare it with what the exercise asks for."
            )
        help_steps = () if status == "correct" else (*self.hints, self._solution_offer)
        return Verdict(self.id, "exercise", status, message, mistake, answer, help_steps)

    def _unjudged(self, message: str) -> Verdict:
        help_steps = (*self.hints, self._solution_offer)
        return Verdict(self.id, "exercise", "unattempted", message, help_steps=help_steps)

    @property
    def _solution_offer(self) -> str:
        return f'For the worked solution, run `cl.exercise("{self.id}").solution()` in a new cell.'

    def _against(self, truth: Any, answer: Any, names: Names) -> Judgement:
        for mistake in self.mistakes:
            if mistake.when and _holds(mistake.when, answer, names):
                return "wrong", mistake.message, mistake.name
        if self.accept is None:
            return self._compare(answer, truth, names)
        if _holds(self.accept, answer, names):
            return "correct", self.why, None
        return "wrong", "That does not meet all that the exercise asks for. Try a hint.", None

    def _waiting_for(self, given: Names) -> str | None:
        for name, earlier in self.given.items():
            if name not in given:
                return f"This check also needs your choice: pass `{name}={name}` to `check`."
            if earlier.judge(given[name], given).status != "correct":
                return f"This builds on `{name}`. Get that earlier exercise right first."
        return None

    def _compare(self, raw: Any, truth: Any, names: Names) -> Judgement:
        with suppress(Unreadable):
            # Mistakes may be slow to work out, and an exact answer needs none of them.
            if matching.equal(matching.read(raw, truth), matching.read(truth, truth)):
                return "correct", self.why, None
        right: Judgement = ("correct", self.why, None)
        rivals: list[tuple[Judgement, Snippet]] = [(right, code) for code in self.variants]
        rivals += [(("wrong", m.message, m.name), m.code) for m in self.mistakes if not m.when]
        outcomes = [(right, truth)]
        for judgement, code in rivals:
            with suppress(Exception):  # One that fails must not cost the student a verdict.
                outcomes.append((judgement, run(code, dict(names))))
        # A mistake may have another shape than the truth, so each reads the answer its own way.
        readings: list[tuple[Judgement, Answer, Answer]] = []
        for judgement, value in outcomes:
            with suppress(Unreadable):
                readings.append((judgement, matching.read(raw, value), matching.read(value, value)))
        for judgement, answer, target in readings:
            if matching.equal(answer, target):
                return judgement
        if not _is_count(truth):
            numeric = [
                (judgement, answer, target)
                for judgement, answer, target in readings
                if isinstance(answer, np.ndarray) and isinstance(target, np.ndarray)
            ]
            if judgement_found := self._approximately(numeric):
                return judgement_found
        return _unforeseen(matching.read(raw, truth), matching.read(truth, truth))

    def _approximately(
        self, readings: Sequence[tuple[Judgement, matching.Numbers, matching.Numbers]]
    ) -> Judgement | None:
        for judgement, answer, target in readings:
            if matching.rounds_to(answer, target):
                return judgement
        for judgement, answer, target in readings:
            rivals = [other for verdict, _, other in readings if verdict != judgement]
            room = self.tolerance * np.abs(target) + self.within
            if matching.near(answer, target, rivals, room):
                return judgement
        coarse = {
            judgement
            for judgement, answer, target in readings
            if matching.rounds_to(answer, target, digits=1)
        }
        # One figure will do for a small number, such as -0.04 or 3e-29, if it fits nothing else.
        if len(coarse) == 1 and np.abs(readings[0][1]).min() < 0.1:
            return coarse.pop()
        return None


def _is_count(truth: Any) -> bool:
    return np.asarray(truth).dtype.kind in "iu"


def _holds(condition: Snippet, answer: Any, names: Names) -> bool:
    """A condition that cannot be worked out for an answer does not hold of it."""
    try:
        return bool(run(condition, {**names, "answer": answer}))
    except Exception:
        return False


def _unforeseen(answer: Answer, truth: Answer) -> Judgement:
    """What can be said of a wrong answer that matches no listed mistake."""
    if isinstance(answer, np.ndarray) and isinstance(truth, np.ndarray):
        if not answer.any():
            return "wrong", "It is not zero. If it was shown as 0.000, ask for more digits.", "zero"
        if matching.rounds_to(answer, truth, digits=1):
            return "wrong", "That is close, but too coarse to tell. Keep more digits.", "too coarse"
        slips = [
            (-truth, "sign flipped", "The size is right, but the sign is not."),
            (truth * 100, "100 times too large", f"That is 100 times too large. {_PER_CENT}"),
            (truth / 100, "100 times too small", f"That is 100 times too small. {_PER_CENT}"),
            (np.flip(truth), "order reversed", "The numbers are right, but in reverse order."),
        ]
        for slipped, name, message in slips:
            if matching.rounds_to(answer, slipped) or np.allclose(answer, slipped, atol=0):
                return "wrong", message, name
        right = np.isclose(answer, truth, rtol=0.003, atol=0)
        if 1 < truth.size <= 6 and right.any():
            places = ", ".join(str(place + 1) for place in np.flatnonzero(~right))
            return "wrong", f"Part of that is right. Look again at value {places}.", "partly right"
    message = "That is not it, nor a slip that the checker knows. Check each step, or open a hint."
    return "wrong", message, None
