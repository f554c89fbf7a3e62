from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl
from tools.figure_checks import drawn, sweep

from . import cases, figures

pytestmark = pytest.mark.filterwarnings("error")

R = pd.read_csv(Path(__file__).with_name("r_values.csv"))
RAND = cl.load("randhie").query("deductible_plan == 0")
VISITS = "doctor_visits ~ C(coinsurance)"
LINKS = {
    "log": sm.families.links.Log(),
    "identity": sm.families.links.Identity(),
    "logit": sm.families.links.Logit(),
}


def agrees_with_r(fit, rel, **quantities):
    """Every quantity that R recorded for this fit must be given."""
    recorded = dict(list(R[R.fit == fit].groupby("quantity").value))
    assert set(recorded) == set(quantities)
    for name, values in quantities.items():
        assert np.ravel(values) == pytest.approx(recorded[name].to_numpy(), rel=rel), name


@pytest.mark.parametrize("link", ["logit", "probit"])
def test_both_links_for_yes_or_no_agree_with_glm(link):
    fit = getattr(smf, link)("rating_good ~ word_count", cl.load("reviews")).fit(disp=False)
    agrees_with_r(link, 1e-7, estimate=fit.params, log_likelihood=fit.llf)


@pytest.mark.parametrize(("family", "scale"), [("poisson", None), ("quasipoisson", "X2")])
def test_counts_agree_with_glm(family, scale):
    fit = smf.glm(VISITS, RAND, family=sm.families.Poisson()).fit(scale=scale)
    assert fit.converged
    agrees_with_r(family, 1e-6, estimate=fit.params, std_error=fit.bse, scale=fit.scale)


def test_the_negative_binomial_agrees_with_mass():
    fit = smf.negativebinomial(VISITS, RAND).fit(disp=False)
    assert fit.mle_retvals["converged"]
    slopes, errors, alpha = fit.params.drop("alpha"), fit.bse.drop("alpha"), fit.params["alpha"]
    agrees_with_r("negative binomial", 1e-3, estimate=slopes, std_error=errors, alpha=alpha)


@pytest.mark.parametrize(
    ("name", "data", "formula"),
    [
        ("plant", "stackloss", "stack_loss ~ air_flow + water_temperature + acid_concentration"),
        ("states", "statecrime", "murder_rate ~ poverty_pct"),
    ],
)
def test_robust_fits_agree_with_mass(name, data, formula):
    fit = smf.rlm(formula, cl.load(data)).fit()
    # MASS rounds the constant in its scale estimate to 0.6745.
    agrees_with_r(f"robust {name}", 1e-4, estimate=fit.params, weight=fit.weights)


def test_the_multinomial_agrees_with_nnet():
    penguins = cl.load("penguins").dropna(subset="bill_length_mm")
    penguins["code"] = penguins["species"].map({"Adelie": 0, "Chinstrap": 1, "Gentoo": 2})
    fit = smf.mnlogit("code ~ bill_length_mm + flipper_length_mm", penguins).fit(disp=False)
    assert fit.mle_retvals["converged"]
    birds = fit.predict(pd.DataFrame({"bill_length_mm": [43, 45], "flipper_length_mm": [195, 203]}))
    agrees_with_r(
        "multinomial", 1e-4, estimate=fit.params, log_likelihood=fit.llf, probability=birds
    )


def test_each_mean_is_the_inverse_link_of_the_weighted_sum():
    live = cl.figures.family_and_link()
    for _ in sweep(live):
        x, _ = drawn(live, "one case")
        mean = LINKS[live.values["link"]].inverse(0.5 + live.values["slope"] * x)
        family = live.values["family"]
        impossible = (mean < 0) & (family != "normal") | (mean > 1) & (family == "binomial")
        assert live.readout["highest_mean"] == pytest.approx(mean.max())
        assert live.readout["impossible"] == impossible.sum()
        assert drawn(live, "mean")[1][~impossible] == pytest.approx(mean[~impossible])


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("Poisson", sm.families.Poisson()),
        ("normal", sm.families.Gaussian()),
        ("binomial", sm.families.Binomial()),
        ("negative binomial", sm.families.NegativeBinomial(alpha=1 / 3)),
        ("gamma", sm.families.Gamma(LINKS["log"])),
    ],
)
def test_fitting_the_family_to_its_own_data_recovers_the_line_and_the_variance(name, family):
    live = cl.figures.family_and_link()
    live.controls["family"].value = name
    x, y = drawn(live, "one case")
    fit = sm.GLM(y, sm.add_constant(x), family).fit()
    assert (abs(fit.params - [0.5, live.values["slope"]]) < 3 * fit.bse).all()
    dispersion = 1 / 3 if name == "gamma" else 1
    assert fit.pearson_chi2 / fit.df_resid == pytest.approx(dispersion, rel=0.25)


@pytest.mark.parametrize("dispersion", [1, 2, 7, 10])
def test_only_quasi_poisson_intervals_keep_their_coverage(dispersion):
    live = cl.figures.overdispersed_intervals()
    live.set(dispersion=dispersion)
    expected = 2 * stats.norm.cdf(1.96 / np.sqrt(dispersion)) - 1
    for name, rate in [("poisson", expected), ("quasi", 0.95)]:
        assert live.readout[name] == pytest.approx(rate, abs=3 * np.sqrt(rate * (1 - rate) / 1000))


def test_a_drawn_interval_is_that_of_statsmodels():
    live, visits = cl.figures.overdispersed_intervals(), figures.draw_visits(7)[0]
    design = sm.add_constant(np.repeat([0, 1], figures.PATIENTS))
    model = sm.GLM(visits.ravel(), design, sm.families.Poisson())
    for ax, scale in zip(live.figure.axes, [None, "X2"], strict=True):
        points = np.vstack([line.get_xydata() for line in ax.lines if line.get_visible()])
        expected = np.exp(model.fit(scale=scale).conf_int()[1])
        assert points[points[:, 0] == 1, 1] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("name", ["crossings", "lake_visitors", "salmon"])
def test_each_case_follows_its_recipe(name):
    pd.testing.assert_frame_equal(cl.load(name), getattr(cases, name)(), check_dtype=False)


def test_raised_crossings_have_more_events_and_a_lower_rate():
    totals = cl.load("crossings").groupby("raised").sum()
    counts, days = (totals[column][1] / totals[column][0] for column in ("near_accidents", "days"))
    assert counts > 1.2 and counts / days == pytest.approx(cases.RAISED_RATE_RATIO, abs=0.05)


def test_the_catches_have_two_peaks():
    people = cl.load("lake_visitors")["fish"].value_counts()
    assert people[0] > people[6] > 4 * people[1]


def test_the_feed_convinces_only_if_fish_are_taken_as_independent():
    salmon = cl.load("salmon")
    by_fish, by_tank = (
        stats.ttest_ind(*(rows["weight_g"][rows["new_feed"] == feed] for feed in (1, 0)))
        for rows in (salmon, salmon.groupby("tank").mean())
    )
    assert by_fish.statistic > 4 and by_tank.pvalue > 0.2


def test_the_model_answer_for_the_minister_has_the_fits_numbers():
    fit = smf.glm(VISITS, RAND, family=sm.families.Poisson()).fit(scale="X2")
    logs = [fit.params.iloc[-1], *fit.conf_int().iloc[-1]]
    assert (1 - np.exp(logs)).round(2).tolist() == [0.41, 0.45, 0.36]
    means = RAND.groupby("coinsurance")["doctor_visits"].mean()
    assert means[[95, 0]].round(1).tolist() == [2.1, 3.6]
