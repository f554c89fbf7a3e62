import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import course_lib as cl
from course_lib.own_data import analyse, cross_validate, explain, predict_case, preview
from course_lib.own_data.wording import rounded, with_interval
from tests.own_data import hostile

BIRD = {"flipper_length_mm": 215, "species": "Gentoo", "sex": "female"}


@pytest.fixture
def penguins():
    return cl.load("penguins")


@pytest.fixture
def birds(penguins):
    return analyse(penguins, "body_mass_g", list(BIRD), {"body_mass_g": "g"})


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, text):
        self.text += text


def test_plain_code_agrees_on_packaged_sets(agree, penguins, birds):
    agree(birds, BIRD, penguins)
    voters, voter = cl.load("anes96"), {"age": 40, "education": "PhD", "self_left_right": 3}
    agree(analyse(voters, "vote", list(voter)), voter, voters)
    air = cl.load("co2")
    agree(analyse(air, "co2", "date"), {"date": "1990-05-01"}, air)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("logistic", [False, True])
def test_hostile_text_stays_text_and_the_plain_code_agrees(agree, tmp_path, suffix, logistic):
    table, path = hostile.table(), tmp_path / f"it's {{a}} $file$.{suffix}"
    if logistic:
        table[hostile.TARGET] = np.where(table[hostile.TARGET] > 1, "<u>'yes'</u>", "$no$")
    (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
    data = cl.read_table(path)
    analysis = analyse(data, hostile.TARGET, hostile.FEATURES, {hostile.TARGET: "<s>$</s>"})
    pages = [preview(data), *agree(analysis, hostile.CASE)]
    for page in pages:
        assert page.html.startswith('<div class="tex2jax_ignore mathjax_ignore"')
        assert not Parsed(page.html).tags & {"img", "i", "u", "s"} and "<b>cost" not in page.html
    for page in (pages[0], pages[2]):
        shown = Parsed(page.html).text
        assert all(words in shown for words in [hostile.TARGET, *hostile.FEATURES, *hostile.LEVELS])


@pytest.mark.parametrize("logistic", [False, True])
def test_plain_code_agrees_on_every_kind_of_column(agree, logistic):
    rng, n = np.random.default_rng(1), 400
    x = rng.normal(size=n)
    data = pd.DataFrame(
        {
            "y": x + rng.normal(size=n),
            "flag": rng.random(n) < 0.4,
            "count": pd.array([None, *rng.integers(0, 9, n - 1)], dtype="Int64"),
            "code": pd.Categorical(rng.integers(1, 4, n), categories=[3, 1, 2, 9]),
            "band": pd.cut(x + rng.normal(size=n), [-9, 0, 9]),
            "wait": pd.to_timedelta(rng.integers(0, 99, n), unit="h"),
            "text": pd.array(rng.choice(["a", "B"], n), dtype="string"),
            2020: x,
        },
    ).set_axis([7] * n)
    data["y"] = data["y"] > 0 if logistic else data["y"]
    case = dict(zip(data.columns[1:], [True, 3, 2, "(0, 9]", "2 days", "a", 0.1], strict=True))
    before = data.copy()
    agree(analyse(data, "y", data.columns[1:]), case, data)
    pd.testing.assert_frame_equal(data, before)


def test_plain_code_keeps_changes_made_after_reading(agree, penguins, tmp_path):
    penguins.to_csv(tmp_path / "birds.csv", index=False)
    data = cl.read_table(tmp_path / "birds.csv").query("year > 2007")
    agree(analyse(data, "body_mass_g", list(BIRD)), BIRD, data)


def test_rare_levels_in_a_sorted_file_are_counted_and_left_unscored(agree):
    rng = np.random.default_rng(2)
    data = pd.DataFrame({"x": rng.normal(size=90), "site": ["a", *["b"] * 44, *["c"] * 44, "d"]})
    data["dummy"] = (data.index != 5).astype(int)
    data["y"] = 2 * data["x"] + rng.normal(size=90)
    data = data.sort_values("y")
    case = {"x": 0, "site": "b", "dummy": 1}
    page = agree(analyse(data, "y", list(case)), case, data)[2]
    assert "other folds: 3." in repr(page)
    assert page.numbers["scores"]["rmse"].tolist() == pytest.approx([1, 5**0.5], rel=0.2)


def test_a_separated_fold_is_scored_like_any_other(agree):
    rng = np.random.default_rng(3)
    data = pd.DataFrame({"x": rng.normal(size=80), "site": ["a"] * 78 + ["b"] * 2})
    data["y"] = [*(data["x"][:78] + rng.logistic(size=78) > 0), True, False]
    page = agree(analyse(data, "y", ["x", "site"]), {"x": 0, "site": "a"}, data)[2]
    assert 0.1 < page.numbers["scores"].at["model", "brier"] < 0.3


@pytest.mark.parametrize("unit", [1, 1e-14, 1e14])
def test_cross_validation_matches_scikit_learn_in_any_unit(unit):
    data = cl.load("diabetes")
    scaled = data.assign(bmi=data["bmi"] * unit)
    page = cross_validate(analyse(scaled, "progression", ["bmi", "age"]))
    folds = np.argsort(np.random.default_rng(0).permutation(len(data))) % 5
    expected = cross_val_predict(
        LinearRegression(), data[["bmi", "age"]], data["progression"], cv=PredefinedSplit(folds)
    )
    np.testing.assert_allclose(page.numbers["held_out"]["model"].sort_index(), expected)


def test_noise_is_not_said_to_beat_the_baseline():
    for seed in range(10):
        data = pd.DataFrame(np.random.default_rng(seed).normal(size=(60, 4)), columns=list("yabc"))
        assert "Better than" not in repr(cross_validate(analyse(data, "y", list("abc"))))


def test_sentences_give_the_step_units_reference_and_event(penguins, birds):
    model = smf.ols("body_mass_g ~ flipper_length_mm + species + sex", penguins).fit()
    ends, words = model.conf_int(), repr(explain(birds))
    low, high = 10 * ends.loc["flipper_length_mm"]
    assert (
        f"is 10 higher, “body_mass_g” is on average {(low + high) / 2:.0f} g higher "
        f"(95% interval: {low:.0f} to {high:.0f})."
    ) in words
    low, high = ends.loc["species[T.Chinstrap]"]
    assert (
        f"“Chinstrap” rather than “Adelie” (the reference), “body_mass_g” is on average "
        f"{-(low + high) / 2:.1f} g lower (95% interval: {high:.1f} higher to {-low:.1f} lower)."
    ) in words
    assert "Dropped 11 of 344 rows" in repr(birds)

    voters = cl.load("anes96")
    ratio = np.exp(10 * smf.logit("voted_dole ~ age", voters).fit(disp=0).params["age"])
    odds = repr(explain(analyse(voters, "vote", ["age"], {"age": "years"}, groups=False)))
    assert f"10 years higher, the odds that “vote” is “Dole” are {ratio:.3f} times" in odds
    assert not re.search("increas|decreas|effect|cause|raise|leads", words + odds)


def test_numbers_keep_the_digits_that_tell_them_apart():
    assert with_interval(2007.312, 2007.301, 2007.323) == ("2,007.312", "2,007.301 to 2,007.323")
    assert [rounded(v) for v in (0, -1234.5, 3.14e-12, np.inf)] == [
        "0",
        "−1,230",
        "3.14e−12",
        "inf",
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "within the range"),
        ({"flipper_length_mm": 232}, "is 232, and the data run from 172 to 231"),
        ({"species": "Adelie"}, "combination is more unusual"),
    ],
)
def test_extrapolation_is_named(birds, change, words):
    assert words in repr(predict_case(birds, BIRD | change))


