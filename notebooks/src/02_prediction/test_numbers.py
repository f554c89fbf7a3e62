import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score

import course_lib as cl
from course_lib.data.population import draw_reviews
from tools.figure_checks import drawn, sweep

from .cases import braking_tests, pizza_orders

REVIEWS = cl.load("reviews")
RATINGS = REVIEWS["rating"]
FIT = smf.ols("rating ~ word_count", REVIEWS).fit()


def test_the_new_review_is_predicted_as_statsmodels_does():
    live = cl.figures.beyond_the_data()
    for _ in sweep(live):
        words = live.values["words"]
        expected = FIT.predict(pd.DataFrame({"word_count": [words]})).iloc[0]
        assert live.readout["prediction"] == pytest.approx(expected)
        assert np.ravel(drawn(live, "new review")) == pytest.approx([words, expected])
        assert live.readout["nearby"] == REVIEWS["word_count"].between(words - 2, words + 2).sum()
        assert ("impossible" in live.caption) == (expected < 1)


def test_the_shares_count_the_residuals_within_the_margin():
    live, baseline = cl.figures.sizes_of_misses(), smf.ols("rating ~ 1", REVIEWS).fit()
    for _ in sweep(live):
        margin = live.values["margin"]
        for name, fit in (("share", FIT), ("baseline_share", baseline)):
            assert live.readout[name] == fit.resid.between(-margin, margin).mean()


def test_rmse_meets_mae_only_when_the_misses_are_equal():
    live = cl.figures.one_bad_miss()
    for _ in sweep(live):
        misses, zeros = [0.5] * 9 + [live.values["miss"]], [0] * 10
        assert live.readout["mae"] == pytest.approx(mean_absolute_error(misses, zeros))
        assert live.readout["rmse"] ** 2 == pytest.approx(mean_squared_error(misses, zeros))
        assert live.readout["rmse"] > live.readout["mae"]
    live.set(miss=0.5)
    assert live.readout["rmse"] == live.readout["mae"]


def test_shift_and_stretch_move_every_score_but_the_correlation():
    live = cl.figures.shift_and_stretch()
    for _ in sweep(live):
        stretched = RATINGS.mean() + live.values["stretch"] * (FIT.fittedvalues - RATINGS.mean())
        predicted = stretched + live.values["shift"]
        assert live.readout["correlation"] ** 2 == pytest.approx(FIT.rsquared)
        assert live.readout["r2"] == pytest.approx(r2_score(RATINGS, predicted))
        assert live.readout["rmse"] ** 2 == pytest.approx(mean_squared_error(RATINGS, predicted))
        assert live.readout["bias"] == pytest.approx((predicted - RATINGS).mean())
        shifts, curve = drawn(live, "R²")
        assert curve[::10] == pytest.approx(
            [r2_score(RATINGS, stretched + s) for s in shifts[::10]]
        )
        assert live.figure.axes[1].get_ylim()[0] < curve.min() < curve.max() < FIT.rsquared + 1e-9


def test_a_score_on_its_own_rows_flatters_a_line_more_when_they_are_few():
    x, y = draw_reviews(50_000, seed=0)[["word_count", "rating"]].to_numpy().T

    def flattery(n):
        gaps = []
        for rows in np.arange(40_000).reshape(-1, n)[:400]:
            line = np.polyfit(x[rows], y[rows], 1)
            own, new = (
                np.mean((y[r] - np.polyval(line, x[r])) ** 2) for r in (rows, np.s_[40_000:])
            )
            gaps.append(new - own)
        return np.mean(gaps)

    assert flattery(10) > 3 * abs(flattery(200))


def test_the_braking_line_has_a_high_r_squared_and_falls_short_at_both_ends():
    stops = cl.load("braking_tests")
    pd.testing.assert_frame_equal(stops, braking_tests())
    fit = smf.ols("distance_m ~ speed_kmh", stops).fit()
    above = (fit.resid > 0).groupby(pd.cut(stops["speed_kmh"], 7), observed=True).mean()
    assert fit.rsquared > 0.96
    assert above.iloc[[0, -1]].min() > 0.85 and above.iloc[2:5].max() < 0.25


def test_the_pizza_app_loses_to_the_baseline_until_its_bias_is_removed():
    orders = cl.load("pizza_orders")
    pd.testing.assert_frame_equal(orders, pizza_orders())
    app, real = orders["app_minutes"], orders["real_minutes"]
    assert app.corr(real) > 0.9 and round((real - app).mean()) == 9
    for score in (mean_absolute_error, mean_squared_error):
        baseline = score(real, np.full(len(real), 30))
        assert 2 * score(real, app + 9) < baseline < score(real, app) / 1.3
