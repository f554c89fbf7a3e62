"""An exercise: its solution, its hints, and the verdict on an answer."""

import ast
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from course_lib.checker import choices, matching
from course_lib.checker.feedback import Note, Verdict, announce
from course_lib.checker.judging import Judge, Judgement, Mistake
from course_lib.checker.matching import Unreadable
from course_lib.checker.snippets import Names, Snippet, needs, run
from course_lib.checker.variables import lines_that_make, used

_BLANK = "Replace each `...` with your own code and run the cell."
_NUMBER_TOO = "This asks for a number as well as your choice. Give both."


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
    choices: each wrong letter or word, and why it is wrong. The answer is then the right one,
        alone or with numbers; `mistakes` and `variants` give the numbers only.
    at_home: where its code runs, so that it finds the lesson's files.
    for_marks: no clock cuts a search short, and the slow ones that only name a slip are left out.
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
    choices: Mapping[str, str] = field(default_factory=dict, repr=False)
    at_home: Callable[[], AbstractContextManager[None]] = field(default=nullcontext, repr=False)
    for_marks: bool = field(default=False, repr=False)
    _hints_shown: int = field(default=0, repr=False)

    @cached_property
    def variables(self) -> Names:
        """The checker's own copy of those variables of the lesson that this exercise uses."""
        names: Names = {}
        with self.at_home():
            run(lines_that_make(needs(self.worked) | self._needed_by_snippets, self.above), names)
        return names

    @cached_property
    def _needed_by_snippets(self) -> set[str]:
        snippets = [self.accept, *self.also, *self.variants]
        snippets += [code for mistake in self.mistakes for code in (mistake.code, mistake.when)]
        return {name for code in snippets if code for name in needs(code)}

    @cached_property
    def _solution(self) -> str:
        """The lines of `worked` that a verdict needs, which leaves out any that draw a plot."""
        *steps, last = ast.parse(self.worked).body
        kept = lines_that_make(used(last) | self._needed_by_snippets, map(ast.unparse, steps))
        if self.choices:
            return f"{kept}\n_whole = {ast.unparse(last)}\n_numbers_in(_whole)"
        return f"{kept}\n{ast.unparse(last)}"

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
        with self.at_home():
            return self._verdict(answer, given)

    def _verdict(self, answer: Any, given: Names) -> Verdict:
        if matching.is_blank(answer):
            return self._unjudged(_BLANK)
        if waiting := self._waiting_for(given):
            return self._unjudged(waiting)
        try:
            judge = self._judge_for(given) if given else self._lasting_judge
        except Exception as problem:
            message = (
                "The course's own solution failed, which is no fault of yours, so nothing was "
                f"recorded. Please show this to your instructor: `{self.id}: {problem!r}`"
            )
            return Verdict(self.id, "exercise", "unattempted", message, heading="Not checked.")
        try:
            found = self._judge_choice(answer, judge) if self.choices else judge(answer)
            status, message, mistake = found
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

    def fault_of_form(self, answer: Any) -> str | None:
        """Why it is not the kind of answer asked for, in words that give nothing else away."""
        if matching.is_blank(answer):
            return _BLANK
        judge = self._lasting_judge
        try:
            self._as_read(answer, judge)
        except Unreadable as problem:
            return str(problem)
        except Exception as problem:
            return f"That answer could not be read ({type(problem).__name__})."
        return None

    def as_read(self, answer: Any) -> Any:
        """An answer of the right form as plain words, numbers and lists, with every digit."""
        return self._as_read(answer, self._lasting_judge)

    def right_answer(self) -> Any:
        """The solution's answer, in the form that `as_read` gives."""
        judge = self._lasting_judge
        return self._as_read(judge.solved["_whole"] if self.choices else judge.truth, judge)

    def _as_read(self, answer: Any, judge: Judge) -> Any:
        if not self.choices:
            return matching.plain(matching.read(answer, judge.truth))
        _, chosen, numbers = self._split_choice(answer, judge)
        if judge.truth is None:
            return chosen
        if numbers is None:
            raise Unreadable(_NUMBER_TOO)
        return [chosen, matching.plain(matching.read(numbers, judge.truth))]

    def _unjudged(self, message: str) -> Verdict:
        help_steps = (*self.hints, self._solution_offer)
        return Verdict(self.id, "exercise", "unattempted", message, help_steps=help_steps)

    @property
    def _solution_offer(self) -> str:
        return f'For the worked solution, run `cl.exercise("{self.id}").solution()` in a new cell.'

    def _waiting_for(self, given: Names) -> str | None:
        for name, earlier in self.given.items():
            if name not in given:
                return f"This check also needs your choice: pass `{name}={name}` to `check`."
            if earlier.judge(given[name], given).status != "correct":
                return f"This builds on `{name}`. Get that earlier exercise right first."
        return None

    def _judge_for(self, given: Names) -> Judge:
        names = {**self.variables, **given, "_numbers_in": lambda whole: choices.split(whole)[1]}
        rules = (self.mistakes, self.variants, self.tolerance, self.within, self.accept)
        right = Judgement("correct", self.why)
        return Judge(self._solution, names, right, self.above, *rules, self.for_marks)

    @cached_property
    def _lasting_judge(self) -> Judge:
        with self.at_home():
            return self._judge_for({})

    def _split_choice(self, answer: Any, judge: Judge) -> tuple[str, str, Any]:
        """The right choice, the one made, and the numbers given with it."""
        (right,), _ = choices.split(judge.solved["_whole"])
        words, numbers = choices.split(answer)
        return right, choices.chosen(words, list({right, *self.choices})), numbers

    def _judge_choice(self, answer: Any, judge: Judge) -> Judgement:
        """The choice comes first, and the numbers count only once it is right."""
        right, chosen, numbers = self._split_choice(answer, judge)
        if chosen != right:
            return Judgement("wrong", self.choices[chosen], f"chose {chosen}")
        if judge.truth is None:
            return judge.right
        if numbers is None:
            raise Unreadable(_NUMBER_TOO)
        found = judge(numbers)
        if found.status == "correct":
            return found
        return found._replace(message=f"Your choice is right. Now the number. {found.message}")
