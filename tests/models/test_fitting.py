import os
import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pytest import approx
from statsmodels.regression.linear_model import OLSResults

import course_lib as cl
from course_lib import CourseError
from course_lib.models.attachments import spec_of
from course_lib.models.terms import quote

SLOPE = approx(1.216348, abs=5e-7)


@pytest.mark.parametrize(
    "features",
    [
        "1",
        "water - 1",
        "0 + soil + water",
        "water * soil + light",
        "(water + light + feed)**2 - water:light",
        "C(soil, Treatment('sand')) + C(feed, Sum)",
        "C(year % 3) + C(light // 6) + np.log(water)",
        "soil / water",
        "bs(water, df=4) + I(soil == 'clay')",
        "pd.cut(water, [0, 8, 30]) + I(light > 5)",
    ],
)
def test_a_sound_model_is_what_statsmodels_gives(plants, features):
    before = plants.copy()
    ours = cl.fit(f"height ~ {features}", plants)
    rows = plants.dropna() if "light" in features else plants
    theirs = smf.ols(f"height ~ {features}", rows).fit()
    assert isinstance(ours._results, OLSResults)
    for name in ("params", "bse", "resid", "HC3_se"):
        pd.testing.assert_series_equal(getattr(ours, name), getattr(theirs, name))
    assert [ours.rsquared, ours.df_model, ours.aic, ours.condition_number] == approx(
        [theirs.rsquared, theirs.df_model, theirs.aic, theirs.condition_number], abs=1e-9
    )
    assert_allclose(ours.get_influence().cooks_distance, theirs.get_influence().cooks_distance)
    assert_allclose(ours.get_prediction(rows).conf_int(), theirs.get_prediction(rows).conf_int())
    assert_allclose(ours.predict(plants), theirs.fittedvalues.reindex(plants.index))
    assert str(ours.summary().tables[1]) == str(theirs.summary().tables[1])
    pd.testing.assert_frame_equal(plants, before)


def test_a_logistic_model_is_what_statsmodels_gives(plants):
    ours = cl.fit("flowered ~ water + light", plants, "binomial")
    coded = plants.assign(flowered=(plants.flowered == "yes") * 1)
    theirs = smf.logit("flowered ~ water + light", coded).fit(disp=False)
    assert str(ours.summary().tables[1]) == str(theirs.summary().tables[1])
    assert [ours.prsquared, ours.llr_pvalue] == approx([theirs.prsquared, theirs.llr_pvalue])
    assert_allclose(ours.predict(plants), theirs.predict(plants))
    assert_allclose(ours.get_margeff().margeff_se, theirs.get_margeff().margeff_se)
    new = plants.dropna()
    assert_allclose(ours.get_prediction(new).conf_int(), theirs.get_prediction(new).conf_int())


def test_a_result_can_be_saved(plants):
    model = cl.fit("height ~ water + soil", plants)
    assert_allclose(pickle.loads(pickle.dumps(model)).predict(plants), model.fittedvalues)


def test_dropped_rows_are_reported(plants, capsys):
    assert len(cl.fit("height ~ feed", plants).params) == 3
    assert capsys.readouterr().out == ""
    model = cl.fit("height ~ light", plants.set_axis([7] * 24))
    assert capsys.readouterr().out == "Dropped 2 of 24 rows for blanks in 'light' (2).\n"
    assert model.model.data.missing_row_idx == [2, 9]
    assert_allclose(model.params, smf.ols("height ~ light", plants).fit().params)


