"""Intervals, folds and predictions follow the way in which the rows hang together."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data import analyse, cross_validate, diagnose, explain, predict_case, timeline
from course_lib.own_data.sandwich import whiten
from tests.own_data import worlds

AWKWARD = Path(__file__).with_name("awkward")
FROM_R = pd.read_csv(Path(__file__).parents[1] / "reference/linked_rows.csv", index_col="fit")


def made(world, seed=0, **how):
    return world(np.random.default_rng(seed), **how)


@pytest.mark.parametrize("fit", ["groups", "spread", "logistic"])
def test_errors_and_degrees_of_freedom_match_r(fit):
    data = pd.read_csv(AWKWARD / "repeated_people.csv")
    data = data[(data.index + 1) ** 2 % 17 > 3].sample(frac=1, random_state=0)
    data = data.assign(y=data["y"] > 0) if fit == "logistic" else data
    told = (
        {"groups": False, "spread": "uneven"} if fit == "spread" else {"groups": "participant_id"}
    )
    model = analyse(data, "y", ["age"], **told).model
    ours = np.c_[model.params, model.bse, model.df_coefficients]
    np.testing.assert_allclose(ours, FROM_R.loc[fit].iloc[:, :3], rtol=1e-6)


def test_a_series_with_gaps_matches_nlme():
    data = pd.read_csv(AWKWARD / "random_walks.csv")
    data = data[(data.index + 1) % 7 != 3][::-1]
    design = np.c_[np.ones(len(data)), data["x"]]
    previous, steps = timeline.steps_back(timeline.read_times(data["date"]).times, design[:, 0])
    both = np.c_[design, data["y"]]
    rho = round(timeline.likeliest(partial(timeline.deviance, both, previous, steps)), 3)
    assert rho == FROM_R.loc["series", "rho"].iloc[0]
    white = whiten(both, previous, rho**steps)
    estimates = np.linalg.lstsq(white[:, :2], white[:, 2])[0]
    np.testing.assert_allclose(estimates, FROM_R.loc["series", "estimate"], rtol=1e-6)


def test_people_are_found_and_held_out_whole():
    data = cl.read_table(AWKWARD / "repeated_people.csv")
    analysis = analyse(data, "y", ["age"])
    assert 0.1 < explain(analysis).numbers["coefficients"].at["age", "p_value"] < 0.25
    assert "“participant_id”" in repr(analysis) and "CR2" in analysis.model.summary().as_text()
    folds = cross_validate(analysis).numbers["held_out"]["fold"]
    assert (folds.groupby(data["participant_id"]).nunique() == 1).all() and len(folds) == len(data)
    assert "Rows in groups" in repr(diagnose(analysis))
    assert analyse(data, "y", ["age"], groups=False).model.pvalues["age"] < 0.001
    assert analyse(data.set_index("participant_id"), "y", ["age"]).allowance == analysis.allowance
    assert cl.anova(analysis.model)["p_value"].iloc[0] > 0.1


@pytest.mark.parametrize(("file", "x"), [("repeated_people.csv", "age"), ("random_walks.csv", "x")])
def test_the_tables_use_the_errors_of_an_analysis(file, x):
    model = analyse(cl.read_table(AWKWARD / file), "y", [x]).model
    np.testing.assert_allclose(cl.coefficients(model)[["conf_low", "conf_high"]], model.conf_int())
    assert cl.anova(model).at[x, "p_value"] == pytest.approx(model.pvalues[x])
    assert cl.predict(model, {x: 0})["fit"].item() == pytest.approx(model.params["Intercept"])


def test_random_walks_are_unrelated_and_predicted_forwards():
    data = cl.read_table(AWKWARD / "random_walks.csv").sample(frac=1, random_state=0)
    analysis = analyse(data, "y", ["x"])
    assert analysis.model.pvalues["x"] > 0.05 and "Rows in time" in repr(diagnose(analysis))
    held_out = cross_validate(analysis).numbers["held_out"]
    dates = data["date"].iloc[held_out.index].to_numpy()
    assert dates.min() >= data["date"].median()
    assert held_out["fold"].iloc[np.argsort(dates)].is_monotonic_increasing


@pytest.mark.parametrize(
    ("world", "how", "features", "words"),
    [
        (worlds.people, {"sizes": worlds.UNEQUAL, "numbers": True}, {}, "15 groups"),
        (worlds.people, {"binary": True}, {}, "20 groups"),
        (worlds.people, {"share": 0, "slopes": 1}, {"k": "P101"}, "20 groups"),
        (worlds.nested, {}, {}, "“b”"),
        (worlds.crossed, {}, {}, "“subject” or with the same “word”"),
        (worlds.series, {"kept": 0.7}, {}, "what is new"),
        (worlds.series, {"n": 200, "rho": 0.9, "x_rho": 0.9, "binary": True}, {}, "stretches"),
        (worlds.panel, {"units": 3, "years": 40}, {}, "what is new"),
        (worlds.two_groups, {}, {}, "spread vary"),
        (worlds.fan, {}, {}, "spread vary"),
    ],
)
def test_plain_code_agrees_in_each_structure(agree, world, how, features, words):
    data, case = made(world, **how), {"x": 1, **features}
    analysis = analyse(data, "y", list(case))
    assert words in analysis.allowance
    assert "Nothing stands out" not in repr(agree(analysis, case, data)[4])


@pytest.mark.parametrize(
    "names", [list(worlds.LINKED)[:12], list(worlds.LINKED)[12:25]], ids=["groups", "time"]
)
def test_intervals_hold(names):
    shares = pd.DataFrame([worlds.trial(worlds.LINKED[name], 8) for name in names]).mean()
    assert shares["missed"] <= 0.1 and shares["ordinary"] > 0.2


def test_sound_tables_are_left_alone():
    shares = pd.DataFrame([worlds.trial(world, 15) for world in worlds.SOUND.values()]).mean()
    assert shares["asked"] <= 0.03 and shares["width"] <= 1.1


def test_a_new_case_gets_the_spread_of_its_own_group():
    analysis = analyse(made(worlds.two_groups, sizes=(400, 400)), "y", ["x"])
    for x, spread in [(0, 1), (1, 3)]:
        ends = predict_case(analysis, {"x": x}).numbers["prediction"]
        assert ends["obs_high"] - ends["obs_low"] == pytest.approx(2 * 1.96 * spread, rel=0.12)


def test_kinds_and_scales_that_were_left_out_are_not_taken_for_people():
    birds = analyse(cl.load("penguins"), "body_mass_g", ["flipper_length_mm", "sex"])
    assert not birds.structure.groups and "“species”" in repr(diagnose(birds))
    assert not analyse(cl.load("anes96"), "vote", ["self_left_right", "age"]).allowance


def test_stretches_outlast_the_memory_of_the_residuals():
    ranks, noise = np.arange(400), np.random.default_rng(0).normal(size=400)
    assert timeline.room_for_stretches(ranks, noise) == 16
    assert timeline.room_for_stretches(ranks, ranks // 50 % 2) == 3