def test_labels_never_seen_together_are_extrapolation(penguins):
    analysis = analyse(penguins, "body_mass_g", ["species", "island"])
    for island, far in [("Dream", True), ("Biscoe", False)]:
        page = predict_case(analysis, {"species": "Gentoo", "island": island})
        assert page.numbers["extrapolates"] == far


def test_a_rare_level_hides_no_empty_corner_and_real_rows_are_seldom_flagged():
    rng = np.random.default_rng(4)
    a, gap, y = rng.normal(size=(3, 300))
    data = pd.DataFrame({"y": y, "a": a, "b": a + gap / 5, "site": ["lone"] + ["usual"] * 299})
    analysis = analyse(data, "y", ["a", "b", "site"])
    assert predict_case(analysis, {"a": 1, "b": -1, "site": "usual"}).numbers["extrapolates"]
    rows = data.drop(columns="y").head(60).to_dict("records")
    assert sum(predict_case(analysis, row).numbers["extrapolates"] for row in rows) <= 2


@pytest.mark.parametrize(
    "case", [{"water": 1}, BIRD | {"year": 2008}, BIRD | {"sex": None}, BIRD | {"sex": [1, 2]}, 3]
)
def test_a_faulty_case_is_offered_one_that_works(birds, case):
    with pytest.raises(cl.CourseError, match="Copy this one") as refusal:
        predict_case(birds, case)
    offered = {}
    exec(str(refusal.value).splitlines()[-1], offered)
    assert not predict_case(birds, offered["case"]).numbers["extrapolates"]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda d: analyse("birds.csv", "year", ["sex"]), "read_table"),
        (lambda d: preview(None), "read_table"),
        (lambda d: explain(d), "result of analyse"),
        (lambda d: analyse(d, "mass", ["sex"]), "no column 'mass'.*target.*'body_mass_g'"),
        (lambda d: analyse(d, "year", ["Sex"]), "no column 'Sex'.*features"),
        (lambda d: analyse(d, "year", ["sex"], {"mass": "g"}), "no column 'mass'.*units"),
        (lambda d: analyse(d, "year", ["sex"], "g"), "units by column"),
        (lambda d: analyse(d, "year", []), "list of them"),
        (lambda d: analyse(d, ["year"], ["sex"]), "one column name"),
        (lambda d: analyse(d, "year", ["year"]), "take it out"),
        (lambda d: analyse(d, "species", ["year"]), "text or categories"),
        (lambda d: analyse(d.assign(bird_id=d.index), "year", "bird_id"), r"ID.*Drop it\.$"),
        (lambda d: analyse(cl.load("co2"), "date", ["co2"]), "dates or durations"),
        (lambda d: cross_validate(analyse(d[:3], "body_mass_g", "bill_depth_mm")), "too few"),
        (lambda d: predict_case(analyse(d, "body_mass_g", "sex"), {"sex": "F"}), "never saw"),
        (lambda d: predict_case(analyse(d, "body_mass_g", "year"), {"year": "x"}), "Give numbers"),
    ],
)
def test_mistakes_get_a_course_error(penguins, step, words):
    with pytest.raises(cl.CourseError, match=words):
        step(penguins)


def test_a_long_table_shows_progress_and_says_what_was_sampled(agree, capsys):
    rng, n = np.random.default_rng(5), 110_000
    data = pd.DataFrame({"x": rng.normal(size=n)})
    data["y"] = data["x"] + rng.normal(size=n)
    pages = agree(analyse(data, "y", ["x"]), {"x": 0}, data)
    printed = capsys.readouterr().out
    assert all(step in printed for step in ("Fitting 110,000 rows", "Fold 5 of 5", "Checking"))
    assert "a random 100,000 of the 110,000" in repr(pages[2])
    assert "a sample of 2,000 of the 110,000" in repr(pages[4])
