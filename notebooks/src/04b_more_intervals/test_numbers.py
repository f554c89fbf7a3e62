import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

import course_lib as cl
from tools.figure_checks import drawn, sweep

from . import bands
from .cases import house_moves, share_of_moves_over
from .figures import (
    KILOMETRES,
    delivery_minutes,
    past_deliveries,
)

REVIEWS = cl.load("reviews")
GRID = sm.add_constant(KILOMETRES)


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def true_share_below(minutes, uneven, skew):
    """At each distance, from the courier's distribution in closed form."""
    standard = (minutes - 15 - 1.5 * KILOMETRES) / (4 + uneven * (KILOMETRES - 10.5) / 3)
    if not skew:
        return stats.norm.cdf(standard)
    noise = stats.lognorm(0.6 * skew)
    return noise.cdf(noise.mean() + noise.std() * standard)


def test_the_bootstrap_figure_refits_real_resamples():
    x, y = REVIEWS[["word_count", "rating"]].head(60).to_numpy().T
    resamples = np.random.default_rng(4).integers(60, size=(1000, 60))
    heights = np.array([np.polyval(np.polyfit(x[rows], y[rows], 1), 20) for rows in resamples])
    live = cl.figures.bootstrap_band()
    for _ in sweep(live):
        so_far = heights[: live.values["resamples"]]
        assert live.readout["latest"] == pytest.approx(so_far[-1])
        if len(so_far) > 40:
            ends = [live.readout["low"], live.readout["high"]]
            assert ends == pytest.approx(np.quantile(so_far, [0.025, 0.975]))


@pytest.mark.parametrize("seed", range(8))
def test_the_quantile_line_solves_its_linear_programme(seed):
    rng = np.random.default_rng(seed)
    x, share = rng.choice(KILOMETRES, 120), rng.choice([0.05, 0.5, 0.95])
    y = delivery_minutes(x, rng.standard_normal(120), *rng.random(2))
    dual = optimize.linprog(-y, A_eq=[x**0, x], b_eq=[0, 0], bounds=(share - 1, share))
    intercept, slope = bands.quantile_line(x, y, share)
    misses = y - intercept - slope * x
    assert np.maximum(share * misses, (share - 1) * misses).sum() == pytest.approx(-dual.fun)


def reference_band(method, x, y):
    if method == "Usual formula":
        return ols(x, y).get_prediction(GRID).conf_int(obs=True, alpha=0.1).T
    if method == "Bayesian":
        # A conjugate prior acts as one more row, which speaks only of the slope.
        design = np.vstack([sm.add_constant(x), [0, np.sqrt(bands.PRIOR_CASES * x.var())]])
        return sm.OLS([*y, 0], design).fit().get_prediction(GRID).conf_int(obs=True, alpha=0.1).T
    if method == "Quantile regression":
        return [sm.QuantReg(y, sm.add_constant(x)).fit(q).predict(GRID) for q in (0.05, 0.95)]
    if method == "Split conformal":
        fit = ols(x[:500], y[:500])
        misses = pd.Series(y[500:] - fit.predict(sm.add_constant(x[500:]))).abs()
        return fit.predict(GRID) + np.array([[-1], [1]]) * misses.nsmallest(451).max()
    # In a large sample the bootstrap's band approaches the sandwich formula's.
    return ols(x, y).get_robustcov_results("HC0").get_prediction(GRID).conf_int(alpha=0.1).T


def test_each_method_matches_statsmodels_and_its_true_coverage():
    live = cl.figures.interval_methods()
    for setting in sweep(live):
        method, uneven, skew, sample = live.values.values()
        low, high = reference_band(method, *past_deliveries(sample, uneven, skew))
        room = 0.06 if method.startswith("Bootstrap") else 0.005
        assert drawn(live, "this method's 90% band")[1] == pytest.approx(low, abs=room), setting
        assert live.readout["width"] == pytest.approx(np.mean(high - low), abs=room)
        early, not_late = (true_share_below(edge, uneven, skew) for edge in (low, high))
        assert live.readout["early"] == pytest.approx(early.mean(), abs=0.008)
        assert live.readout["late"] == pytest.approx(1 - not_late.mean(), abs=0.008)
        assert live.readout["coverage"] == pytest.approx(np.mean(not_late - early), abs=0.008)
        assert drawn(live, "this method")[1] / 100 == pytest.approx(not_late - early, abs=0.04)


def coverage_over_samples(band, n, uneven, skew):
    """True coverage: 1,000 samples × distances."""
    rng = np.random.default_rng(0)
    x = rng.choice(KILOMETRES, (1000, n))
    y = delivery_minutes(x, rng.standard_normal(x.shape), uneven, skew)
    ends = np.array([band(*sample, KILOMETRES, 0.9) for sample in zip(x, y, strict=True)])
    return np.diff(true_share_below(ends, uneven, skew), axis=1)[:, 0]


def test_the_formula_covers_at_every_distance_when_its_model_is_true():
    coverage = coverage_over_samples(bands.formula_band, 30, 0, 0)
    assert coverage.mean(axis=0) == pytest.approx(0.9, abs=0.008)


def test_conformal_covers_on_average_but_not_at_each_distance_or_in_each_sample():
    coverage = coverage_over_samples(bands.conformal_band, 58, 1, 1)
    assert coverage.mean() == pytest.approx(27 / 30, abs=0.006)
    assert coverage[:, -1].mean() < 0.82
    assert np.mean(coverage.mean(axis=1) < 0.85) > 0.1


def test_quantile_regression_covers_too_little_in_a_small_sample():
    assert coverage_over_samples(bands.quantile_band, 30, 0, 0).mean() < 0.86


def test_the_posterior_is_the_prior_times_the_likelihood():
    live, slopes = cl.figures.prior_and_posterior(), np.linspace(-0.3, 0.3, 60_001)
    for _ in sweep(live):
        centre, spread, n = live.values.values()
        line = stats.linregress(REVIEWS["word_count"][:n], REVIEWS["rating"][:n])
        logs = stats.norm.logpdf(slopes, centre, spread)
        logs += stats.norm.logpdf(line.slope, slopes, line.stderr)
        weights = np.exp(logs - logs.max()) / np.exp(logs - logs.max()).sum()
        assert live.readout["mean"] == pytest.approx(weights @ slopes, abs=1e-6)
        ends = np.interp([0.025, 0.975], weights.cumsum(), slopes)
        assert [live.readout["low"], live.readout["high"]] == pytest.approx(ends, abs=2e-5)


def test_nine_moves_in_ten_finish_within_the_times_that_the_verdict_reveals():
    assert cl.load("house_moves").to_numpy() == pytest.approx(house_moves().to_numpy())
    many = house_moves(n=1_000_000).groupby("volume_m3")["hours"].quantile(0.9)
    assert many[[10, 55]].tolist() == pytest.approx([2.7, 9.3], abs=0.07)
    for volume in (10, 55):
        assert share_of_moves_over(many[volume], volume) == pytest.approx(0.1, abs=0.008)
