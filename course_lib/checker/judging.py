"""Whether an answer is right and, if it is not, which slip made it.

A right answer gets the benefit of the doubt. A slip is named only on a match that chance
would not give: an exact one, or one to enough figures that fits nothing else.
"""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from course_lib.checker import matching, rewrites
from course_lib.checker.feedback import Status
from course_lib.checker.matching import Answer, Numbers, Unreadable
from course_lib.checker.snippets import Names, Snippet, needs, run

# Figures needed to name a slip that the author listed, and one of the many that are derived.
_LISTED, _DERIVED = 3, 4
# How far rounding on the way may move a result and still pass.
_DRIFT = 0.05
_SEARCH_SECONDS = 3
_PER_CENT = "Check the units, and whether it asks for a proportion or a percentage."


class Judgement(NamedTuple):
    status: Status
    message: str
    mistake: str | None = None


Outcome = tuple[Judgement, Any]

_TOO_COARSE = Judgement(
    "wrong",
    "That is close, but too coarse to tell. Keep more digits, on the way and at the end.",
    "too coarse",
)
_ROUNDED_EARLY = Judgement(
    "wrong",
    "A rounded number on the way has moved the result too far. Use the variables themselves, "
    "and round only at the end.",
    "rounded too early",
)


@dataclass(frozen=True)
class Mistake:
    """`code` makes the mistake, and may use the solution's variables.

    Where a mistake has no one value, `when` is a condition on `answer` that spots it.
    """

    name: str
    code: Snippet
    message: str
    when: Snippet | None = None

    @property
    def judgement(self) -> Judgement:
        return Judgement("wrong", self.message, self.name)


