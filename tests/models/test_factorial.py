"""Type III tests, means of cells, pairwise comparisons and mixed models' tables agree with R."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import course_lib as cl

REFERENCE = Path(__file__).parents[1] / "reference"
DATA = pd.read_csv(REFERENCE / "factorial_data.csv")
FROM_R = pd.read_csv(REFERENCE / "factorial.csv").groupby(["fit", "table"])["value"]


@cache
def fit(name):
    if name == "ols":
        return smf.ols("y ~ x + dose * group", DATA).fit()
    if name == "logit":
        return cl.fit("yes ~ x + dose * group", DATA, family="binomial")
    random = "~ I(x - 10)" if name == "slopes" else "~ 1"
    return smf.mixedlm("y ~ x + dose * group", DATA, groups="person", re_formula=random).fit()


def ours(model, table):
    match table.split():
        case ["anova", kind]:
            return cl.anova(model, int(kind))
        case ["predict"]:
            return cl.predict(model, {"x": 12, "dose": "low", "group": "old"})
        case ["cells"]:
            return cl.marginal_means(model, ["dose", "group"], over="grid")
        case ["pairs", adjust, by]:
            by = "group" if int(by) else None
            return cl.pairwise(model, "dose", by=by, adjust=adjust, over="grid")


@pytest.mark.parametrize(("name", "table"), FROM_R.groups)
def test_each_table_agrees_with_r(name, table):
    tolerance = {"ols": 1e-5, "logit": 1e-4}.get(name, 0.01)
    expected = FROM_R.get_group((name, table))
    np.testing.assert_allclose(np.ravel(ours(fit(name), table)), expected, tolerance, 1e-6)


@pytest.mark.parametrize("dose", ["C(dose, Treatment('none'))", "C(dose, Sum)", "C(dose, Helmert)"])
def test_type_three_does_not_depend_on_the_coding(dose):
    recoded = cl.fit(f"y ~ x + {dose} * group", DATA)
    np.testing.assert_allclose(np.ravel(cl.anova(recoded, 3)), FROM_R.get_group(("ols", "anova 3")))


def test_tukey_keeps_false_alarms_to_five_in_a_hundred():
    rng, table = np.random.default_rng(0), pd.DataFrame({"kind": list("abcde") * 6})
    pairs = cl.pairwise(cl.fit("y ~ kind", table.assign(y=rng.normal(size=30))), "kind")
    critical = ((pairs["conf_high"] - pairs["estimate"]) / pairs["std_error"]).iloc[0]
    draws = rng.normal(size=(20_000, 5, 6))
    errors = np.sqrt(draws.var(axis=2, ddof=1).mean(axis=1) / 3)
    assert np.mean(np.ptp(draws.mean(axis=2), axis=1) > critical * errors) == pytest.approx(
        0.05, 0.1
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: cl.pairwise(fit("ols"), "dose", adjust="scheffe"), "tukey"),
        (lambda: cl.pairwise(fit("ols"), "dose", by="dose"), "twice"),
        (lambda: cl.marginal_means(fit("ols"), ["dose", "grp"]), "not a feature"),
        (lambda: cl.anova(fit("intercepts"), 1), "random effects"),
        (lambda: cl.compare(fit("intercepts"), fit("slopes")), "cl.anova"),
    ],
)
def test_refusals_name_their_cause(call, cause):
    with pytest.raises(cl.CourseError, match=cause):
        call()


@pytest.mark.filterwarnings("ignore")
def test_type_three_refuses_an_empty_cell():
    gap = DATA.query("not (dose == 'low' and group == 'old')")
    with pytest.raises(cl.CourseError, match="every combination"):
        cl.anova(smf.ols("y ~ dose * group", gap).fit(), 3)
