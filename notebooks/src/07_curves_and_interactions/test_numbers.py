import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.interpolate import CubicSpline

import course_lib as cl
from course_lib.data.population import draw_reviews
from tools.figure_checks import drawn, sweep

from .cases import pupils, tomato_plants

REVIEWS = cl.load("reviews")


def test_the_pieces_add_up_to_scipys_natural_spline():
    live = cl.figures.spline_pieces()
    for _ in sweep(live):
        heights = [3 + live.values[name] for name in ("first", "second", "third", "fourth")]
        spline = CubicSpline(np.linspace(18, 80, 4), heights, bc_type="natural")
        ages, curve = drawn(live, "your curve")
        assert curve == pytest.approx(spline(ages))
        misses = REVIEWS["rating"] - spline(REVIEWS["age"])
        assert live.readout["sse"] == pytest.approx((misses**2).sum())


def test_the_button_reaches_the_formulas_spline():
    live = cl.figures.spline_pieces()
    least = smf.ols("rating ~ cr(age, df=3, constraints='center')", REVIEWS).fit().ssr
    live.controls["fit"].click()
    assert live.readout["least_sse"] == pytest.approx(least)
    assert live.readout["sse"] == pytest.approx(least, abs=0.03)


def test_both_curves_past_the_data_match_library_fits():
    live = cl.figures.past_the_data()
    for _ in sweep(live):
        columns, sample = live.values["columns"], live.values["sample"]
        seen = (draw_reviews(seed=sample) if sample else REVIEWS).query("30 <= age <= 68")
        polynomial = np.polynomial.Polynomial.fit(seen["age"], seen["rating"], columns)
        spline = smf.ols(f"rating ~ cr(age, df={columns}, constraints='center')", seen).fit()
        assert live.readout["polynomial"] == pytest.approx(polynomial(80))
        assert live.readout["spline"] == pytest.approx(
            spline.predict(pd.DataFrame({"age": [80]})).iloc[0]
        )


def test_the_true_curve_is_the_populations():
    many = draw_reviews(100_000, seed=7)
    ages, truth = drawn(cl.figures.past_the_data(), "truth")
    fitted = np.polyval(np.polyfit(many["age"], many["rating"], 2), ages)
    assert truth == pytest.approx(fitted, abs=0.02)


@pytest.mark.parametrize(
    ("logged", "formula"),
    [
        ("neither", "food_spending ~ income"),
        ("income only", "food_spending ~ np.log(income)"),
        ("food spending only", "np.log(food_spending) ~ income"),
        ("both", "np.log(food_spending) ~ np.log(income)"),
    ],
)
def test_a_doubling_matches_statsmodels(logged, formula):
    live, fit = cl.figures.doubling_income(), smf.ols(formula, cl.load("engel")).fit()
    for income in (400, 1000, 1500):
        live.set(logged=logged, income=income)
        predicted = fit.predict(pd.DataFrame({"income": np.array([income, 2 * income])}))
        before, after = np.exp(predicted) if formula.startswith("np.log") else predicted
        assert live.readout["slope"] == pytest.approx(fit.params.iloc[1])
        assert live.readout["francs"] == pytest.approx(after - before)
        assert live.readout["ratio"] == pytest.approx(after / before)


def test_the_fan_is_the_best_fit_for_the_chosen_product():
    live = cl.figures.fanning_lines()
    for _ in sweep(live):
        weight, words = live.values["interaction"], live.values["words"]
        rest = REVIEWS.eval(f"rating = rating - {weight} * word_count * children_in_home")
        fit = smf.ols("rating ~ word_count + children_in_home", rest).fit()
        assert live.readout["sse"] == pytest.approx(fit.ssr)
        assert live.readout["per_child"] == pytest.approx(fit.params.iloc[2] + weight * words)
        assert live.readout["slopes"] == pytest.approx(fit.params.iloc[1] + weight * np.arange(4))


def test_the_button_finds_the_least_squares_product():
    live = cl.figures.fanning_lines()
    live.set(interaction=0)
    live.controls["refit"].click()
    fit = smf.ols("rating ~ word_count * children_in_home", REVIEWS).fit()
    assert live.values["interaction"] == pytest.approx(fit.params.iloc[3], abs=0.0005)


def test_a_prediction_beyond_the_axis_is_said_to_be_off_the_chart():
    live, counts = cl.figures.past_the_data(), set()
    for columns in range(2, 9):
        live.set(columns=columns)
        beyond = sum(not 1.5 <= live.readout[name] <= 4.7 for name in ("polynomial", "spline"))
        assert live.caption.count("off the chart") == beyond
        counts.add(beyond)
    assert {0, 1} <= counts


@pytest.mark.parametrize("recipe", [pupils, tomato_plants])
def test_a_case_file_follows_its_recipe(recipe):
    pd.testing.assert_frame_equal(cl.load(recipe.__name__), recipe(), check_dtype=False)


def test_the_crop_is_level_past_eight_hours():
    for plants in (tomato_plants(), tomato_plants(20_000)):
        low, high = (
            smf.ols("crop_g ~ light_hours", plants.query("light_hours > 8"))
            .fit()
            .conf_int()
            .iloc[1]
        )
        assert -6 < low < 0 < high < 6


def test_the_app_helps_weak_pupils_most():
    fit = smf.ols("june ~ september * app", pupils(50_000)).fit()
    gains = fit.params["app"] + fit.params["september:app"] * np.array([35, 57.5, 75])
    assert gains == pytest.approx([8, 3.5, 0], abs=0.2)


def test_the_model_answer_quotes_the_fit():
    fan = smf.ols("rating ~ word_count * children_in_home", REVIEWS).fit()
    ends = [fan.t_test([0, 1, 0, children]).conf_int()[0] for children in (0, 3)]
    slopes = [fan.params["word_count"], *np.ravel(ends)]
    assert all(f"{abs(10 * s):.2f}" in cl.writing("07.rewrite").model_answer for s in slopes)