@dataclass
class Judge:
    """Judges answers to one solution, working out no more than each needs. See `Exercise`."""

    solution: str
    names: Names
    right: Judgement
    above: Sequence[str]
    mistakes: Sequence[Mistake]
    variants: Sequence[Snippet]
    tolerance: float
    within: float
    accept: Snippet | None
    for_marks: bool = False

    def __post_init__(self) -> None:
        self.solved = dict(self.names)
        self.truth = run(self.solution, self.solved)

    def __call__(self, raw: Any) -> Judgement:
        for mistake in self.mistakes:
            if mistake.when and self._holds(mistake.when, raw):
                return mistake.judgement
        if self.accept:
            unmet = "That does not meet all that the exercise asks for. Try a hint."
            return self.right if self._holds(self.accept, raw) else Judgement("wrong", unmet)
        # Mistakes may be slow to work out, and a precise answer needs none of them.
        if _matches(raw, [(self.right, self.truth)], figures=4 if self._is_measured else None):
            return self.right
        if exact := _matches(raw, self._listed, figures=None):
            return exact[0]
        is_flat = any(matching.is_flat(a, t) for _, a, t in _readings(raw, self._sound[:1]))
        may_be_rounded = self._is_measured and not is_flat
        if may_be_rounded and (found := self._if_rounded(raw) or self._if_derived(raw)):
            return found
        return _unforeseen(matching.read(raw, self.truth), matching.read(self.truth, self.truth))

    @cached_property
    def _is_measured(self) -> bool:
        """Counts and words must be exact."""
        values = list(self.truth.values()) if isinstance(self.truth, dict) else self.truth
        return np.asarray(values).dtype.kind == "f"

    def _figures(self, raw: Any) -> int:
        numeric = (a for _, a, _ in _readings(raw, self._listed) if isinstance(a, np.ndarray))
        return next(map(matching.figures_in, numeric), 0)

    def _holds(self, condition: Snippet, answer: Any) -> bool:
        """A condition that cannot be worked out for an answer does not hold of it."""
        try:
            return bool(run(condition, {**self.solved, "answer": answer}))
        except Exception:
            return False

    def _outcome(self, judgement: Judgement, code: Snippet, **changed: Any) -> Iterator[Outcome]:
        with suppress(Exception):  # One that fails must not cost the student a verdict.
            yield judgement, run(code, {**self.solved, **changed})

    @cached_property
    def _sound(self) -> list[Outcome]:
        others = (each for code in self.variants for each in self._outcome(self.right, code))
        return [(self.right, self.truth), *others]

    @cached_property
    def _slips(self) -> list[Outcome]:
        valued = (mistake for mistake in self.mistakes if not mistake.when)
        return [each for one in valued for each in self._outcome(one.judgement, one.code)]

    @property
    def _listed(self) -> list[Outcome]:
        return [*self._sound, *self._slips]

    def _if_rounded(self, raw: Any) -> Judgement | None:
        if _matches(raw, self._sound, figures=2):
            return self.right
        slips = _matches(raw, self._slips, figures=2)
        if not slips and (self._is_within_room(raw) or self._is_rounded_on_the_way(raw)):
            return self.right
        if len(slips) == 1 and self._figures(raw) >= _DERIVED:
            return slips[0]
        if slips and self._is_rounded_on_the_way(raw):
            return _TOO_COARSE
        if len(slips) == 1 and self._figures(raw) >= _LISTED:
            return slips[0]
        if _is_within(2 * _DRIFT, raw, self.truth) and (slips or self._fits(raw, self._roundings)):
            return _TOO_COARSE
        if _matches(raw, self._sound, figures=1):
            # One figure will do for a small number, such as -0.04 or 3e-29, if it fits no slip.
            is_small = all(np.abs(a).min() < 0.1 for _, a, _ in _readings(raw, self._sound))
            return self.right if is_small and not _matches(raw, self._slips, 1) else _TOO_COARSE
        if len(slips) == 1 and self._figures(raw) == 2:
            doubt = "Two digits are too few to be sure why. See whether this fits what you did:"
            return Judgement("wrong", f"{doubt} {slips[0].message}")
        if slips:
            return Judgement("wrong", "That is not it. With more digits, the checker may see why.")
        return None

    def _is_within_room(self, raw: Any) -> bool:
        for _, answer, target in _readings(raw, self._sound):
            rivals = [v for _, _, v in _readings(raw, self._slips) if v.shape == target.shape]
            if matching.near(answer, target, rivals, self.tolerance * np.abs(target) + self.within):
                return True
        return False

    def _is_rounded_on_the_way(self, raw: Any) -> bool:
        if not _is_within(2 * _DRIFT, raw, self.truth):
            return False
        close = (value for value in self._roundings if _is_within(_DRIFT, value, self.truth))
        return self._fits(raw, close)

    def _fits(self, raw: Any, values: Iterable[Any]) -> bool:
        return bool(_matches(raw, [(self.right, value) for value in values], figures=2))

    @cached_property
    def _roundings(self) -> list[Any]:
        return self._search(rewrites.rounded_on_the_way(self.solution, self.names))

    def _search(self, outcomes: Iterable[Any]) -> list[Any]:
        return _for_a_while(outcomes, math.inf if self.for_marks else _SEARCH_SECONDS)

    def _if_derived(self, raw: Any) -> Judgement | None:
        if self._figures(raw) < _DERIVED:
            return None
        searches = (
            lambda: self._rounded_slips(raw),
            lambda: self._pairs_of_slips,
            lambda: self._old_variables,
            lambda: [(_ROUNDED_EARLY, value) for value in self._roundings],
        )
        chosen = [lambda: self._pairs_of_slips] if self.for_marks else searches
        found = (match for search in chosen for match in _matches(raw, search(), _DERIVED))
        # Nearly any two ratios can be made to fit a few figures, so these must be exact.
        return next(found, None) or next(iter(_matches(raw, self._products_of_slips(), None)), None)

    def _rounded_slips(self, raw: Any) -> list[Outcome]:
        near = {slip for slip, value in self._slips if _is_within(_DRIFT, raw, value)}
        return self._search(
            (mistake.judgement, value)
            for mistake in self.mistakes
            if mistake.judgement in near and isinstance(mistake.code, str)
            for value in rewrites.rounded_on_the_way(f"{self.solution}\n{mistake.code}", self.names)
        )

    @cached_property
    def _pairs_of_slips(self) -> list[Outcome]:
        """A slip that is written in terms of the right answer can be made on a wrong one."""
        names = {name for name, value in self.solved.items() if value is self.truth}
        return self._search(
            outcome
            for second in self.mistakes
            if not second.when and names & needs(second.code)
            for first, value in self._slips
            if first != second.judgement and np.shape(value) == np.shape(self.truth)
            for outcome in self._outcome(
                _both(first, second.judgement), second.code, **dict.fromkeys(names, value)
            )
        )

    def _products_of_slips(self) -> Iterator[Outcome]:
        """Two slips that each scale the answer, such as a wrong divisor and wrong units."""
        for (first, truth, one), (second, _, other) in combinations(
            _readings(self.truth, self._slips), 2
        ):
            if truth.all() and one.shape == other.shape:
                yield _both(first, second), one * other / truth

    @cached_property
    def _old_variables(self) -> list[Outcome]:
        def outcomes() -> Iterator[Outcome]:
            old = rewrites.recent_variables(self.above)
            swapped = rewrites.with_old_names(self.solution, self.solved, old)
            for name, value in old.items():
                yield _old_variable(name, "That is the value of"), value
            for name, value in swapped:
                yield _old_variable(name, "That number comes from using"), value

        return self._search(outcomes())