@pytest.mark.parametrize(
    ("no", "yes", "dtype"),
    [
        ("no", "yes", "string"),
        ("no", "Yes", "category"),
        (False, True, bool),
        (False, True, "boolean"),
        (False, True, object),
        (0, 1, "Int64"),
        (2, 10, float),
        ("low", "high", pd.CategoricalDtype(["low", "mid", "high"], ordered=True)),
    ],
)
def test_the_later_value_is_the_event_and_is_named(plants, capsys, no, yes, dtype):
    plants["flowered"] = plants.flowered.map({"no": no, "yes": yes}).astype(dtype)
    model = cl.fit("flowered ~ water", plants, family="binomial")
    assert model.params["water"] == approx(0.346164, abs=5e-7)
    assert f"flowered is {yes!r}, not {no!r}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("height ~ water + water**2", r"I\(water\*\*2\)"),
        ("height ~ water + I(water^2)", r"I\(water\*\*2\)"),
        ("height ~ water + water^2", r"I\(water\*\*2\)"),
        ("height ~ water*water", r"I\(water\*water\)"),
        ("height ~ water / light", r"I\(water/light\)"),
        ("height ~ water - light", r"I\(water-light\)"),
        ("height ~ year + I(year**2) + I(year**3)", "centre"),
        ("height ~ water + year", "year .* water"),
        ("height ~ soil + I(soil == 'clay')", "exactly from soil"),
        ("height ~ Watre", "Did you mean water"),
        ("height ~ SLOPE", "not a column"),
        ("height ~ float", "not a column"),
        ("height ~ poly(water, 2)", r"Use I\("),
        ("height ~ lists", "in each cell"),
        ("height ~ log(water)", r"np\.log"),
        ("height ~ np.log(water - 1)", "labelled 0. A log needs"),
        ("height ~ np.sqrt(water - 3)", "in 2 of the rows"),
        ("height ~ np.log(soil)", "Cannot work out"),
        ("height ~ water.mean()", "one value for each row"),
        ("height ~ C(soil, Treatment('peat'))", "peat"),
        ("height ~ endless", "endless is infinite"),
        ("endless ~ water", "endless is infinite"),
        ("same ~ water", "same is 5.0 in every"),
        ("height ~ same", "same is the same"),
        ("soil ~ water", "soil holds text"),
        ("flowered ~ water", 'family="binomial"'),
        ("height ~ soil * feed * water * light", "36 coefficients but only 22"),
        ("height ~ label", "label looks like an ID"),
        ("height ~ plant_id", "plant_id looks like an ID"),
        ("height ~ typed", r"stored as text, because of '\?'"),
        ("height ~ empty", "Every row has a blank, in 'empty'"),
        ("height ~ water + height", "both sides"),
        ("height + light ~ water", "one target"),
        ("water", "one target"),
        ("", "one target"),
        ("height ~ .", "Cannot read"),
        ("height ~ (water", "Cannot read"),
        ("height ~ Q('water", "Cannot read"),
        ("height = water", "Cannot read"),
    ],
)
def test_refusals_name_the_cause(plants, formula, message):
    data = plants.assign(
        endless=plants.height.replace(2.7, np.inf),
        same=5,
        lists=[[1]] * 24,
        label=[f"plant {number}" for number in range(24)],
        plant_id=np.arange(24) * 7 % 24,
        typed=["?", *map(str, range(23))],
        empty=np.nan,
    )
    with pytest.raises(CourseError, match=message):
        cl.fit(formula, data)


def test_the_suggested_repairs_work(plants):
    square = cl.fit("height ~ water + I(water**2)", plants)
    assert square.params.iloc[2] == approx(0.0137945, abs=5e-8)
    cubic = cl.fit("height ~ center(year) + I(center(year)**2) + I(center(year)**3)", plants)
    assert cubic.rsquared == approx(0.992334, abs=5e-7)


def test_odd_headers(odd_headers):
    model = cl.fit('Q("Height (cm)") ~ Q("water-1")', odd_headers)
    assert model.params.iloc[1] == approx(-0.528509, abs=5e-7)
    for bare in ("water-1", "class"):
        with pytest.raises(CourseError, match=rf"ambiguous.*Q\('{bare}'\)"):
            cl.fit(f'Q("Height (cm)") ~ {bare}', odd_headers)
    assert len(cl.fit('Q("Height (cm)") ~ water - 1', odd_headers).params) == 1


@pytest.mark.parametrize(
    "header",
    [
        *[
            "Q",
            "C",
            "I",
            "np",
            "center",
            "Intercept",
            "inf",
            "lambda",
            "µg",
            "",
            " a  b ",
            2020,
            "1",
        ],
        *["a ~ b", "x^2", 'it\'s "so"', "back\\", "two\nlines", "#", "$x$", "1/0", "'), 1/0, ('"],
    ],
)
def test_any_header_is_only_a_name(plants, header):
    data = plants.rename(columns={"water": header})
    assert cl.fit(f"height ~ Q({header!r})", data).params.iloc[1] == SLOPE
    model = cl.fit(f"height ~ {quote(header)} + C(soil) + I(np.log(year))", data)
    assert_allclose(model.predict(data), model.fittedvalues)
    assert_allclose(cl.predict(model, data).fit, model.fittedvalues)
    assert len(cl.marginal_means(model, "soil", over="grid")) == len(cl.anova(model)) == 3


