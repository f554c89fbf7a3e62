"""What every exercise and question must do."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.checker.catalogue import every_exercise, every_question
from course_lib.checker.snippets import run

pytestmark = pytest.mark.filterwarnings("error")

EXERCISES = [exercise.id for exercise in every_exercise()]
QUESTIONS = [question.id for question in every_question()]


def solve(id):
    """The solution's value, its variables, and the earlier choices that it builds on."""
    exercise = cl.exercise(id)
    given = {name: solve(earlier.id)[0] for name, earlier in exercise.given.items()}
    for earlier in exercise.given.values():
        given = {**solve(earlier.id)[2], **given}
    names = {**exercise.variables, **given}
    return run(exercise.worked, names), names, given


def three_figures(value):
    return np.vectorize(lambda number: float(f"{number:.3g}"))(np.asarray(value, dtype=float))


def is_measured(value):
    return not isinstance(value, str | set | dict) and np.asarray(value).dtype.kind == "f"


@pytest.mark.parametrize("id", EXERCISES)
def test_right_answers_pass_in_any_form(id):
    exercise = cl.exercise(id)
    truth, names, given = solve(id)
    assert exercise.also, "needs a second route to the answer, as a check on the first"
    forms = [truth, *(run(code, dict(names)) for code in [*exercise.also, *exercise.variants])]
    if exercise.accept is None and is_measured(truth):
        plain = np.squeeze(np.asarray(truth))
        forms += [plain.tolist(), three_figures(plain)]
        if plain.ndim == 0:
            forms += [np.float32(plain), pd.Series([plain.item()]), [plain.item()], plain[None]]
    for form in forms:
        assert exercise.check(form, **given).status == "correct", form


@pytest.mark.parametrize("id", EXERCISES)
def test_each_mistake_gets_its_own_message(id):
    exercise = cl.exercise(id)
    _, names, given = solve(id)
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes) > 0
    for mistake in exercise.mistakes:
        value = run(mistake.code, dict(names))
        verdict = exercise.check(value, **given)
        assert (verdict.status, verdict.mistake) == ("wrong", mistake.name)
        assert verdict.message == mistake.message
        if is_measured(value):
            assert exercise.check(three_figures(value), **given).status == "wrong", mistake.name


@pytest.mark.parametrize("id", EXERCISES)
def test_blanks_and_nonsense_get_calm_verdicts(id):
    exercise = cl.exercise(id)
    given = solve(id)[2]
    for blank in (..., None, [..., ...], "..."):
        assert exercise.check(blank, **given).status == "unattempted"
    for nonsense in ("<b>banana</b>", np.nan, object(), len, [[1, 2], [3]], -987654.321):
        verdict = exercise.check(nonsense, **given)
        assert verdict.status == "wrong"
        assert "<b>banana" not in verdict._repr_mimebundle_()["text/html"]
    assert len(exercise.hints) >= 2


@pytest.mark.parametrize("id", QUESTIONS)
def test_each_option_is_explained_and_one_is_right(id):
    options = cl.quiz(id).question.options
    verdicts = [cl.quiz(id).choose(letter) for letter in "ABCDE"[: len(options)]]
    assert [verdict.status for verdict in verdicts].count("correct") == 1
    assert [verdict.message for verdict in verdicts] == [option.why for option in options]
    assert len({option.why for option in options}) == len(options) >= 3
