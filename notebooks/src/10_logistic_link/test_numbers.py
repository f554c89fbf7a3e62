import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix

import course_lib as cl
from course_lib.data.population import draw_reviews
from tools.figure_checks import drawn, sweep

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
