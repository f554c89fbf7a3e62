import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl
from tools.figure_checks import drawn, sweep

from .cases import deliveries

REVIEWS = cl.load("reviews")


def test_each_reference_matches_statsmodels_and_predicts_the_group_means():
    live = cl.figures.reference_level()
    means = REVIEWS.groupby("season")["rating"].mean().to_numpy()
    for _ in sweep(live):
        fit = smf.ols(f"rating ~ C(season, Treatment('{live.values['reference']}'))", REVIEWS).fit()
        assert live.readout["coefficients"] == pytest.approx(fit.params.to_numpy())
        assert live.readout["predictions"] == pytest.approx(means)
        assert live.readout["sse"] == pytest.approx(fit.ssr)
        assert live.readout["significant"] == (fit.pvalues.iloc[1:] < 0.05).sum()
        ends = drawn(live, "95% interval")[1].reshape(3, 3)[:, :2]
        assert ends == pytest.approx(fit.conf_int().to_numpy()[1:])


def test_f_is_scipys_for_the_points_drawn():
    live = cl.figures.group_means_and_f()
    for _ in sweep(live):
        expected = stats.f_oneway(*drawn(live, "review")[1].reshape(4, -1))
        assert live.readout["f"] == pytest.approx(expected.statistic)
        assert live.readout["p_value"] == pytest.approx(expected.pvalue)


@pytest.mark.parametrize("size", [5, 20, 80])
@pytest.mark.parametrize("gap", [0, 0.3, 0.6])
def test_the_share_detected_follows_the_noncentral_f(gap, size):
    live = cl.figures.group_means_and_f()
    live.set(gap=gap, size=size, noise=0.5)
    df = 3, 4 * (size - 1)
    shift = size * 4 * np.var(gap * np.array([-0.2, 0.1, 0.5, -0.5])) / 0.5**2
    power = stats.ncf.sf(stats.f.isf(0.05, *df), *df, shift) if gap else 0.05
    error = np.sqrt(power * (1 - power) / 2000)
    assert live.readout["detected"] == pytest.approx(power, abs=3.5 * error + 1e-3)


def test_raw_and_adjusted_means_match_statsmodels():
    live = cl.figures.raw_and_adjusted_means()
    for _ in sweep(live):
        shown = live.readout
        table = pd.DataFrame({name: shown[name] for name in ("words", "ratings", "summer")})
        at = pd.DataFrame({"summer": [True, False], "words": table["words"].mean()})
        fits = [smf.ols(f"ratings ~ summer{more}", table).fit() for more in ("", " + words")]
        relabelled = [fits[1].predict(table.assign(summer=s)).mean() for s in (True, False)]
        low, high = np.vstack([fit.get_prediction(at).conf_int() for fit in fits]).T
        assert shown["raw"] == pytest.approx(
            table.groupby("summer")["ratings"].mean().to_numpy()[::-1]
        )
        assert shown["adjusted"] == pytest.approx(relabelled)
        assert (shown["low"], shown["high"]) == (pytest.approx(low), pytest.approx(high))
        gap = fits[1].params.iloc[1]
        assert abs(gap - live.values["effect"]) < 2 * fits[1].bse.iloc[1]


def test_the_couriers_share_a_mean_and_spread_but_not_a_shape():
    pd.testing.assert_frame_equal(cl.load("deliveries"), deliveries(), check_dtype=False)
    many = deliveries(20_000).groupby("courier")["minutes"]
    assert many.mean().to_numpy() == pytest.approx(40, abs=0.3)
    assert many.std().to_numpy() == pytest.approx(12.3, abs=0.3)
    near_forty = deliveries().query("38 <= minutes <= 50")["courier"].value_counts()
    assert near_forty.get("Scooter", 0) <= 2 and near_forty[["Bicycle", "Car", "Van"]].min() > 20


def test_the_model_answer_quotes_the_fits():
    raw, length, both = (
        smf.ols(f"rating ~ C(season, Treatment('Winter')){more}", REVIEWS).fit()
        for more in ("", " + word_count", " + word_count + total_reviews")
    )
    writing = cl.writing("06.blog")
    gaps = [raw.params.iloc[3], *raw.conf_int().iloc[3], both.params.iloc[3]]
    assert all(f"{gap:.2f}" in writing.model_answer for gap in gaps)
    assert f"{length.params.iloc[3]:.2f}" in writing.prompt
