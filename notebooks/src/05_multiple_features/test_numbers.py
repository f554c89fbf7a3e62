import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl
from tools.figure_checks import drawn, sweep

from .cases import barley_fields
from .figures import confounded_reviews, critic_samples

REVIEWS = cl.load("reviews")


def test_the_dial_gives_the_two_slopes_of_statsmodels():
    live = cl.figures.confounder_dial()
    for _ in sweep(live):
        link, effect = live.values["link"], live.values["effect"]
        table = pd.DataFrame(np.transpose(confounded_reviews(link, effect)), columns=list("xzy"))
        simple, adjusted = (smf.ols(formula, table).fit() for formula in ("y ~ x", "y ~ x + z"))
        assert table["x"].corr(table["z"]) == pytest.approx(link)
        assert live.readout["simple"] == pytest.approx(simple.params["x"])
        assert live.readout["adjusted"] == pytest.approx(adjusted.params["x"])
        assert abs(live.readout["adjusted"] + 0.025) < 2 * adjusted.bse["x"]
        borrowed = effect * link * table["z"].std() / table["x"].std()
        assert live.readout["simple"] == pytest.approx(-0.025 + borrowed, abs=0.006)
        ends, heights = (values[:2] for values in drawn(live, "adjusted"))
        obscure = pd.DataFrame({"x": ends, "z": 2})
        assert heights == pytest.approx(adjusted.predict(obscure).to_numpy())


def test_the_residuals_run_from_the_simple_slope_to_the_adjusted():
    live, slopes = cl.figures.residuals_on_residuals(), []
    for removed in range(0, 101, 20):
        live.set(removed=removed)
        slopes.append(live.readout["slope"])
    for slope, more in ((slopes[0], ""), (slopes[-1], " + total_reviews")):
        fit = smf.ols(f"rating ~ word_count{more}", REVIEWS).fit()
        assert slope == pytest.approx(fit.params["word_count"])
    assert slopes == sorted(slopes)


def test_the_graph_is_the_seven_feature_model():
    live = cl.figures.contribution_graph()
    means = REVIEWS[[*live.values, "age", "review_year", "release_year"]].mean()
    model = smf.ols("rating ~ " + " + ".join(means.index), REVIEWS).fit()
    for _ in sweep(live):
        case = pd.DataFrame([{**means, **live.values}])
        assert live.readout["prediction"] == pytest.approx(model.predict(case).iloc[0])
        for name, value in live.values.items():
            assert live.readout[name] == pytest.approx(model.params[name] * (value - means[name]))


def test_the_critics_spreads_follow_their_closed_forms():
    live = cl.figures.collinear_critics()
    for _ in sweep(live):
        r, n = live.values["correlation"], live.values["n"]
        design, ratings = critic_samples(r, n)
        assert np.corrcoef(design[:, 1:].T)[0, 1] == pytest.approx(r, abs=1e-9)
        fits = np.linalg.lstsq(design, ratings)[0]
        assert fits[:, 0] == pytest.approx(sm.OLS(ratings[:, 0], design).fit().params)
        assert live.readout["coefficient_spread"] == pytest.approx(fits[1].std())
        unit = 0.5 / np.sqrt(n)
        expected = {
            "coefficient_spread": unit / np.sqrt(1 - r**2),
            "agree_spread": unit * np.sqrt(1 + 2 / (1 + r)),
            "differ_spread": unit * np.sqrt(1 + 2 / (1 - r)),
        }
        assert {name: live.readout[name] for name in expected} == pytest.approx(expected, rel=0.07)
        spread = expected["coefficient_spread"]
        assert fits[1:].mean(axis=1) == pytest.approx(0.3, abs=3 * spread / np.sqrt(1000))
        assert live.readout["wrong_sign"] == pytest.approx(stats.norm.cdf(-0.3 / spread), abs=0.04)


def test_the_barley_file_follows_its_recipe_and_only_one_model_finds_the_truth():
    pd.testing.assert_frame_equal(cl.load("barley_fields"), barley_fields(), check_dtype=False)
    many = barley_fields(50_000)
    alone, soil, both = (
        smf.ols(f"harvest_kg ~ fertiliser_kg{more}", many).fit().params["fertiliser_kg"]
        for more in ("", " + soil_score", " + soil_score + height_cm")
    )
    assert alone < 0 and (soil, both) == pytest.approx((12, 0), abs=0.3)
    sample = smf.ols("harvest_kg ~ fertiliser_kg + soil_score", barley_fields()).fit()
    assert abs(sample.params["fertiliser_kg"] - 12) < sample.bse["fertiliser_kg"]


def test_the_model_answer_quotes_the_fits():
    alone, held = (
        smf.ols(f"rating ~ word_count{more}", REVIEWS).fit() for more in ("", " + total_reviews")
    )
    slopes = [alone.params.iloc[1], held.params.iloc[1], *held.conf_int().iloc[1]]
    assert all(f"{-10 * slope:.2f}" in cl.writing("05.reply").model_answer for slope in slopes)
