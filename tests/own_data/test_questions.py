"""Whatever `analyse` asks, each line that it offers works when pasted."""

import numpy as np
import pandas as pd
import pytest

import course_lib as cl
from course_lib.own_data import analyse, diagnose, explain, predict_case
from tests.own_data import worlds
from tests.own_data.test_structure import AWKWARD, made

SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
AREA = "Fläche (m²)"
COMMAS = [f"{n},5 kg" for n in range(60)]
DAYS = pd.Timestamp("2020") + pd.to_timedelta(np.arange(60) * 7 % 60, "D")


def plain(**columns):
    data = made(worlds.sound, n=60)
    return data.assign(**{name: np.resize(values, 60) for name, values in columns.items()})


ASKED = {
    "labels": (lambda: cl.read_table(AWKWARD / "nominal_codes.csv"), "y", ["region"]),
    "2 in spreadsheet row 21": (lambda: cl.read_table(AWKWARD / "stray_two.csv"), "Balkon", [AREA]),
    "“Y” means “Yes”": (lambda: plain(y=["Y", *["Yes", "No", "No"] * 20]), "y", ["x"]),
    "group of its own": (lambda: plain(z=["Y", *["Yes", "No", "No"] * 20]), "y", ["z"]),
    "1 to 5, in that order": (lambda: plain(y=[*SCALE, "Don't know"]), "y", ["x"]),
    "1 to 3, in that order": (
        lambda: plain().assign(y=pd.Categorical(list("cab") * 20, list("cab"), ordered=True)),
        "y",
        ["x"],
    ),
    "text or categories": (plain, "colour", ["x"]),
    "999 in the rows": (lambda: plain(age=[999, *range(20, 45)]), "y", ["age"]),
    "stored as text": (lambda: plain(x=["n/k", *map(str, np.arange(59) ** 1.5)]), "y", ["x"]),
    "“x” holds numbers stored as text": (lambda: plain(x=COMMAS), "y", ["x"]),
    "is the decimal mark": (lambda: plain(y=[f"{n},250" for n in range(1, 61)]), "y", ["x"]),
    "also “lost”": (lambda: plain(x=np.array(["lost", *np.arange(59) / 7], object)), "y", ["x"]),
    "dates stored as text": (lambda: plain(x=DAYS.strftime("%d/%m/%Y")), "y", ["x"]),
    "in minutes": (lambda: plain(y=pd.to_timedelta(np.arange(60) * 7 % 60, "min")), "y", ["x"]),
    "days since 2020-01-01": (lambda: plain(y=DAYS), "y", ["x"]),
    "4 groups of “k”": (
        lambda: made(worlds.people, 1, sizes=(25,) * 4, share=0.5, effect=2),
        "y",
        ["x"],
    ),
    "3 groups of “k”": (
        lambda: made(worlds.people, sizes=(30,) * 3, effect=3, numbers=True),
        "y",
        ["x"],
    ),
    "log of zero": (lambda: plain(x=[-np.inf, *range(59)]), "y", ["x"]),
    "repeat an earlier row": (lambda: made(worlds.copied), "y", ["x"]),
    "50 of the 100": (lambda: made(worlds.copied, binary=True).assign(id=range(100)), "y", ["x"]),
    "both drift": (lambda: made(worlds.series, rho=0, x_rho=0, drift=0.05), "y", ["x"]),
    "row above": (lambda: pd.read_csv(AWKWARD / "random_walks.csv")[["x", "y"]], "y", ["x"]),
    "looks like an ID": (plain, "y", ["x", "id"]),
    "“x 2” can be worked out": (
        lambda: plain().assign(**{"x 2": lambda d: 2 * d.x}),
        "y",
        ["x", "x 2"],
    ),
    "same in every": (lambda: plain(z=1), "y", ["x", "z"]),
    "separation": (lambda: plain(y=[0, 1], z=["a", "b"]), "y", ["x", "z"]),
    "Every row has a blank": (lambda: plain(z=np.nan), "y", ["x", "z"]),
    "take it out": (plain, "y", ["x", "y"]),
    "usable rows": (lambda: plain()[:3], "y", ["x", "age"]),
    "cannot be put in order": (plain, "y", ["x"], {"time": "colour"}),
    "uses up": (lambda: plain(site=["a", "b"], z=[0, 1]), "y", ["z"], {"groups": "site"}),
}


