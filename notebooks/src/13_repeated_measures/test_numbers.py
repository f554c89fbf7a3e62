from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl

from . import cases, figures, figures_films, studies

pytestmark = pytest.mark.filterwarnings("error")


def table(name):
    return pd.read_csv(Path(__file__).with_name(f"{name}.csv"))


R, TRIALS = table("r_values"), table("reaction_times")
FIRMS = cl.load("grunfeld").assign(decade=lambda firms: (firms["year"] - 1938.5) / 10)
MIXED = {
    "intercepts": ("time_ms ~ noise", TRIALS, "person", None),
    "slopes": ("time_ms ~ noise", TRIALS, "person", "~noise"),
    "keyboards": ("speed ~ new", table("keyboards"), "typist", "~new"),
    "knees": ("bend ~ week * app", table("knee_recovery"), "patient", "~week"),
    "growth": ("np.log(investment) ~ decade", FIRMS.query("year <= 1942"), "firm", "~decade"),
    "capital": ("np.log(investment) ~ np.log(capital)", FIRMS, "firm", None),
    "level": ("np.log(investment) ~ 1", FIRMS, "firm", None),
}


def in_r(fit, quantity):
    return R.value[(R.fit == fit) & (R.quantity == quantity)].to_numpy()


@pytest.mark.parametrize("name", MIXED)
def test_mixed_models_agree_with_lmertest_with_the_rows_in_any_order(name):
    formula, rows, group, slope = MIXED[name]
    rows = rows.sample(frac=1, random_state=0)
    fit = smf.mixedlm(formula, rows, groups=group, re_formula=slope).fit()
    fixed = cl.coefficients(fit).loc[fit.fe_params.index]
    ours = {
        "estimate": fixed["estimate"],
        "std_error": fixed["std_error"],
        "interval": fixed[["conf_low", "conf_high"]].iloc[-1],
        "spread": np.sqrt([*np.diag(fit.cov_re), fit.scale]),
        "distance": sorted(effects.iloc[-1] for effects in fit.random_effects.values()),
    }
    for quantity, values in ours.items():
        assert list(values) == pytest.approx(in_r(name, quantity), rel=3e-3, abs=1e-3), quantity


def test_paired_clustered_and_hac_fits_agree_with_r():
    wide = table("extra_sleep").pivot(index="patient", columns="drug", values="extra_hours")
    paired = smf.ols("I(B - A) ~ 1", wide).fit()
    assert list(paired.conf_int().iloc[0]) == pytest.approx(in_r("paired", "interval"))
    usual = np.log(FIRMS["capital"]).groupby(FIRMS["firm"]).transform("mean")
    split = smf.ols(
        "np.log(investment) ~ usual + I(np.log(capital) - usual)", FIRMS.assign(usual=usual)
    ).fit(cov_type="cluster", cov_kwds={"groups": pd.factorize(FIRMS["firm"])[0]})
    assert list(split.params) == pytest.approx(in_r("split", "estimate"))
    assert list(split.bse) == pytest.approx(in_r("split", "std_error"))
    motors = smf.ols("np.log(investment) ~ np.log(capital)", FIRMS[FIRMS.firm == "General Motors"])
    hac = motors.fit(cov_type="HAC", cov_kwds={"maxlags": 4})
    assert list(hac.bse) == pytest.approx(in_r("HAC", "std_error"))


@pytest.mark.parametrize("name", ["reaction_times", "coffee_diary", "keyboards", "knee_recovery"])
def test_each_case_follows_its_recipe(name):
    pd.testing.assert_frame_equal(table(name), getattr(cases, name)(), check_dtype=False)


def test_each_cases_honest_interval_holds_its_truth():
    for name, truth in [("slopes", 20), ("keyboards", 0), ("knees", 1.5)]:
        low, high = in_r(name, "interval")
        assert low < truth < high and (low > 0) == (truth > 0)
    diary = table("coffee_diary")
    low, high = smf.ols("tiredness ~ cups + C(person)", diary).fit().conf_int().loc["cups"]
    assert low < -3 < high < 0 < smf.ols("tiredness ~ cups", diary).fit().params["cups"]


def test_the_numbers_in_the_report_and_the_feedback():
    report = smf.mixedlm("speed ~ new", table("keyboards"), groups="typist").fit()
    assert (round(report.params["new"], 1), round(report.bse["new"], 2)) == (1.9, 0.46)
    assert round(in_r("keyboards", "std_error")[1] / report.bse["new"]) == 3
    by_row, by_person = (
        smf.ols("time_ms ~ gamer", rows).fit() for rows in (TRIALS, TRIALS.groupby("person").mean())
    )
    assert round(by_person.bse["gamer"] / by_row.bse["gamer"]) == 5
    assert by_row.pvalues["gamer"] < 0.001 < 0.2 < by_person.pvalues["gamer"]
    written = [
        in_r("slopes", "estimate")[1],
        *in_r("slopes", "interval"),
        in_r("slopes", "spread")[1],
    ]
    assert list(np.round(written)) == [20, 7, 32, 27]


