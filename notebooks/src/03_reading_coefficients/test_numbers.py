import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

import course_lib as cl
from course_lib.data.population import TRUE_INTERCEPT, TRUE_NOISE, TRUE_SLOPE
from tools.figure_checks import drawn, sweep

from .cases import TONNES_PER_KG, wheat_trial
from .figures import lengths_and_errors


def samples(n, noise):
    lengths, errors = (each[:, :n] for each in lengths_and_errors())
    return lengths, TRUE_INTERCEPT + TRUE_SLOPE * lengths + noise * errors


def fit(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


def test_the_pile_holds_the_slopes_of_the_samples_drawn():
    live = cl.figures.slopes_pile_up()
    for _ in sweep(live):
        x, y = (each[: live.values["drawn"]] for each in samples(live.values["n"], TRUE_NOISE))
        latest, slopes = fit(x[-1], y[-1]), [np.polyfit(*s, 1)[0] for s in zip(x, y, strict=True)]
        assert live.readout["slope"] == pytest.approx(latest.params[1])
        assert live.readout["std_error"] == pytest.approx(latest.bse[1])
        assert np.polyfit(*drawn(live, "latest fit"), 1)[::-1] == pytest.approx(latest.params)
        assert live.readout["mean"] == pytest.approx(np.mean(slopes))
        if len(slopes) > 1:
            assert live.readout["spread"] == pytest.approx(np.std(slopes, ddof=1))
        low, high = live.figure.axes[1].get_xlim()
        assert low < min(slopes) <= max(slopes) < high


@pytest.mark.parametrize("n", [100, 400, 1000])
def test_the_pile_is_centred_on_the_truth_and_narrows_with_root_n(n):
    live = cl.figures.slopes_pile_up()
    live.set(n=n)
    theory = TRUE_NOISE / (lengths_and_errors()[0].std() * np.sqrt(n))
    assert live.readout["spread"] == pytest.approx(theory, rel=0.07)
    assert live.readout["mean"] == pytest.approx(TRUE_SLOPE, abs=3 * theory / np.sqrt(1000))


def test_the_tails_match_scipy_and_the_simulation():
    live = cl.figures.tails_of_t()
    few = cl.load("ten_reviews")
    ours = stats.linregress(few["word_count"], few["rating"])
    assert live.readout["p"] == pytest.approx(ours.pvalue, rel=0.01)
    t, heights = drawn(live, "t distribution")
    assert heights == pytest.approx(stats.t.pdf(t, 8) * 10_000 * 0.2)
    for _ in sweep(live):
        p = 2 * stats.t.sf(abs(live.values["t"]), 8)
        assert live.readout["p"] == pytest.approx(p)
        assert live.readout["share"] == pytest.approx(p, abs=3 * np.sqrt(p * (1 - p) / 10_000))


def test_the_intervals_match_statsmodels_and_cover_at_their_level():
    live = cl.figures.hundred_intervals()
    for _ in sweep(live):
        level, first = live.values["level"] / 100, 100 * live.values["batch"]
        x, y = (a[first : first + 100] for a in samples(live.values["n"], live.values["noise"]))
        ends = np.array([fit(*s).conf_int(1 - level)[1] for s in zip(x, y, strict=True)])
        caught = (ends[:, 0] < TRUE_SLOPE) & (ends[:, 1] > TRUE_SLOPE)
        assert live.readout["caught"] == caught.sum()
        assert drawn(live, "catches it")[1].reshape(-1, 3)[:, :2] == pytest.approx(ends[caught])
        assert live.readout["width"] == pytest.approx(np.ptp(ends, axis=1).mean(), rel=0.06)
        error = np.sqrt(level * (1 - level) / 1000)
        assert live.readout["coverage"] == pytest.approx(level, abs=3 * error)


def test_the_growing_sample_matches_scipy_and_its_interval_agrees_with_p():
    live = cl.figures.tiny_effect()
    for _ in sweep(live):
        n = live.values["n"]
        x, errors = (each.ravel()[:n] for each in lengths_and_errors())
        line = stats.linregress(x, live.values["truth"] * x + TRUE_NOISE * errors)
        ends = stats.t.interval(0.95, n - 2, line.slope, line.stderr)
        assert live.readout["slope"] == pytest.approx(line.slope)
        assert live.readout["p"] == pytest.approx(line.pvalue, rel=1e-6, abs=0)
        assert live.readout["r2"] == pytest.approx(line.rvalue**2)
        assert (live.readout["low"], live.readout["high"]) == pytest.approx(ends)
        assert (line.pvalue < 0.05) == (ends[0] * ends[1] > 0) == ("not" not in live.caption)


def test_the_share_of_false_alarms_is_that_of_simulated_studies():
    rng, rounds = np.random.default_rng(0), 200
    x, y = stats.zscore(rng.standard_normal((2, rounds * 900, 12)), axis=2)
    r = (x * y).mean(axis=1)
    t = r * np.sqrt(10 / (1 - r**2))
    false_alarms = np.sum(np.abs(t) > stats.t.ppf(0.975, 10)) / rounds
    share = round(false_alarms / (false_alarms + 70), 2)
    assert cl.exercise("03.false_alarms").check(share).status == "correct"
    assert cl.exercise("03.false_alarms").check(0.05).mistake == "p as P(null)"


def test_an_interval_may_be_rounded_as_the_report_was():
    check = cl.exercise("03.interval").check
    assert check([-0.2, 6.4]).status == "correct"
    assert check([-0.201, 6.401]).mistake == "n − 1 degrees of freedom"


def test_rounded_answers_get_fair_verdicts():
    for p in (0.065, 0.066):
        assert cl.exercise("03.p_value").check(p).status == "correct"
    assert cl.exercise("03.std_error").check(0.02).mistake in (None, "too coarse")
    assert cl.exercise("03.std_error").check(0.019).status == "correct"


def test_the_four_studies_p_values_follow_from_their_rows():
    p = 2 * stats.norm.sf(np.array([0.1, 0.2, 0.4, 1.3]) / [0.45, 0.05, 0.15, 0.3])
    assert (round(p[0], 2), round(p[2], 3)) == (0.82, 0.008)
    assert p[[1, 3]].max() < 0.001


def test_the_wheat_trial_is_significant_but_cannot_answer_the_farmer():
    assert cl.load("wheat_trial").to_numpy() == pytest.approx(wheat_trial().to_numpy())
    model = fit(*wheat_trial().to_numpy().T)
    low, high = 50 * model.conf_int()[1]
    assert model.pvalues[1] < 0.001
    assert low < 50 * TONNES_PER_KG < 0.4 < 50 * model.params[1] < high
    many = fit(*wheat_trial(plots=200_000).to_numpy().T)
    assert 50 * many.params[1] == pytest.approx(0.35, abs=0.005)
