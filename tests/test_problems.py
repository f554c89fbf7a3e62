"""What every kind of practice problem must do, whatever the seed."""

import gc
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from course_lib.checker import choices, matching
from course_lib.checker.practice.kinds import kinds_in, lessons_with_problems
from course_lib.checker.snippets import run

pytestmark = pytest.mark.filterwarnings("error")

SEEDS = 200
KINDS = [kind for lesson in lessons_with_problems() for kind in kinds_in(lesson)]
each_kind = pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.id)


@pytest.fixture(scope="module", autouse=True)
def quick_collections():
    """statsmodels' Holm method collects garbage on each call, which walks all that pytest holds."""
    gc.freeze()
    yield
    gc.unfreeze()


def parts(answer):
    words, numbers = choices.split(answer)
    return words, np.ravel(np.array([] if numbers is None else numbers, dtype=float))


def agree(first, second, share):
    return first.shape == second.shape and np.allclose(first, second, rtol=share, atol=0)


def whole(problem, truth, numbers):
    """A mistake or variant gives the numbers only, which go with the right choice."""
    return (*choices.split(truth)[0], numbers) if problem.choices else numbers


@each_kind
def test_over_many_seeds_another_route_agrees_and_each_mistake_stands_apart(kind):
    """For a decision that rests on the data, the other route makes it from the data."""
    decisions, close_calls, tables = Counter(), 0, set()
    for seed in range(SEEDS):
        problem = kind.draw(seed)
        names = dict(problem.variables)
        words, truth = parts(run(problem.worked, names))
        assert np.isfinite(truth).all() and problem.also, seed
        for code in problem.also:
            other_words, other = parts(run(code, dict(names)))
            assert other_words == words and agree(other, truth, 1e-4), seed
        sound = [truth, *(parts(run(code, dict(names)))[1] for code in problem.variants)]
        slips = [parts(run(m.code, dict(names)))[1] for m in problem.mistakes if not m.when]
        for place, slip in enumerate(slips):
            assert not any(agree(slip, v, 1e-6) for v in [*sound, *slips[:place]]), (seed, place)
        close_calls += any(agree(slip, value, 0.005) for slip in slips for value in sound)
        decisions[problem.decision] += 1
        tables.add(pd.util.hash_pandas_object(problem.data).sum())
        numbers = problem.data.select_dtypes("float")
        # Unrounded draws differ in their last bit between a browser and a desktop.
        assert numbers.equals(numbers.round(5)), seed
    assert len(tables) == SEEDS
    assert close_calls <= 0.02 * SEEDS, "a slip, rounded to three figures, would often pass"
    if set(decisions) != {None}:
        assert len(decisions) >= 2 and max(decisions.values()) <= 0.7 * SEEDS, decisions


@each_kind
def test_the_check_gives_each_answer_its_verdict(kind):
    for seed in range(3):
        problem = kind.draw(seed)
        names = dict(problem.variables)
        truth = run(problem.worked, names)
        assert problem.fault_of_form(truth) is None and problem.fault_of_form([1] * 9)
        words, numbers = parts(truth)
        rounded = [*words, *(n if n.is_integer() else float(f"{n:.3g}") for n in numbers)]
        variants = [whole(problem, truth, run(code, dict(names))) for code in problem.variants]
        for answer in (truth, rounded, *variants):
            assert problem.check(answer).status == "correct", (seed, answer)
        for mistake in problem.mistakes:
            verdict = problem.check(whole(problem, truth, run(mistake.code, dict(names))))
            assert (verdict.status, verdict.mistake) == ("wrong", mistake.name)
        for choice, why in problem.choices.items():
            assert [choice] == words or problem.check(choice, *numbers).message == why
        assert len(problem.hints) >= 2 and len(problem.mistakes) + len(problem.choices) >= 2
        assert not matching.is_blank(problem.alt) and "np.float" not in repr(problem)
    assert "data:image/png" in problem.check(truth).html()
    assert kind.draw(seed).data.equals(problem.data) and kind.draw(seed).prompt == problem.prompt


@pytest.mark.parametrize("lesson", lessons_with_problems(), ids=lambda lesson: lesson.name)
def test_a_lesson_has_four_kinds_and_half_need_a_decision(lesson):
    needs_decision = [kind.draw(0).decision is not None for kind in kinds_in(lesson)]
    assert len(needs_decision) >= 4 and np.mean(needs_decision) >= 0.5