def test_markup_in_headers_and_cells_stays_text(plants):
    data = plants.rename(columns={"water": "<b>"}).replace({"loam": "x<i>"})
    model = cl.fit("height ~ Q('<b>') + soil", data)
    for page in (model.summary()._repr_html_(), cl.coefficients(model)._repr_html_()):
        assert "&lt;b&gt;" in page
        assert "<b>" not in page and "<i>" not in page


@pytest.mark.parametrize("dtype", ["Int64", "Float32", "uint8", object, "int64[pyarrow]"])
def test_numbers_of_any_dtype(plants, dtype):
    data = plants.astype({"water": dtype})
    assert cl.fit("height ~ water", data).params["water"] == SLOPE
    model = cl.fit("height ~ water + I(water**2)", data)
    assert model.params.iloc[2] == approx(0.0137945, abs=5e-8)
    assert_allclose(model.predict(data), model.fittedvalues)


@pytest.mark.parametrize("dtype", [bool, "boolean", object])
def test_boolean_features(plants, dtype):
    wet = (plants.water > 12).astype(dtype)
    if dtype is not bool:
        wet.iloc[0] = None
    model = cl.fit("height ~ wet", plants.assign(wet=wet))
    dry, high = plants.height.groupby(wet).mean()
    assert model.params.to_dict() == approx({"Intercept": dry, "wet[T.True]": high - dry})
    assert list(cl.marginal_means(model, "wet").estimate) == approx([dry, high])
    assert model.predict(pd.DataFrame({"wet": [True]})).item() == approx(high)


def test_categories_keep_their_order_and_new_rows_need_not_match_it(plants):
    ordered = plants.astype({"soil": pd.CategoricalDtype(["sand", "peat", "clay", "loam"])})
    model = cl.fit("height ~ soil", ordered)
    assert list(model.params.index) == ["Intercept", "soil[T.clay]", "soil[T.loam]"]
    for new in (plants, ordered, plants.astype({"soil": "category"})):
        assert_allclose(model.predict(new), plants.groupby("soil").height.transform("mean"))
    with pytest.raises(CourseError, match="'sand', 'clay' and 'loam'"):
        model.predict(pd.DataFrame({"soil": ["peat"]}))


@pytest.mark.parametrize(
    "convert", [lambda day: day, lambda day: day.dt.date, lambda day: day.dt.tz_localize("UTC")]
)
def test_dates_count_in_days(plants, capsys, convert):
    plants["day"] = convert(pd.Timestamp("2024-01-31") + pd.to_timedelta(plants.water, unit="D"))
    model = cl.fit("height ~ day", plants)
    assert model.params["day"] == SLOPE
    assert "days since" in capsys.readouterr().out
    assert cl.predict(model, {"day": "2024-02-20"}).fit.item() == approx(25.0643, abs=5e-5)
    assert_allclose(model.predict(plants), model.fittedvalues)
    assert cl.fit("height ~ day.dt.day", plants).params.iloc[1] == SLOPE
    assert len(cl.marginal_means(cl.fit("height ~ day + soil", plants), "soil", over="grid")) == 3
    with pytest.raises(CourseError, match="2024-03-31"):
        cl.predict(model, {"day": 20})


@pytest.mark.parametrize("unit", [1e-30, 1e-12, 1e12, 1e30])
@pytest.mark.parametrize(("target", "family"), [("height", "gaussian"), ("flowered", "binomial")])
def test_units_change_nothing_but_the_slope(plants, unit, target, family):
    scaled = plants.assign(water=plants.water * unit)
    usual, odd = (cl.fit(f"{target} ~ water + light", data, family) for data in (plants, scaled))
    assert_allclose(odd.params * [1, unit, 1], usual.params)
    assert_allclose(cl.coefficients(odd).p_value, usual.pvalues)
    assert_allclose(cl.anova(odd), cl.anova(usual))
    assert_allclose(cl.predict(odd, scaled), cl.predict(usual, plants))
    assert odd.df_resid == 19
    if family == "gaussian":
        for kind in ("HC0", "HC1", "HC2", "HC3"):
            theirs = smf.ols("height ~ water + light", plants).fit(cov_type=kind)
            assert_allclose(odd.get_robustcov_results(kind).tvalues, theirs.tvalues)
        assert_allclose(odd.get_influence().cooks_distance, theirs.get_influence().cooks_distance)
    assert "water" in str(odd.summary())


