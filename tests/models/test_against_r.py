import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

import course_lib as cl

PACKAGED = pd.read_csv(Path(__file__).parents[1] / "reference" / "values.csv", dtype={"term": str})
PUBLISHED = {
    "movie_reviews": "published_reviews",
    "world_happiness_2018": "happiness",
    "ixi": "brain_volumes",
}


def r_name(term):
    name = re.sub(r"\[T\.(.*?)\]", r"\1", term).replace(" ** ", "^")
    return "(Intercept)" if name == "Intercept" else name


def fit_by(route, formula, data, family):
    if route == "cl":
        return cl.fit(formula, data, family)
    if family == "gaussian":
        return smf.ols(formula, data).fit()
    if formula.startswith("sex"):
        data = data.assign(sex=data.sex.map({"female": 0, "male": 1}).astype(float))
    if route == "glm":
        return smf.glm(formula, data, family=sm.families.Binomial()).fit(tol=1e-13)
    return smf.logit(formula, data).fit(disp=False)


def published_value(model, quantity, term):
    if quantity in ("fit", "mean_low", "mean_high", "obs_low", "obs_high"):
        new = {name: float(value) for name, value in (pair.split("=") for pair in term.split())}
        return cl.predict(model, new)[quantity].item()
    if quantity.startswith("anova"):
        return cl.anova(model, kind=int(quantity[5])).loc[term, "F"]
    if term:
        return cl.coefficients(model).rename(index=r_name).loc[term, quantity]
    if quantity in ("r2", "rmse", "mae"):
        return cl.metrics(model.model.endog, model.fittedvalues)[quantity]
    return {
        "n": lambda: model.nobs,
        "adj_r2": lambda: model.rsquared_adj,
        "sigma": lambda: np.sqrt(model.scale),
        "log_likelihood": lambda: model.llf,
        "accuracy_at_0.5": lambda: np.mean((model.predict() > 0.5) == model.model.endog),
    }[quantity]()


@pytest.mark.parametrize("route", ["cl", "smf"])
def test_every_value_on_the_published_sets(route, shared, published):
    values = pd.read_csv(shared / "reference" / "values.csv", keep_default_na=False)
    assert len(values) > 100
    for (name, formula), rows in values.groupby(["data", "formula"]):
        logistic = "log_likelihood" in set(rows.quantity)
        data = cl.load(PUBLISHED[name])
        model = fit_by(route, formula, data, "binomial" if logistic else "gaussian")
        for row in rows.itertuples():
            # An interval can end near zero, and scipy 1.14 gives t quantiles to ten digits.
            slack = 1e-11 if row.quantity.startswith("conf") else 1e-300
            expected = pytest.approx(row.value, rel=5e-7 if logistic else 5e-9, abs=slack)
            assert published_value(model, row.quantity, row.term) == expected, row


def packaged_table(quantity, terms, model, data, refit):
    kind, _, option = quantity.partition(" ")
    if kind == "coefficients":
        return cl.coefficients(model).rename(index=r_name)
    if kind == "anova":
        table = cl.anova(model, kind=int(option)).rename(index=r_name)
        assert list(table.index) == list(terms)
        return table
    if kind == "compare":
        return pd.DataFrame({terms[0]: cl.compare(refit(terms[0]), model)}).T
    if kind == "predict":
        return cl.predict(model, data).rename(index=str)
    feature = terms[0].split("=")[0]
    return cl.marginal_means(model, feature, over=option).add_prefix(f"{feature}=", axis=0)


@pytest.mark.parametrize(
    ("route", "case", "rows"),
    [
        pytest.param(route, case, rows, id=f"{route} {' '.join(case)}")
        for case, rows in PACKAGED.groupby(["data", "formula", "family", "errors"])
        for route in ("cl", "smf", "glm")
        if route != "glm" or case[2] == "binomial"
    ],
)
def test_every_value_on_the_packaged_sets(route, case, rows):
    name, formula, family, errors = case
    data = cl.load(name)
    model = fit_by(route, formula.replace("^", "**"), data, family)
    if errors == "HC3":
        model = model.get_robustcov_results("HC3", use_t=True)
    elif errors != "classical":
        model = model.get_robustcov_results("cluster", groups=pd.factorize(data[errors])[0])

    def refit(small):
        return fit_by(route, small, data.loc[model.model.data.row_labels], family)

    # Plain statsmodels keeps fewer digits than R on raw years.
    exact = family == "gaussian" and not (route == "smf" and "year" in formula)
    for quantity, part in rows.groupby("quantity"):
        table = packaged_table(quantity, part.term.unique(), model, data, refit)
        for row in part.itertuples():
            expected = pytest.approx(row.value, rel=5e-9 if exact else 5e-7, abs=1e-300)
            assert table.loc[row.term, row.column] == expected, row
