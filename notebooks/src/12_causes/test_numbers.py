import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import course_lib as cl
from course_lib.checker.practice.kinds import find_kinds
from course_lib.checker.snippets import run
from tools.figure_checks import sweep

from . import figures, recipes


@pytest.mark.parametrize(
    ("with_x", "with_y", "truth", "unadjusted", "adjusted"),
    [
        # From the three variables' covariances, with arrows of 0.8 and a direct effect of 0.5.
        ("Z → X", "Z → Y", 0.5, 0.5 + 0.64 / 1.64, 0.5),
        ("X → Z", "Z → Y", 1.14, 1.14, 0.5),
        ("X → Z", "Y → Z", 0.5, 0.5, 0.5 - 1.2 * 0.8 / 1.64),
        ("no arrow", "Y → Z", 0.5, 0.5, 0.5 / 1.64),
        ("no arrow", "Z → Y", 0.5, 0.5, 0.5),
        ("Z → X", "no arrow", 0.5, 0.5, 0.5),
        ("X → Z", "no arrow", 0.5, 0.5, 0.5),
    ],
)
def test_each_diagram_has_the_bias_that_algebra_gives(with_x, with_y, truth, unadjusted, adjusted):
    live = cl.figures.adjust_or_not()
    for adjust, expected in [(False, unadjusted), (True, adjusted)]:
        live.set(with_x=with_x, with_y=with_y, adjust=adjust)
        assert live.readout["mean"] == pytest.approx(expected, abs=0.015)
        assert live.readout["truth"] == pytest.approx(truth)
        assert ("unbiased" in live.caption) == (expected == truth)
    x, y, z = (each[0] for each in figures.three_variables(with_x, with_y))
    by_statsmodels = smf.ols("y ~ x + z", pd.DataFrame({"x": x, "y": y, "z": z})).fit().params["x"]
    assert figures._estimates(with_x, with_y, True)[0] == pytest.approx(by_statsmodels)


def test_the_arrows_never_form_a_circle():
    live = cl.figures.adjust_or_not()
    live.controls["with_y"].value = "Y → Z"
    assert live.values["with_x"] == "no arrow"


def test_the_slope_among_the_admitted():
    table = pd.DataFrame(dict(zip(["test", "interview"], figures.applicants(), strict=True)))
    live = cl.figures.only_the_admitted()
    for _ in sweep(live):
        top = table.loc[table.sum(axis=1).nlargest(5 * live.values["share"]).index]
        expected = smf.ols("interview ~ test", top).fit().params["test"]
        assert live.readout["slope"] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("noise", [0, 9, 14])
def test_the_fall_is_the_unreliable_share_of_the_distance_from_the_mean(noise):
    live = cl.figures.measured_twice()
    live.set(noise=noise)
    expected = (live.readout["before"] - 135) * noise**2 / (noise**2 + 12**2)
    error = 1.3 * noise / np.sqrt(np.sum(figures.two_readings(noise)[0] >= 150))
    assert live.readout["fall"] == pytest.approx(expected, abs=2 * error + 1e-9)


@pytest.mark.parametrize(
    ("name", "formula", "truth"),
    [("commuters", "pressure ~ cycles + age", -5), ("bakeries", "autumn ~ coached + spring", 10)],
)
def test_each_table_is_its_recipe_and_the_right_model_finds_the_truth(name, formula, truth):
    recipe = getattr(recipes, name)
    pd.testing.assert_frame_equal(cl.load(name), recipe(), check_dtype=False)
    assert smf.ols(formula, recipe(300_000)).fit().params.iloc[1] == pytest.approx(truth, rel=0.04)
    low, high = smf.ols(formula, recipe()).fit().conf_int().iloc[1]
    assert low < truth < high


def test_the_model_answer_quotes_the_fit():
    model = smf.ols("pressure ~ cycles + age", cl.load("commuters")).fit()
    high, low = -model.conf_int().loc["cycles"]
    words = f"{-model.params['cycles']:.1f} mmHg lower (95% interval {low:.1f} to {high:.1f})"
    assert words in cl.writing("12.cycling_note").model_answer


@pytest.mark.parametrize("name", ["third_variable", "which_effect", "trial_with_baseline"])
def test_a_problems_solution_is_on_average_its_stated_truth(name):
    problems = [find_kinds(f"12.{name}")[0].draw(seed) for seed in range(60)]
    truths = [float(each.truth.split(" is ")[1].split()[0]) for each in problems]
    answers = [run(each.also[0], {"data": each.data}) for each in problems]
    assert np.mean(np.divide(answers, truths)) == pytest.approx(1, abs=0.1)
