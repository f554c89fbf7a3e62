"""Interactions and logged targets."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data import analyse, cross_validate, diagnose, explain, predict_case, write_up
from tests.own_data import hostile

R = pd.read_csv(Path(__file__).parents[1] / "reference/comparisons.csv", index_col="fit")
PLAIN = {"groups": False, "time": False, "spread": "even"}
CASE = {"x": 20, "z": 3, "arm": "b", "sex": "m", "flag": 1, "day": "2020-02-01"}


@pytest.fixture
def data():
    i = np.arange(1, 121)
    table = pd.DataFrame({"x": i % 11 * 4, "z": i % 7, "person": (i - 1) // 6})
    table["arm"], table["sex"] = np.array([*"abc"])[i % 3], np.array([*"fm"])[i // 5 % 2]
    noise = np.sin(i**2) / 3 + np.cos(table["person"] ** 2) / 3
    table["y"] = np.exp(2 + table["x"] / 50 * (1 + (table["arm"] == "b")) + table["z"] / 20 + noise)
    table["event"] = np.sin(i**2) + table["x"] / 60 > 0.4
    table["flag"], table["day"] = i // 2 % 2, pd.date_range("2020-01-01", periods=120)
    return table


@pytest.mark.parametrize(
    ("fit", "target", "features", "options"),
    [
        ("number by label", "y", ["x", "arm", "z"], {}),
        ("labels, logged", "y", ["arm", "sex", "x"], {"log_target": True}),
        ("numbers", "y", ["z", "x"], {}),
        ("yes or no", "event", ["x", "arm"], {}),
        ("groups", "y", ["x", "arm"], {"log_target": True, "groups": "person"}),
    ],
)
def test_comparisons_match_r(data, fit, target, features, options):
    analysis = analyse(data, target, features[::-1], interaction=features[:2], **PLAIN | options)
    found = explain(analysis).numbers["comparisons"]
    np.testing.assert_allclose(found[: len(R.loc[fit])], R.loc[fit], rtol=1e-5, atol=1e-12)


def test_the_interaction_is_tested_as_in_r(data):
    fits = (
        analyse(data, "y", ["z", "arm"], interaction=["z", "arm"], **PLAIN | {"groups": groups})
        for groups in (False, "person")
    )
    ordinary, grouped = (explain(fit).numbers["interaction"].p_value for fit in fits)
    assert ordinary == pytest.approx(R.loc["tests", "p_value"].iloc[0])
    assert grouped == pytest.approx(R.loc["tests", "p_value"].iloc[1], rel=0.05)


@pytest.mark.parametrize(
    ("target", "pair", "options"),
    [
        ("y", ["x", "arm"], {"log_target": True}),
        ("y", ["arm", "x"], {"groups": "person"}),
        ("y", ["sex", "arm"], {"spread": "uneven", "log_target": True}),
        ("y", ["day", "sex"], {"time": "day", "log_target": True}),
        ("y", ["arm", "day"], {}),
        ("y", ["x", "flag"], {}),
        ("event", ["arm", "sex"], {}),
        ("event", ["x", "flag"], {"groups": "person"}),
    ],
)
def test_every_step_follows(agree, data, tmp_path, monkeypatch, target, pair, options):
    monkeypatch.setattr("course_lib.own_data.report.figure.PRINT_DPI", 30)  # For speed.
    analysis = analyse(data, target, [*pair, "z"], interaction=pair, **PLAIN | options)
    agree(analysis, {name: CASE[name] for name in [*pair, "z"]}, data)
    assert "an interaction" in write_up(analysis, folder=tmp_path).numbers["paragraph"]


def test_odd_headers_can_interact_and_be_logged(agree):
    data = hostile.table().assign(np=np.arange(200) % 7)
    data[hostile.TARGET] = np.exp(data[hostile.TARGET] / 5)
    features, pair = [*hostile.FEATURES, "np"], ["Q", hostile.LABEL]
    analysis = analyse(data, hostile.TARGET, features, interaction=pair, log_target=True, **PLAIN)
    agree(analysis, hostile.CASE | {"np": 2}, data)


def test_a_log_gives_geometric_means_and_errors_in_the_targets_units(data):
    analysis = analyse(data, "y", "sex", {"y": "kg"}, log_target=True, **PLAIN)
    logs = np.log(data["y"])
    women, men = np.exp(logs.groupby(data["sex"]).mean())
    gap = explain(analysis).numbers["comparisons"]["estimate"].item()
    assert gap == pytest.approx(100 * (men / women - 1))
    page = predict_case(analysis, {"sex": "m"})
    assert page.numbers["prediction"]["fit"] == pytest.approx(men)
    assert "not the mean" in repr(page)
    held_out = cross_validate(analysis).numbers["held_out"].sort_index()
    others = (held_out["fold"] != held_out["fold"][0]) & (data["sex"] == data["sex"][0])
    assert held_out["model"][0] == pytest.approx(np.exp(logs[others].mean()))
    np.testing.assert_allclose(held_out["observed"], data["y"])


def test_a_row_alone_in_its_cell_is_not_scored(agree, data):
    data = data.drop(data.query("arm == 'c' and sex == 'm'").index[1:])
    analysis = analyse(data, "y", ["arm", "sex"], interaction=["arm", "sex"], **PLAIN)
    pages = agree(analysis, {"arm": "a", "sex": "f"}, data)
    assert "other folds: 1." in repr(pages[2]) and "Rare combinations" in repr(pages[4])


def test_a_product_is_not_called_overlap_and_an_unshared_value_is_extrapolation(data):
    data["x"] += 1000 + 25 * (data["sex"] == "m")
    analysis = analyse(data, "y", ["sex", "x"], interaction=["sex", "x"], **PLAIN)
    assert "overlap" not in repr(diagnose(analysis))
    labels = explain(analysis).numbers["comparisons"].index[:3]
    assert labels.str.contains("extrapolated").tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("change", "target", "options", "words"),
    [
        (lambda d: d.assign(y=d["y"].mask(d.index < 2, 0)), "y", {"log_target": True}, "0 in the"),
        (lambda d: d.assign(y=d["y"] - 12), "y", {"log_target": True}, "above zero"),
        (lambda d: d, "event", {"log_target": True}, "logistic"),
        (lambda d: d, "y", {"interaction": ["x", "z"]}, "lack “z”"),
        (lambda d: d, "y", {"interaction": "x*arm"}, "two different"),
        (lambda d: d, "y", {"interaction": [["x", "arm"], ["x", "sex"]]}, "one interaction"),
        (
            lambda d: d.query("arm != 'c' or sex != 'm'").copy(),
            "y",
            {"interaction": ["arm", "sex"]},
            "“arm” is “c” and “sex” is “m”",
        ),
        (
            lambda d: d.assign(x=d["x"].mask(d["arm"] == "a", 0)),
            "y",
            {"interaction": ["x", "arm"]},
            "“x” never varies where “arm” is “a”",
        ),
        (
            lambda d: d.assign(event=d["event"] | d.eval("arm == 'a' and sex == 'f'")),
            "event",
            {"interaction": ["arm", "sex"]},
            "outcome never varies where “arm” is “a” and “sex” is “f”",
        ),
    ],
)
def test_each_refusal_offers_lines_that_work(data, change, target, options, words):
    with pytest.raises(cl.CourseError, match=words) as refusal:
        analyse(change(data), target, ["x", "arm", "sex"], **PLAIN | options)
    lines = [line for line in str(refusal.value).splitlines() if "analyse(" in line]
    assert lines
    for line in lines:
        exec(line, names := {"data": change(data), "analyse": analyse})
        assert len(names["analysis"].rows) > 50