def test_binomial_refusals(plants):
    with pytest.raises(CourseError, match=r"soil is 'sand'.*no finite estimate"):
        cl.fit("flowered ~ soil", plants, "binomial")
    with pytest.raises(CourseError, match="two values"):
        cl.fit("soil ~ water", plants, "binomial")
    with pytest.raises(CourseError, match="binomial"):
        cl.fit("flowered ~ water", plants, "logit")


def test_separation_is_found_exactly_when_the_outcomes_do_not_overlap():
    rng = np.random.default_rng(3)
    verdicts = []
    for _ in range(80):
        x = rng.integers(6, size=12)
        y = x + rng.normal(size=12) > 2.5
        if y.all() or not y.any():
            continue
        data = pd.DataFrame({"x": (x + 2000) * 10.0 ** rng.integers(-9, 9), "y": y})
        verdicts.append(x[y].min() >= x[~y].max() or x[y].max() <= x[~y].min())
        if verdicts[-1]:
            with pytest.raises(CourseError, match=r"^x predicts.*no finite estimate"):
                cl.fit("y ~ x", data, "binomial")
        else:
            assert cl.fit("y ~ x", data, "binomial").predict().sum() == approx(y.sum())
    assert 10 < sum(verdicts) < len(verdicts) - 10


def test_separation_by_a_combination_or_a_rare_column():
    rng = np.random.default_rng(4)
    data = pd.DataFrame(rng.normal(size=(20_000, 2)), columns=["a", "b"])
    with pytest.raises(CourseError, match=r"^a \+ b predicts"):
        cl.fit("I(a > b) ~ a + b", data, "binomial")
    data["y"], data["rare"] = rng.integers(2, size=len(data)), (data.index == 5) * 1
    with pytest.raises(CourseError, match=r"^rare predicts"):
        cl.fit("y ~ a + rare + b", data, "binomial")


def test_a_strong_but_finite_effect_fits():
    x = np.linspace(-1, 1, 2000)
    y = (x > 0) * 1
    y[[999, 1000]] = 1, 0  # One swapped pair is the only overlap.
    model = cl.fit("y ~ x", pd.DataFrame({"x": x, "y": y}), "binomial")
    assert model.params["x"] > 1000
    with np.errstate(over="ignore"):
        assert_allclose(model.model.score(model.params.to_numpy()), 0, atol=1e-9)
    assert np.isfinite(cl.coefficients(model)).all(axis=None)


