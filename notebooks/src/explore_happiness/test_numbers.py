from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import stats

import course_lib as cl
from course_lib.checker.snippets import run
from tools.figure_checks import sweep

SUGGESTED = ["social_support", "log_gdp_per_capita", "healthy_life_expectancy_at_birth"]
CHOICES = [
    ["generosity"],
    ["gdp_pc_sc"],
    ("negative_affect", "life_exp_sc"),
    ["perceptions_of_corruption", "log_gdp_per_capita", "freedom_to_make_life_choices"],
    ["social_support", "positive_affect", "confidence_in_national_government"],
]


@pytest.fixture
def countries():
    return cl.load_or_stand_in("happiness")


def check(name, answer, **given):
    return cl.exercise(f"happiness.{name}").check(answer, **given)


def by_hand(countries, features, invented):
    """Every later answer, from the normal equations."""
    x, y = countries[list(features)].to_numpy(), countries["happiness_score"].to_numpy()
    design, new = np.c_[np.ones(len(x)), x], np.c_[np.ones(2), invented[list(features)]]
    inverse = np.linalg.inv(design.T @ design)
    b = inverse @ design.T @ y
    misses, df = y - design @ b, len(y) - len(b)
    reach = stats.t(df).ppf(0.975) * np.sqrt(
        misses @ misses / df * (1 + np.diag(new @ inverse @ new.T))
    )
    return {
        "slopes": b[1:],
        "gaps": b[1:] * stats.iqr(x, axis=0),
        "scores": np.array([misses.std(), 1 - misses.var() / y.var()]),
        "shortfall": countries["country"][misses.argmin()],
        "forecasts": np.c_[new @ b, new @ b - reach, new @ b + reach],
        "shares": (b * (new[0] - new[1]))[1:],
    }


@pytest.mark.parametrize("features", CHOICES, ids=" ".join)
def test_answers_are_judged_against_the_students_own_model(countries, features):
    invented = countries.quantile([0.7, 0.3], numeric_only=True)
    given = {"features": features, "invented": invented}
    assert check("invented", invented[list(features)], features=features).status == "correct"
    anothers = by_hand(countries, SUGGESTED[: len(features)], invented)
    for name, answer in by_hand(countries, features, invented).items():
        assert check(name, answer, **given).status == "correct", name
        if name != "shortfall":
            rounded = np.vectorize(lambda number: float(f"{number:.3g}"))(answer)
            assert check(name, rounded, **given).status == "correct", name
            assert check(name, anothers[name], **given).status == "wrong", name


def test_exactly_the_sound_choices_are_accepted(countries):
    barred = {"country", "year", "happiness_score", "life_ladder", "dystopia_residual"}
    ranks = countries.drop(columns=list(barred)).corr("spearman")
    for size in (1, 2, 3):
        for choice in combinations(countries.columns, size):
            sound = barred.isdisjoint(choice) and all(
                ranks.at[pair] < 0.999 for pair in combinations(choice, 2)
            )
            verdict = check("features", list(choice))
            assert (verdict.status == "correct") == sound, choice
            assert sound or verdict.mistake, choice


def test_a_well_off_country_is_not_among_the_worst_on_any_feature(countries):
    barred = ["country", "year", "happiness_score", "life_ladder", "dystopia_residual"]
    for name in countries.columns.drop(barred):
        worst = 0.98 if "corrupt" in name or "negative" in name else 0.02
        for share, mistake in ((worst, "first country not well off"), (1 - worst, None)):
            invented = countries[[name]].quantile([share, 0.3])
            assert check("invented", invented, features=[name]).mistake == mistake, name
        worked = {**cl.exercise("happiness.invented").variables, "features": [name]}
        invented = run(cl.exercise("happiness.invented").worked, worked)
        assert check("invented", invented, features=[name]).status == "correct", name


def test_later_checks_wait_for_sound_choices():
    assert check("slopes", [1.0], features=["life_ladder"]).status == "unattempted"
    given = {"features": ["social_support"], "invented": pd.DataFrame({"social_support": [80, 70]})}
    assert "`invented`" in check("shares", [1.0], **given).message


def test_an_invented_country_gets_the_intervals_of_statsmodels(countries):
    wealth, health = "log_gdp_per_capita", "healthy_life_expectancy_at_birth"
    model = smf.ols(f"happiness_score ~ {wealth} + {health}", countries).fit()
    centre = model.get_prediction(countries[[wealth, health]].mean().to_frame().T).se_mean
    live = cl.figures.invent_a_country()
    for _ in sweep(live):
        new = pd.DataFrame({wealth: [live.values["wealth"]], health: [live.values["health"]]})
        mean, error, *ends = model.get_prediction(new).summary_frame().iloc[0]
        assert list(live.readout.values()) == pytest.approx([mean, *ends, error / centre.item()])
        assert min(ends) > 1 and max(ends) < 9


def test_scores_of_a_weak_feature_pass_when_rounded_to_two_places(countries):
    features = ["generosity"]
    scores = by_hand(countries, features, countries[:2])["scores"]
    assert check("scores", scores.round(2), features=features).status == "correct"
