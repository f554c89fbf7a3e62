"""The table functions, on results from cl.fit and from plain statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pytest import approx

import course_lib as cl
from course_lib import CourseError

# Several tests fit, on purpose, models that statsmodels warns about.
pytestmark = pytest.mark.filterwarnings("ignore:::statsmodels", "ignore:The design matrix")


def ols(formula, data):
    return smf.ols(formula, data).fit()


@pytest.fixture(params=["cl", "smf"])
def fit(request):
    return cl.fit if request.param == "cl" else ols


def test_sequential_anova_keeps_the_written_order(fit, plants):
    table = cl.anova(fit("height ~ water + soil", plants), kind=1)
    assert list(table.columns) == ["df", "sum_sq", "F", "p_value"]
    assert table.F.to_dict() == approx({"water": 2457.97, "soil": 5.59576}, rel=3e-6)


def test_sequential_sums_of_squares_add_up(fit, plants):
    model = fit("height ~ light * soil + water + feed", plants)
    assert cl.anova(model, kind=1).sum_sq.sum() == approx(model.ess)


def test_type_two_ignores_order_and_coding(fit, plants):
    one = cl.anova(fit("height ~ water * soil", plants))
    other = cl.anova(fit("height ~ C(soil, Sum) * center(water)", plants))
    assert_allclose(one, other.iloc[[1, 0, 2]])


@pytest.mark.parametrize("removed", ["clay", "sand"])
def test_an_unused_category_is_no_level(fit, plants, removed):
    rest = plants.astype({"soil": "category"}).query("soil != @removed")
    model = fit("height ~ soil", rest)
    row = cl.anova(model).loc["soil"]
    assert row.df == 1
    if removed == "clay":
        assert [row.F, row.p_value] == [approx(16.8521, abs=5e-5), approx(0.00124, abs=5e-6)]
    means = rest.groupby("soil", observed=True).height.mean()
    assert cl.marginal_means(model, "soil").estimate.to_dict() == approx(means.to_dict())
    with pytest.raises(CourseError, match="'loam'"):
        cl.predict(model, {"soil": removed})


def test_compare_needs_the_same_rows(fit, plants):
    with pytest.raises(CourseError, match=r"different rows \(24 and 22\)"):
        cl.compare(fit("height ~ water", plants), fit("height ~ water + light", plants))
    test = cl.compare(fit("height ~ water", plants.dropna()), fit("height ~ water + light", plants))
    assert list(test.index) == ["df", "F", "p_value"]
    assert list(test[:2]) == approx([1, 0.2345], abs=5e-5)
    with pytest.raises(CourseError, match="different rows"):
        cl.compare(fit("height ~ 1", plants[:20]), fit("height ~ water", plants[4:]))


@pytest.mark.parametrize(
    ("small", "large", "message"),
    [
        ("height ~ feed", "height ~ water + soil", "not nested"),
        ("height ~ water + soil", "height ~ water", "Swap"),
        ("height ~ water", "height ~ year", "same model"),
        ("np.log(height) ~ water", "height ~ water + soil", "different targets"),
    ],
)
def test_compare_refusals(fit, plants, small, large, message):
    with pytest.raises(CourseError, match=message):
        cl.compare(fit(small, plants), fit(large, plants))


def test_nesting_is_judged_by_columns_not_names(fit, plants):
    large = fit("height ~ center(water) + I(water**2)", plants)
    assert approx(large.tvalues.iloc[2] ** 2) == cl.compare(fit("height ~ year", plants), large).F


def test_predict_keeps_blank_rows_and_the_index(fit, plants):
    new = pd.DataFrame({"water": pd.array([2, None, 10]), "other": None}, index=["b", "a", "b"])
    table = cl.predict(fit("height ~ water", plants), new)
    assert list(table.index) == ["b", "a", "b"]
    assert list(table.columns) == ["fit", "mean_low", "mean_high", "obs_low", "obs_high"]
    assert_allclose(table.fit, [3.17001, np.nan, 12.90080], atol=5e-6)
    assert table.iloc[1].isna().all()


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ({"water": 3, "soil": "peat"}, "'peat'.*'clay', 'loam' and 'sand'"),
        ({"water": 3}, "'soil'"),
        ({"water": "lots", "soil": "clay"}, "'water'.*'lots'"),
        ({"water": 0, "soil": "clay"}, "infinite or undefined"),
    ],
)
def test_predict_refusals(fit, plants, new, message):
    with pytest.raises(CourseError, match=message):
        cl.predict(fit("height ~ np.log(water) + soil", plants), new)


@pytest.mark.parametrize(
    "term",
    [
        "I(water - water.mean())",
        "I(water / water.max())",
        "I(water > np.median(water))",
        "water.rank()",
        "pd.qcut(water, 3)",
    ],
)
def test_terms_that_would_be_recomputed_are_refused(fit, plants, term):
    with pytest.raises(CourseError, match=r"center\(x\)"):
        cl.predict(fit(f"height ~ {term}", plants), {"water": 20})


@pytest.mark.parametrize("term", ["center(water)", "standardize(water)", "I(water - 12)"])
def test_terms_that_remember_predict_rightly(fit, plants, term):
    model = fit(f"height ~ {term}", plants)
    assert cl.predict(model, {"water": 20}).fit.item() == approx(25.0643, abs=5e-5)


def test_a_large_whole_number_does_not_overflow(fit, plants):
    model = fit("height ~ I(water**3) + C(year % 2)", plants)
    prediction = cl.predict(model, {"water": 3_000_000, "year": 2000}).fit.item()
    assert prediction == approx(model.params["I(water ** 3)"] * 27e18)


def test_level_sets_the_width(fit, plants):
    model = fit("height ~ water + soil", plants)
    expected = model.get_prediction(plants).summary_frame(alpha=0.2).drop(columns="mean_se")
    assert_allclose(cl.predict(model, plants, level=0.8), expected)
    assert_allclose(cl.coefficients(model, level=0.8).iloc[:, -2:], model.conf_int(0.2))
    with pytest.raises(CourseError, match="between 0 and 1"):
        cl.marginal_means(model, "soil", level=95)


def test_weights_and_gaussian_glms(plants):
    weighted = smf.wls("height ~ soil + water", plants, weights=1 / plants.water).fit()
    assert_allclose(cl.anova(weighted).F, sm.stats.anova_lm(weighted, typ=2).F[:2])
    ends = cl.predict(weighted, plants).drop(columns="fit")
    assert_allclose(ends, weighted.get_prediction(plants).conf_int())
    formula = "height ~ water + soil"
    assert_allclose(cl.anova(smf.glm(formula, plants).fit()), cl.anova(ols(formula, plants)))


def test_unsound_plain_fits_are_refused(plants):
    coded = plants.assign(event=(plants.flowered == "yes") * 1)
    binomial = sm.families.Binomial()
    for model, message in [
        (ols("height ~ water + year", plants), "not unique"),
        (ols("height ~ year + I(year**2) + I(year**3)", plants), "Centre"),
        (smf.glm("event ~ soil", coded, family=binomial).fit(), "soil.*no finite estimate"),
        (smf.glm("flowered ~ water", plants, family=binomial).fit(), r"flowered\[no\]"),
        (smf.ols("height ~ water", plants), "fitted model"),
    ]:
        with pytest.raises(CourseError, match=message):
            cl.coefficients(model)


def test_robust_errors_are_never_quietly_ignored(plants):
    with pytest.raises(CourseError, match="kind=2"):
        cl.anova(smf.ols("height ~ water", plants).fit(cov_type="HC3"), kind=1)
    clusters = {"groups": plants.water % 2}
    few = smf.ols("height ~ soil", plants).fit(cov_type="cluster", cov_kwds=clusters)
    with pytest.raises(CourseError, match="too few clusters"):
        cl.anova(few)


def test_marginal_means_refusals(plants):
    model = ols("height ~ water + soil", plants)
    with pytest.raises(CourseError, match="'soil' and 'water'"):
        cl.marginal_means(model, "feed")
    with pytest.raises(CourseError, match="numeric"):
        cl.marginal_means(model, "water")
    plants["water"] *= 2
    with pytest.raises(CourseError, match="changed"):
        cl.marginal_means(model, "soil")


def test_metrics_by_hand():
    scores = cl.metrics([1, 2, 3], np.array([[2], [2], [5]]))
    expected = {"mae": 1, "rmse": (5 / 3) ** 0.5, "r2": -1.5, "correlation": 0.75**0.5, "bias": 1}
    assert scores.to_dict() == approx(expected)
    assert np.isnan(cl.metrics([1, 2, 3], [0.1] * 3).correlation)


@pytest.mark.parametrize(
    "predicted",
    [2, [1, 2], [1, None, 3], ["a", "b", "c"], np.ones((3, 3)), pd.Series([3, 2, 1], [2, 1, 0])],
)
def test_metrics_never_guesses_how_values_pair_up(predicted):
    with pytest.raises(CourseError, match="predicted"):
        cl.metrics(pd.Series([1, 2, 3]), predicted)
