"""What every exercise and question must do."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.checker import choices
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


def parts(id):
    """As `solve`, but with any choice taken off the answer, and a check that puts it back."""
    exercise = cl.exercise(id)
    truth, names, given = solve(id)
    choice, truth = choices.split(truth) if exercise.choices else ([], truth)
    return truth, names, lambda value: exercise.check(*choice, value, **given)


def rounded(value, figures=3):
    to_figures = np.vectorize(lambda number: float(f"{number:.{figures}g}"))
    return to_figures(np.asarray(value, dtype=float))


def is_measured(value):
    return not isinstance(value, str | set | dict) and np.asarray(value).dtype.kind == "f"


@pytest.mark.parametrize("id", EXERCISES)
def test_right_answers_pass_in_any_form(id):
    exercise = cl.exercise(id)
    whole, names, given = solve(id)
    for form in [whole, *(run(code, dict(names)) for code in exercise.also)]:
        assert exercise.check(form, **given).status == "correct", form
    truth, _, check = parts(id)
    assert exercise.also or truth is None, "needs a second route to the answer, to check the first"
    forms = [run(code, dict(names)) for code in exercise.variants]
    if exercise.accept is None and is_measured(truth):
        plain = np.squeeze(np.asarray(truth))
        forms += [plain.tolist(), rounded(plain), rounded(plain, 4)]
        if plain.ndim == 0:
            forms += [np.float32(plain), pd.Series([plain.item()]), [plain.item()], plain[None]]
    for form in forms:
        assert check(form).status == "correct", form


@pytest.mark.parametrize("id", EXERCISES)
def test_each_mistake_gets_its_own_message(id):
    exercise = cl.exercise(id)
    _, names, check = parts(id)
    messages = [*(mistake.message for mistake in exercise.mistakes), *exercise.choices.values()]
    assert len(set(messages)) == len(messages) > 0
    for choice, why in exercise.choices.items():
        assert exercise.check(choice, 1.0, **solve(id)[2]).message == why
    for mistake in exercise.mistakes:
        value = run(mistake.code, dict(names))
        verdict = check(value)
        assert (verdict.status, verdict.mistake) == ("wrong", mistake.name)
        assert verdict.message.endswith(mistake.message)
        if is_measured(value):
            assert check(rounded(value)).status == "wrong", mistake.name


@pytest.mark.parametrize("id", EXERCISES)
def test_sensible_roundings_pass_and_chance_names_no_slip(id):
    exercise = cl.exercise(id)
    truth, names, check = parts(id)
    if exercise.accept or not is_measured(truth) or np.size(truth) > 12:
        pytest.skip("its answer is not a few measurements")
    truth, rng = np.asarray(truth), np.random.default_rng(1)
    for figures in (3, 4, 5):
        assert check(rounded(rounded(truth, figures + 1), figures)).status == "correct"
    spotted_by_rule = {mistake.name for mistake in exercise.mistakes if mistake.when}
    harmless = {None, "too coarse", "partly right", "all the same", *spotted_by_rule}
    named, variants = [], [run(code, dict(names)) for code in exercise.variants]
    for figures in [1, 2, 3, 4, 12] * (1 if exercise.given else 8):
        factors = 10 ** (rng.choice([-1, 1], truth.shape) * rng.uniform(0.05, 0.7, truth.shape))
        guess = rounded(truth * factors, figures)
        if any(np.allclose(guess, v, 0.05, 0) or np.all(guess == rounded(v, 1)) for v in variants):
            continue
        verdict = check(guess)
        assert verdict.status == "wrong" or np.all(guess == rounded(truth, 1)), guess
        if verdict.mistake not in harmless:
            (slip,) = [m for m in exercise.mistakes if m.name == verdict.mistake] or [None]
            is_exact = slip and np.allclose(run(slip.code, dict(names)), guess, rtol=1e-7, atol=0)
            named += [] if is_exact else [(guess, verdict.mistake)]
    assert len(named) <= 1, named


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
