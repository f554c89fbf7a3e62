import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data import analyse, explain, plain_code, predict_case
from course_lib.own_data.ties import find_ties

RULES = {
    "square": lambda d: d["x"] ** 2,
    "centred square": lambda d: (d["x"] - 6) ** 2,
    "cube": lambda d: d["x"] ** 3,
    "log": lambda d: np.log10(d["x"]),
    "product": lambda d: d["x"] * d["w"],
    "product with a label": lambda d: d["x"] * (d["soil"] == "sand"),
}


def table(n=300, seed=0):
    rng = np.random.default_rng(seed)
    numbers = pd.DataFrame(rng.uniform(1, 12, (n, 4)), columns=["y", "x", "w", "free"])
    return numbers.assign(soil=np.resize(["clay", "sand"], n))


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_a_calculated_feature_is_neither_held_equal_nor_chosen_freely(agree, rule):
    data = table().assign(made=rule)
    case = {"x": 5, "w": 4, "free": 7, "soil": "sand"}
    case["made"] = rule(case)
    analysis = analyse(data, "y", list(case))
    words = repr(explain(analysis))
    assert "“made” can be calculated from" in words and "Where “free”" in words
    assert "Where “x”" not in words and "Where “made”" not in words
    agree(analysis, case, data)
    for step in (predict_case, plain_code):
        with pytest.raises(cl.CourseError, match=f"would be {case['made']:.10g}, not"):
            step(analysis, case | {"made": case["made"] + 1})


@pytest.mark.parametrize("n", [12, 40, 3000])
def test_separate_features_are_not_tied(n):
    for seed in range(5):
        data = table(n, seed)
        data["near"] = data["x"] ** 2 + np.random.default_rng(seed).normal(0, 0.1, n)
        data["rare"] = (data.index == 3).astype(int)
        assert find_ties(analyse(data, "y", data.columns[1:])) == []


def test_an_empty_unit_is_left_out():
    assert "None" not in repr(explain(analyse(table(), "y", ["x"], {"y": None})))