@pytest.mark.parametrize("words", ASKED)
def test_every_line_of_advice_gives_an_analysis(words):
    table, target, features, *told = ASKED[words]
    with pytest.raises(cl.CourseError, match=words) as refusal:
        analyse(table(), target, features, **dict(*told))
    lines = [line for line in str(refusal.value).splitlines() if "analyse(" in line]
    assert lines and "Q(" not in str(refusal.value)
    for line in lines:
        names = {"data": table(), "analyse": analyse}
        exec(line, names)
        assert np.isfinite(explain(names["analysis"]).numbers["coefficients"]).all(axis=None)


@pytest.mark.parametrize("means", [[1, 2, 3, 4], [0, 6, 8, 8.5]])
def test_a_true_dose_is_left_alone(means):
    for seed in range(5):
        data = plain(
            x=[1, 2, 3, 4], y=np.resize(means, 60) + np.random.default_rng(seed).normal(size=60)
        )
        assert not analyse(data, "y", ["x"]).labels


def test_short_answers_that_repeat_by_chance_are_not_copies():
    rng = np.random.default_rng(0)
    x = rng.integers(1, 6, 300)
    data = pd.DataFrame({"x": x, "y": np.clip(x + rng.integers(-1, 2, 300), 1, 5)})
    assert len(analyse(data, "y", ["x"]).rows) == 300


def test_the_complete_rows_choose_the_model_and_messages_use_the_headers(agree):
    data = cl.read_table(AWKWARD / "third_value_dropped.csv")
    analysis = analyse(data, "Balkon", [AREA], {AREA: "m²"})
    assert analysis.logistic and f"blanks in “{AREA}” (1)" in repr(analysis)
    assert "(in m²)" not in repr(agree(analysis, {AREA: 50}, data)[1])


def test_plain_code_repeats_the_answers(agree):
    data = plain(y=[*SCALE, "Don't know", "Agree"], region=[1, 2, 3])
    data = pd.concat([data, data])
    told = {
        "numeric": "y",
        "missing": {"y": "Don't know"},
        "labels": "region",
        "duplicates": "drop",
    }
    analysis = analyse(data, "y", ["x", "region"], **told)
    assert len(analysis.rows) == 52
    agree(analysis, {"x": 0, "region": 2}, data)


def test_findings_name_the_spreadsheet_s_row(tmp_path):
    data = plain()
    data.loc[9, "y"] = 14
    data.to_csv(tmp_path / "slip.csv", index=False)
    analysis = analyse(cl.read_table(tmp_path / "slip.csv")[3:], "y", ["x"])
    assert "spreadsheet row 11" in repr(diagnose(analysis))


def test_true_is_accepted_for_a_column_that_was_read_as_text():
    analysis = analyse(plain(z=np.array(["True", "False", None])), "y", ["z"])
    typed, text = (predict_case(analysis, {"z": z}).numbers["prediction"] for z in (True, "True"))
    assert typed.equals(text)


def test_five_hundred_features_are_fitted():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(600, 501))).add_prefix("v")
    analysis = analyse(data, "v0", data.columns[1:])
    expected = np.linalg.lstsq(data.assign(v0=1), data["v0"])[0]
    np.testing.assert_allclose(analysis.model.params, expected, atol=1e-8)


@pytest.mark.parametrize("index", [range(60), [0, 1] * 30])
def test_converted_text_keeps_its_values_and_its_rows(index):
    data = plain(x=np.array([None, "-", *COMMAS[2:]], object)).set_axis(index)
    with pytest.raises(cl.CourseError) as refusal:
        analyse(data, "y", ["x"])
    exec(str(refusal.value).splitlines()[-1], {"data": data, "analyse": analyse})
    np.testing.assert_array_equal(data["x"], [np.nan, np.nan, *np.arange(2, 60) + 0.5])


def test_a_left_out_amount_with_three_values_is_not_taken_for_sites():
    rng = np.random.default_rng(0)
    cylinders = rng.choice([4, 6, 8], 90, p=[0.5, 0.2, 0.3])
    x, y = cylinders + rng.normal(size=(2, 90))
    assert not analyse(pd.DataFrame({"cyl": cylinders, "x": x, "y": y}), "y", ["x"]).allowance


@pytest.mark.parametrize("feature", ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"])
def test_neither_two_sexes_with_blanks_nor_islands_of_species_are_sites(feature):
    analysis = analyse(cl.load("penguins"), "body_mass_g", [feature])
    assert not analysis.structure.groups


def test_a_target_of_lists_is_refused():
    with pytest.raises(cl.CourseError, match="one value in each cell"):
        analyse(plain().assign(y=[[n] for n in range(60)]), "y", ["x"])