@pytest.mark.parametrize("seed", range(3))
def test_the_quick_standard_errors_are_those_of_statsmodels(seed):
    trials = cases.reaction_times(seed)
    times = trials["time_ms"].to_numpy().reshape(1, 24, 2, 20)
    means, inside = times.mean(axis=3), 20 * times.var(axis=3).sum(axis=(1, 2))
    quick = [error[0] for error, _ in studies.analyses(means, inside, 20).values()]
    formula = "time_ms ~ noise"
    fits = [
        smf.ols(formula, trials).fit(),
        smf.mixedlm(formula, trials, groups="person").fit(),
        smf.ols(formula, trials).fit(cov_type="cluster", cov_kwds={"groups": trials["person"]}),
        smf.mixedlm(formula, trials, groups="person", re_formula="~noise").fit(method="powell"),
    ]
    assert quick == pytest.approx([fit.bse["noise"] for fit in fits], rel=2e-3)
    rows = times.reshape(1, 24, 40)
    errors = studies.errors_of_a_mean(rows.mean(axis=2), 40 * rows.var(axis=2).sum(axis=1), 40)
    assert np.ravel(errors) == pytest.approx([stats.sem(rows.ravel()), stats.sem(rows[0].mean(1))])


@pytest.mark.parametrize(("rows", "icc"), [(1, 0.5), (20, 0), (20, 0.5), (50, 0.05)])
def test_counting_rows_fails_by_the_design_effect(rows, icc):
    live, design_effect = cl.figures.rows_or_people(), 1 + (rows - 1) * icc
    live.set(rows=rows, people=40, icc=icc)
    assert live.readout["worth"] == pytest.approx(40 * rows / design_effect)
    expected = 2 * stats.norm.cdf(1.96 / design_effect**0.5) - 1
    assert live.readout["rows_cover"] == pytest.approx(expected, abs=0.025)
    assert live.readout["people_cover"] == pytest.approx(0.95, abs=0.012)


@pytest.mark.parametrize(("spread", "trials"), [(0, 20), (25, 20), (10, 100)])
def test_a_missing_random_slope_fails_by_the_variance_that_it_leaves_out(spread, trials):
    live = cl.figures.false_positives()
    live.set(spread=spread, trials=trials)
    true, claimed = spread**2 + 2 * 40**2 / trials, 2 * (40**2 + spread**2 / 4) / trials
    expected = 2 * stats.norm.sf(1.96 * (claimed / true) ** 0.5)
    assert live.readout["intercept"] == pytest.approx(expected, abs=0.025)
    assert live.readout["averaged"] == pytest.approx(0.05, abs=0.012)


def test_the_pooled_slopes_err_by_their_posterior_variance():
    offsets = [np.array(days) - figures.MIDDLE_DAY for days in figures.DAYS_SEEN]
    precisions = [x.T @ x / figures.DAY_SPREAD**2 for x in map(sm.add_constant, offsets)]
    readout = cl.figures.pooled_lines().readout
    for name, prior in [("unpooled", 0), ("rmse", np.diag(figures.LINE_SPREADS**-2.0))]:
        variance = np.mean([np.linalg.inv(precision + prior)[1, 1] for precision in precisions])
        assert readout[name] == pytest.approx(variance**0.5, rel=0.04)
    assert readout["complete"] == pytest.approx(figures.LINE_SPREADS[1], rel=0.04)


@pytest.mark.parametrize("persistence", [0, 0.7, 1])
def test_the_quick_t_values_are_those_of_statsmodels(persistence):
    shocks = np.random.default_rng(1).standard_normal((2, 1, 50))
    x, y = studies.series(shocks, persistence)
    assert x[0, 1:] - persistence * x[0, :-1] == pytest.approx(shocks[0, 0, 1:])
    record = pd.DataFrame({"x": x[0], "y": y[0]})
    fits = [
        smf.ols("y ~ x", record).fit(),
        smf.ols("y ~ x", record).fit(cov_type="HAC", cov_kwds={"maxlags": studies.hac_lags(50)}),
        smf.ols("y ~ x", record.diff()).fit(),
        smf.ols("y ~ x + x.shift() + y.shift()", record).fit(),
    ]
    for method, fit in zip(figures.METHODS, fits, strict=True):
        t_values, df = studies.slope_t_values(x, y, method)
        assert [t_values[0], df] == pytest.approx([fit.tvalues["x"], fit.df_resid])


def test_imaginary_reviews_give_a_mixed_models_estimates():
    rng, film = np.random.default_rng(0), np.repeat(np.arange(12), figures_films.REVIEW_COUNTS)
    table = pd.DataFrame({"film": film, "rating": rng.normal(rng.normal(3, 0.6, 12)[film], 0.6)})
    fit = smf.mixedlm("rating ~ 1", table, groups="film").fit()
    own = table.groupby("film")["rating"].mean().to_numpy()
    expected = fit.fe_params.iloc[0] + np.ravel(list(fit.random_effects.values()))
    assert figures_films.pool(own, fit.scale / fit.cov_re.iloc[0, 0]) == pytest.approx(expected)
    assert figures_films.pool(own, 0) == pytest.approx(own)
    assert figures_films.pool(own, np.inf) == pytest.approx(table["rating"].mean())


def test_the_error_of_each_pooling_matches_its_closed_form_and_is_least_at_the_variance_ratio():
    live, counts = cl.figures.partial_pooling(), figures_films.REVIEW_COUNTS
    for pooling, imaginary in [("none", 0), (1, 1), (20, 20), ("complete", np.inf), (4, 4)]:
        live.set(pooling=pooling)
        mixing = figures_films.pool(np.eye(12), imaginary).T
        variances = 0.3**2 * (mixing - np.eye(12)) ** 2 + 0.6**2 / counts * mixing**2
        assert live.readout["rmse"] == pytest.approx(np.sqrt(variances.sum() / 12), rel=0.03)
    assert live.readout["rmse"] == live.readout["least"]
