import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl
from course_lib.data.population import TRUE_NOISE
from course_lib.models.simulation import Refits, with_intercept
from tools.figure_checks import drawn, sweep

from .cases import drone_flights, repairs
from .figures import (
    exact_reviews,
)

REVIEWS = cl.load("reviews")


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def test_the_bell_is_the_fitted_model():
    live, model = cl.figures.spread_round_line(), smf.ols("rating ~ word_count", REVIEWS).fit()
    for _ in sweep(live):
        words = live.values["words"]
        nearby = REVIEWS["rating"][REVIEWS["word_count"].between(words - 1, words + 1)]
        centre = model.predict(pd.DataFrame({"word_count": [words]})).iloc[0]
        expected = [centre, np.sqrt(model.scale), nearby.mean(), nearby.std()]
        assert list(live.readout.values()) == pytest.approx(expected)


def test_both_bands_match_statsmodels_and_only_one_vanishes():
    live = cl.figures.two_bands()
    for _ in sweep(live):
        x, y = (column[: live.values["n"]] for column in exact_reviews(live.values["sample"]))
        at_twenty = ols(x, y).get_prediction([1, 20])
        assert live.readout["mean_margin"] == pytest.approx(np.ptp(at_twenty.conf_int()) / 2)
        case_ends = at_twenty.conf_int(obs=True)[0]
        assert live.readout["case_margin"] == pytest.approx(np.ptp(case_ends) / 2)
        assert drawn(live, "95% for one new review")[1][20] == pytest.approx(case_ends[0])
    live.set(n=10_000)
    assert live.readout["mean_margin"] < 0.03
    assert live.readout["case_margin"] == pytest.approx(1.96 * TRUE_NOISE, rel=0.03)


def test_the_band_for_the_mean_holds_the_truth_at_each_length_but_less_often_at_all():
    x, grid = exact_reviews(0)[0][:30], with_intercept(np.arange(31))
    errors = np.random.default_rng(0).standard_normal((30, 4000))
    low, high = Refits(with_intercept(x), errors).mean_intervals(grid)
    held = (low < 0) & (high > 0)
    assert held.mean(axis=1) == pytest.approx(0.95, abs=0.012)
    assert held.all(axis=0).mean() < 0.92


def test_the_repairs_are_skewed_round_a_straight_line_with_equal_spread():
    assert cl.load("repairs").to_numpy() == pytest.approx(repairs().to_numpy())
    parts, minutes = repairs().to_numpy().T
    model = ols(parts, minutes)
    low, high = model.get_prediction().conf_int(obs=True, alpha=0.1).T
    assert (minutes < low).sum() == 0
    assert (minutes > high).mean() > 0.07
    assert stats.levene(model.resid[parts < 8], model.resid[parts >= 8]).pvalue > 0.2
    assert ols(np.column_stack([parts, parts**2]), minutes).pvalues[2] > 0.2


def test_the_average_drone_flight_is_long_enough_but_a_quarter_are_not():
    assert cl.load("drone_flights").to_numpy() == pytest.approx(drone_flights().to_numpy())
    loaded = ols(*drone_flights().to_numpy().T).get_prediction([1, 2])
    assert loaded.conf_int(obs=True)[0, 0] < 21 < loaded.conf_int()[0, 0]
    minutes = drone_flights(n=1_000_000).query("load_kg == 2")["minutes"]
    assert (minutes < 21).mean() + (minutes == 21).mean() / 2 == pytest.approx(0.26, abs=0.008)
