"""The checks follow any valid choice, on both tables. test_explorations_real.py runs the page."""

import numpy as np
import pytest
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import course_lib as cl
from course_lib.checker.catalogue import exercise, lesson_in
from course_lib.checker.snippets import run
from course_lib.checker.variables import lines_that_make
from course_lib.data.catalogue import table_in_use
from course_lib.lessons.folders import find_lesson

LESSON = lesson_in(find_lesson("brain_age"))


def forget_the_table():
    table_in_use.cache_clear()
    for each in LESSON.exercises.values():
        for cached in ("variables", "_lasting_judge"):
            vars(each).pop(cached, None)


@pytest.fixture(params=["stand-in", "published"])
def names(request):
    if request.param == "published":
        request.getfixturevalue("published")
    forget_the_table()
    names, wanted = {}, {"scans", "pilot", "rest", "volumes", "people", "X", "y", "gain", "by_hand"}
    run(lines_that_make(wanted, [*LESSON.exercises.values()][-1].above), names)
    assert names["scans"].attrs["simulated"] == (request.param == "stand-in")
    yield names
    forget_the_table()


def test_the_figure_shows_the_pilot_of_the_table_in_use(names):
    live, pilot = cl.figures.brain_regions(), names["pilot"]
    expected = {name: np.corrcoef(pilot[name], pilot["Age"])[0, 1] for name in names["volumes"]}
    low, high = live.figure.axes[1].get_ylim()
    for name, correlation in expected.items():
        side, region, _ = name.split("_")
        live.set(region=region, side={"lh": "Left", "rh": "Right"}[side])
        assert live.readout["correlation"] == pytest.approx(correlation)
        assert live.readout["rank"] == sum(other <= correlation for other in expected.values())
        assert low < correlation < high


def test_every_region_is_checked_by_its_own_numbers(names):
    pilot, rest, check = names["pilot"], names["rest"], exercise("brain_age.one_region").check
    answers = {}
    for region in names["volumes"][::7]:
        line = np.polyfit(pilot[region], pilot["Age"], 1)
        misses = rest["Age"] - np.polyval(line, rest[region])
        answers[region] = [1000 * line[0], np.sqrt(np.mean(misses**2))]
        assert check(answers[region], region=region).status == "correct"
    first, second = list(answers)[:2]
    assert check(answers[first], region=second).status == "wrong"


def test_any_number_of_folds_can_be_won_and_gives_the_stated_story(names):
    for count in range(4, 11):
        baseline, plain, ridge = (names["by_hand"](alpha, count) for alpha in (1e15, 0, 100))
        assert 0.2 < 1 - plain / baseline < 0.3
        assert 0.1 < plain - ridge < 1
        # The two messages about α leave this stretch to be accepted.
        assert all(plain - names["by_hand"](alpha, count) > 0.1 for alpha in (50, 150))


def test_other_choices_and_known_mistakes_get_the_right_verdicts(names):
    choices = {"region": "lh_insula_volume", "fold_count": 8, "alpha": 60}
    for each in LESSON.exercises.values():
        given = {name: choices[name] for name in each.given}
        solved = {**names, **each.variables, **given}
        run(each.worked, solved)
        assert each.check(run(each.also[0], dict(solved)), **given).status == "correct", each.id
        for mistake in each.mistakes:
            assert each.check(run(mistake.code, dict(solved)), **given).mistake == mistake.name


def test_ridge_rescues_the_pilot_across_the_accepted_penalties(names):
    for alpha in (10, 100, 400):
        solved = {**names, "fold_count": 4, "alpha": alpha}
        error = run(exercise("brain_age.ridge").worked, solved)[1]
        assert error < solved["strangers"]["Age"].std() - 1


def test_the_counts_are_the_documented_ones(names):
    assert run(exercise("brain_age.repeats").worked, names)[:2] == [563, 25]


def test_choosing_one_penalty_flatters_less_than_the_folds_matter(names):
    nested = make_pipeline(StandardScaler(), RidgeCV(alphas=np.logspace(0, 4, 9)))
    best = min(names["by_hand"](alpha, 5) for alpha in (30, 100, 300))
    flattery = names["cv_error"](nested, names["shuffled"](5)) - best
    assert flattery < np.ptp([names["by_hand"](100, count) for count in (4, 5, 10)])