def test_a_huge_design_is_refused_before_it_is_built():
    rng = np.random.default_rng(5)
    data = pd.DataFrame(rng.integers(1000, size=(50_000, 3)), columns=["y", "a", "b"])
    tracemalloc.start()
    try:
        with pytest.raises(CourseError, match=r"too large for memory.*C\(a\):C\(b\)"):
            cl.fit("y ~ C(a) * C(b)", data)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_plain_fits_use_patsy_unless_told_otherwise():
    """Both engines come with statsmodels, and the tables read only patsy's."""
    code = (
        "import course_lib as cl, statsmodels.formula.api as smf;"
        "print(*cl.anova(smf.ols('year ~ sex', cl.load('penguins')).fit()).index)"
    )
    environment = {key: value for key, value in os.environ.items() if key != "SM_FORMULA_ENGINE"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.split() == ["sex"]


@pytest.mark.parametrize("engine", ["patsy", "formulaic"])
@pytest.mark.parametrize(("target", "family"), [("height", "gaussian"), ("flowered", "binomial")])
def test_the_formula_engine_is_left_alone_and_changes_nothing(
    plants, monkeypatch, engine, target, family
):
    pytest.importorskip("formulaic")
    if not hasattr(statsmodels.formula, "options"):
        pytest.skip("statsmodels has had a choice of engines since 0.15")
    monkeypatch.setattr(statsmodels.formula.options, "formula_engine", engine)
    theirs = smf.ols("height ~ water + soil", plants).fit()
    ours = cl.fit(f"{target} ~ center(water) + I(year % 2 == 0)", plants, family)
    assert statsmodels.formula.options.formula_engine == engine
    assert_allclose(theirs.predict(plants), theirs.fittedvalues)
    assert_allclose(cl.coefficients(theirs).std_error, theirs.bse)
    expected = ours.predict()[:3]
    assert_allclose(ours.predict(plants[:3]), expected)
    assert_allclose(ours.predict(plants[:3].to_dict("list")), expected)
    for one_row in (plants.iloc[0], plants.iloc[0].to_dict()):
        assert_allclose(ours.predict(one_row), expected[:1])
    table = cl.predict(ours, plants[:3])
    assert_allclose(table.fit, expected)
    assert_allclose(ours.get_prediction(plants[:3]).conf_int(), table[["mean_low", "mean_high"]])
    assert len(cl.anova(ours)) == 2


@pytest.mark.parametrize(("target", "call"), [("height", smf.ols), ("flowered", smf.logit)])
def test_the_formula_is_kept_where_statsmodels_keeps_it(plants, target, call):
    """Fails if statsmodels moves what course_lib/models/attachments.py writes."""
    plants["flowered"] = (plants.flowered == "yes") * 1
    formula = f"{target} ~ light"
    ours = cl.fit(formula, plants, "gaussian" if call is smf.ols else "binomial").model
    theirs = call(formula, plants)
    assert ours.formula == ours.data.formula == theirs.formula == theirs.data.formula
    assert spec_of(ours).column_names == spec_of(theirs).column_names
    assert ours.data.missing_row_idx == theirs.data.missing_row_idx
    assert_allclose(ours.data.frame.light, theirs.data.frame.light.dropna())


def test_hundreds_of_features_fit():
    rng = np.random.default_rng(6)
    features = pd.DataFrame(rng.normal(size=(700, 600))).add_prefix("x")
    slopes = rng.normal(size=600)
    data = features.assign(y=3 + features @ slopes + 1e-6 * rng.normal(size=700))
    model = cl.fit(f"y ~ {' + '.join(features)}", data)
    assert_allclose(cl.coefficients(model).estimate, [3, *slopes], atol=1e-5)
    assert_allclose(model.predict(data[:2]), data.y[:2], atol=1e-4)


def test_the_limit_on_columns_leaves_out_the_intercept(plants, monkeypatch):
    monkeypatch.setattr("course_lib.models.design.MOST_COLUMNS", 2)
    assert len(cl.fit("height ~ water + light", plants).params) == 3
    with pytest.raises(CourseError, match="too large"):
        cl.fit("height ~ water * light", plants)


@pytest.mark.parametrize(
    ("features", "call"),
    [
        ("water + (1|soil)", "'height ~ water', data, groups='soil', missing"),
        ("(1 | soil) + water", "'height ~ water', data, groups='soil', missing"),
        ("(1|soil)", "'height ~ 1', data, groups='soil', missing"),
        ("water + (1 + water | soil)", "groups='soil', re_formula='~ 1 + water'"),
        ("water + (0 + np.log(water) | soil)", "re_formula='~ 0 + np.log(water)'"),
        ("water + (1|soil) + (1|feed)", "other random effects"),
    ],
)
def test_r_mixed_model_syntax_gets_the_call(plants, features, call):
    with pytest.raises(CourseError, match="R's mixed-model syntax") as refusal:
        cl.fit(f"height ~ {features}", plants)
    assert call in str(refusal.value)


@pytest.mark.parametrize("term", ["(wet | rich)", "I(wet | rich)", "I((water > 12) | rich)"])
def test_a_bar_between_conditions_still_means_or(plants, term):
    data = plants.assign(wet=plants.water > 12, rich=plants.soil == "loam")
    low, high = data.height.groupby(data.wet | data.rich).mean()
    assert list(cl.fit(f"height ~ {term}", data).params) == approx([low, high - low])
