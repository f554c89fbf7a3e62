import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix

import course_lib as cl
from course_lib.data.population import draw_reviews
from tools.figure_checks import drawn, sweep

from . import cases

REVIEWS = cl.load("reviews")


def test_the_hand_made_curve_is_scored_as_statsmodels_scores_it():
    live, model = cl.figures.fit_s_curve(), smf.logit("rating_good ~ word_count", REVIEWS.head(40))
    fit = model.fit(disp=False)
    for _ in sweep(live):
        line = np.array([live.values["intercept"], live.values["slope"]])
        assert live.readout["log_likelihood"] == pytest.approx(model.loglike(line))
        assert np.log(live.readout["least_probability"]) == pytest.approx(
            model.loglikeobs(line).min()
        )
        assert live.readout["log_likelihood"] <= live.readout["best_so_far"] <= fit.llf
    live.set(reveal=True)
    assert live.readout["highest"] == pytest.approx(fit.llf)
    shown = np.polyfit(*drawn(live, "maximum likelihood"), 1)[::-1]
    assert shown == pytest.approx(fit.params.to_numpy())


def test_the_graph_predicts_as_statsmodels_does():
    live = cl.figures.logistic_graph()
    fit = smf.logit("rating_good ~ word_count", REVIEWS).fit(disp=False)
    for _ in sweep(live):
        expected = fit.predict(pd.DataFrame({"word_count": [live.values["words"]]})).iloc[0]
        assert live.readout["probability"] == pytest.approx(expected)
        assert live.readout["log_odds"] == pytest.approx(logit(expected))


def test_an_odds_ratio_is_a_fixed_step_in_log_odds_and_exceeds_the_risk_ratio():
    live = cl.figures.same_odds_ratio()
    for _ in sweep(live):
        start, ratio = live.values["start"], live.values["odds_ratio"]
        end = expit(logit(start) + np.log(ratio))
        assert live.readout == pytest.approx(
            {"end": end, "rise": 100 * (end - start), "risk_ratio": end / start}
        )
        assert live.readout["risk_ratio"] <= ratio + 1e-12


@pytest.fixture(scope="module")
def fuller():
    formula = "rating_good ~ word_count + length_minutes + total_reviews"
    return smf.logit(formula, REVIEWS).fit(disp=False)


def test_the_threshold_gives_scikit_learns_confusion_matrix(fuller):
    live, new = cl.figures.move_threshold(), draw_reviews(2000, seed=10)
    chance = fuller.predict(new)
    for _ in sweep(live):
        table = confusion_matrix(new["rating_good"], chance >= live.values["threshold"])
        cost = live.values["alarm_cost"] * table[0, 1] + live.values["miss_cost"] * table[1, 0]
        assert np.array_equal(live.readout["counts"], table)
        assert live.readout["accuracy"] == pytest.approx(np.trace(table) / 2000)
        assert live.readout["cost"] == pytest.approx(cost / 2000)


@pytest.mark.parametrize(("alarm_cost", "miss_cost"), [(1, 1), (4, 1), (1, 4), (2, 3)])
def test_the_cheapest_threshold_is_near_the_false_positives_share_of_the_costs(
    alarm_cost, miss_cost
):
    live = cl.figures.move_threshold()
    live.set(alarm_cost=alarm_cost, miss_cost=miss_cost)
    assert live.readout["cheapest"] == pytest.approx(alarm_cost / (alarm_cost + miss_cost), abs=0.1)


def test_the_parcels_follow_their_recipe_and_the_raw_shares_mislead():
    parcels = cl.load("parcels")
    pd.testing.assert_frame_equal(parcels, cases.parcels(), check_dtype=False)
    shares = parcels.groupby("courier")["late"].mean()
    assert shares["Comet"] > shares["Arrow"] + 0.1
    fit = smf.logit("late ~ courier + distance_km", parcels).fit(disp=False)
    low, high = fit.conf_int().loc["courier[T.Comet]"]
    assert low < -0.9 < high < 0 and round(np.exp(-0.9), 2) == 0.41
    assert cases.chance_of_being_late(np.array([1, 0]), 300).round(2).tolist() == [0.23, 0.43]


def test_counting_parcels_near_the_distance_passes_and_ignoring_distance_does_not():
    comet = cl.load("parcels").query("courier == 'Comet'")
    for reach in (50, 100):
        share = comet.loc[(comet["distance_km"] - 300).abs() <= reach, "late"].mean()
        assert cl.exercise("10.parcel").check("Comet", share).status == "correct"
    assert cl.exercise("10.parcel").check("Comet", round(comet["late"].mean(), 2)).status == "wrong"


def test_the_model_answer_on_income_has_the_models_numbers():
    formula = "voted_dole ~ self_left_right + age + income_band"
    fit = smf.logit(formula, cl.load("anes96")).fit(disp=False)
    slope, ends = fit.params["income_band"], fit.conf_int().loc["income_band"]
    assert np.exp(5 * np.array([slope, *ends])).round(1).tolist() == [1.6, 1.4, 1.9]
    assert round(expit(5 * slope), 2) == 0.61


def test_the_chatbots_numbers_can_arise_with_perfectly_balanced_groups():
    dependence = 1.35 * stats.norm.ppf((np.arange(1000) + 0.5) / 1000)
    leaflet, app = (expit(start - dependence) for start in (-1.46, -1.46 + np.log(2.5)))
    assert [leaflet.mean(), app.mean()] == pytest.approx([0.25, 0.40], abs=0.005)
    fall = sum(
        2 * (1000 * stats.bernoulli.entropy(arm.mean()) - stats.bernoulli.entropy(arm).sum())
        for arm in (leaflet, app)
    )
    assert fall == pytest.approx(520, rel=0.1)


@pytest.mark.parametrize("start", [90, 100, 120])
def test_a_risk_ratio_given_for_the_odds_ratio_is_named(start):
    fit = smf.logit("rating_good ~ length_minutes", REVIEWS).fit(disp=False)
    before, after = fit.predict(pd.DataFrame({"length_minutes": [start, start + 30]}))
    assert cl.exercise("10.odds_ratio").check(after / before).mistake == "risk ratio for odds ratio"