def _both(first: Judgement, second: Judgement) -> Judgement:
    words = f"That number comes from two slips. **One:** {first.message} **Two:** {second.message}"
    return Judgement("wrong", words, f"{first.mistake}, and {second.mistake}")


def _old_variable(name: str, opening: str) -> Judgement:
    words = (
        f"{opening} `{name}`, which still holds what the lesson put in it above. "
        "If you copied a line, check every name in it: this exercise needs its own."
    )
    return Judgement("wrong", words, f"the lesson's {name} left in")


def _for_a_while(search: Iterable[Any], seconds: float) -> list[Any]:
    """What it finds before it fails or a student would tire of waiting."""
    found, end = [], time.monotonic() + seconds
    with suppress(Exception):
        for each in search:
            found.append(each)
            if time.monotonic() > end:
                break
    return found


def _readings(raw: Any, outcomes: Iterable[Outcome]) -> Iterator[tuple[Judgement, Any, Any]]:
    """A slip may have another shape than the truth, so each reads the answer its own way."""
    for judgement, value in outcomes:
        with suppress(Unreadable, TypeError, ValueError):
            yield judgement, matching.read(raw, value), matching.read(value, value)


def _matches(raw: Any, outcomes: Iterable[Outcome], figures: int | None) -> list[Judgement]:
    """Those whose value it is, or is when rounded to at least this many figures."""
    return [
        judgement
        for judgement, answer, target in _readings(raw, outcomes)
        if matching.equal(answer, target)
        or (
            figures
            and isinstance(target, np.ndarray)
            and matching.rounds_to(answer, target, figures)
        )
    ]


def _figures(raw: Any) -> int:
    with suppress(Unreadable, TypeError, ValueError):
        return matching.figures_in(raw)
    return 0


def _is_within(share: float, raw: Any, value: Any) -> bool:
    return any(
        isinstance(target, np.ndarray)
        and np.abs(answer - target).max() <= share * np.abs(target).max()
        for _, answer, target in _readings(raw, [(_TOO_COARSE, value)])
    )


def _unforeseen(answer: Answer, truth: Answer) -> Judgement:
    """What can be said of a wrong answer that matches no known slip."""
    found = None
    if isinstance(answer, np.ndarray) and isinstance(truth, np.ndarray):
        found = next(_resemblances(answer, truth), None)
    message = "That is not it, nor a slip that the checker knows. Check each step, or open a hint."
    return Judgement("wrong", *(found or (message, None)))


def _resemblances(answer: Numbers, truth: Numbers) -> Iterator[tuple[str, str | None]]:
    if not answer.any():
        yield "It is not zero. If it was shown as 0.000, ask for more digits.", "zero"
    if matching.is_flat(answer, truth):
        yield "You gave the same number each time, but they should differ.", "all the same"
    if matching.rounds_to(answer, truth, digits=1):
        yield _TOO_COARSE.message, _TOO_COARSE.mistake
    for slipped, name, message in [
        (-truth, "sign flipped", "The size is right, but the sign is not."),
        (truth * 100, "100 times too large", f"That is 100 times too large. {_PER_CENT}"),
        (truth / 100, "100 times too small", f"That is 100 times too small. {_PER_CENT}"),
        (np.flip(truth), "order reversed", "The numbers are right, but in reverse order."),
    ]:
        if matching.rounds_to(answer, slipped) or np.allclose(answer, slipped, atol=0):
            yield message, name
    if 1 < truth.size <= 6:
        pairs = zip(answer.reshape(-1, 1), truth.reshape(-1, 1), strict=True)
        right = np.array([matching.equal(*pair) or matching.rounds_to(*pair) for pair in pairs])
        if right.any() and not right.all():
            places = ", ".join(str(place + 1) for place in np.flatnonzero(~right))
            yield f"Part of that is right. Look again at value {places}.", "partly right"
