"""The same analysis in plain pandas and statsmodels. The student's text enters by repr only."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from course_lib.models.terms import quote
from course_lib.own_data import sandwich, timeline
from course_lib.own_data.analysis import Analysis
from course_lib.own_data.comparisons import comparisons
from course_lib.own_data.new_case import checked_case, spread_axis
from course_lib.own_data.page import Page
from course_lib.own_data.regression import MANY_ROWS, SEED
from course_lib.own_data.sentences import Voice
from course_lib.own_data.validation import FOLDS, grouping_features, held_together, settled
from course_lib.own_data.wording import typed

_MANY_TERMS = 100

_SERIES = """\
rho = {rho}  # The correlation of errors one step apart: a cautious REML estimate.
previous, steps = steps_back(times, {series})
white = whiten(np.column_stack([model.model.endog, design]), previous, rho**steps)
series_fit = sm.OLS(white[:, 0], white[:, 1:]).fit(method="qr")
weighted, left = white[:, 1:], series_fit.resid"""

_WEIGHTS = """\
weights = np.sqrt(model.predict() * (1 - model.predict()))
weighted, left = design * weights[:, None], (model.model.endog - model.predict()) / weights
solution = LikelihoodModelResults(model.model, model.params.to_numpy())
solution.mle_retvals = model.mle_retvals"""

_ROBUST = """\
contrasts = np.vstack([np.eye(design.shape[1]), at])
found = [sandwich(weighted, left, groups, contrasts) for groups in clusterings]
covariance, df = sum(part[0] for part in found), np.min([part[1] for part in found], axis=0)
result = {result}
result.cov_params_default, result.df_resid_inference, result.use_t = covariance, df[:-1], True
model = {wrapper}(result)
columns = {{"estimate": model.params, "std_error": model.bse, "p_value": model.pvalues}}
print(pd.DataFrame(columns).join(model.conf_int().set_axis(["low", "high"], axis=1)))"""

_COMPARISONS = """\
# Each comparison is a weighted sum of the coefficients.
sums = [
{sums}]
labels, mix = [label for label, _ in sums], np.array([row for _, row in sums])
centre = mix @ model.params.to_numpy()
error = np.sqrt(np.diag(mix @ np.asarray(model.cov_params()) @ mix.T))
reach = error * stats.t.ppf(0.975, {df})
ends = {{"estimate": centre, "low": centre - reach, "high": centre + reach}}
comparisons = {in_units}
print(comparisons)"""

_OWN_DF = "np.min([sandwich(weighted, left, g, mix)[1] for g in clusterings], axis=0)"

_TYPICAL = """\
prediction = np.exp(prediction.drop(columns="mean_se"))  # Typical values, not means.
prediction.columns = prediction.columns.str.replace("mean", "typical")"""

_FOLDS = """\
# Cross-validation
shuffled = rows.iloc[np.random.default_rng({seed}).permutation(len(rows)){cap}]
{fold}
parts = []
for k in range({folds}):
    train, test = shuffled[fold {before} k], shuffled[fold == k]
{seen}    if len(test):
        {refit}
        truth, mean = test[{target!r}].to_numpy(), train[{target!r}].mean()
        parts.append(pd.DataFrame({{"truth": truth, "model": guess, "baseline": mean}}))
guesses = pd.concat(parts, ignore_index=True)
truth = guesses.pop("truth")
errors = guesses.sub(truth, axis=0)
{scores}
print(scores)"""

_SEEN = """\
    for name in {groups!r}:  # An unseen level cannot be predicted.
        test = test[test[name].isin(train[name])]
"""

_SETTLED = "    test = test[settled(model.model.exog, train.index)[test.index]]\n"

_LINEAR_SCORES = """\
rmse = np.sqrt((errors**2).mean())
scores = pd.DataFrame({"rmse": rmse, "mae": errors.abs().mean()})"""

_LOGISTIC_SCORES = """\
right = ((guesses["model"] > 0.5) == truth).mean()
majority = max(truth.mean(), 1 - truth.mean())
scores = pd.DataFrame({"brier": (errors**2).mean(), "accuracy": [right, majority]})"""

_MEAN = """\
centre, error = at @ result.params, np.sqrt(at @ covariance @ at)
low, high = centre + error * stats.t.ppf([0.025, 0.975], df[-1])"""

_PROBABILITY = """\
fit, low, high = special.expit([centre, low, high])
columns = ["predicted", "logit_se", "ci_lower", "ci_upper"]
prediction = pd.DataFrame([[fit, error, low, high]], columns=columns)"""

_ONE_CASE = """\
variance = np.mean((result.resid**2 + (design @ covariance * design).sum(axis=1))[near])
cases = min(near.sum(), *(groups.max() + 1 for groups in clusterings))
reach = np.hypot(np.sqrt(variance) * stats.t.ppf(0.975, cases - 1), high - centre)
columns = ["mean", "mean_se", "mean_ci_lower", "mean_ci_upper", "obs_ci_lower", "obs_ci_upper"]
values = [centre, error, low, high, centre - reach, centre + reach]
prediction = pd.DataFrame([values], columns=columns)"""

_IMPORTS = {
    "sys.setr": "import sys",
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "sm.": "import statsmodels.api as sm",
    "smf.": "import statsmodels.formula.api as smf",
    "special.": "from scipy import special",
    "stats.t.": "from scipy import stats",
    "LikelihoodModelResults": "from statsmodels.base.model import LikelihoodModelResults",
    "LogitResults": "from statsmodels.discrete.discrete_model import "
    "BinaryResultsWrapper, LogitResults",
    "OLSResults": "from statsmodels.regression.linear_model import "
    "OLSResults, RegressionResultsWrapper",
}


def plain_code(analysis: Analysis, case: Mapping[Any, Any]) -> Page:
    """Code for the fit, the cross-validation and the prediction, with no course_lib in it."""
    case, row = checked_case(analysis, case)
    names = {name: name for name in analysis.table.rows}
    table = [*analysis.table.steps, *_conversions(analysis)]
    for tool in ("Q", "np"):  # A column of that name would hide it from the formula.
        if tool in names:
            names[tool] = tool + "_" * max(len(str(name)) for name in names)
            table.append(f"rows = rows.rename(columns={{{tool!r}: {names[tool]!r}}})")
    new = {
        names[f.name]: typed(case[f.name] if f.levels else row[f.place]) for f in analysis.features
    }
    sections = [
        ["# Start from your table, `data`, with any changes that you made to it.", *table],
        _fit(analysis, names, row),
        _comparisons(analysis),
        [_cross_validation(analysis, names)],
        [
            "# A new case",
            *_prediction(analysis, new),
            *[_TYPICAL] * analysis.logged,
            "print(prediction)",
        ],
    ]
    steps = "\n\n".join(filter(None, map("\n".join, sections)))
    tools = (sandwich.sandwich, sandwich.whiten, timeline.stretches, timeline.steps_back, settled)
    used = [
        inspect.getsource(tool) for tool in tools if f" {tool.__name__}(" in steps.replace("[", " ")
    ]
    imports = "".join(f"{line}\n" for sign, line in _IMPORTS.items() if sign in steps)
    source, reading = (
        "\n\n".join([imports, *used, f"{steps}\n"]),
        analysis.request.data.attrs.get("pandas_code", ""),
    )
    page = Page(source=source, reading=reading).code(source)
    # Kept apart, since reading the file again would undo the student's changes to `data`.
    if reading:
        page.say("Outside this notebook, first read the file, then repeat any changes to data:")
        page.code(reading)
    return page


def _fit(analysis: Analysis, names: dict[Any, Any], at: np.ndarray) -> Iterator[str]:
    features, pair = analysis.request.features, analysis.request.names("interaction")
    if len(features) > _MANY_TERMS:
        yield f"sys.setrecursionlimit({1000 + 10 * len(features)})  # For so long a formula."
    formula = analysis.formula(features, pair, lambda name: quote(names[name]))
    yield f"formula = {formula!r}"
    yield f"model = smf.{'logit' if analysis.logistic else 'ols'}(formula, data=rows).fit()"
    if not analysis.inference:
        yield "print(model.summary())"
        return

    def numbered(name: Any) -> str:
        return f"pd.factorize(rows[{names[name]!r}], use_na_sentinel=False)[0]"

    structure = analysis.structure
    yield "\n# Intervals that allow for the way in which the rows hang together"
    yield "design = model.model.exog"
    yield f"at = np.array({at.tolist()})  # The new case, as a row of the design."
    clusterings = [numbered(name) for name in structure.groups]
    if line := structure.timeline:
        yield f"times = {line.code.format(f'rows[{names[line.name]!r}]')}.to_numpy(float)"
        limits = f"{structure.fewest_stretches}, {structure.most_stretches}"
        clusterings.append(f"stretches(times, {limits})")
    yield f"clusterings = [{', '.join(clusterings) or 'np.arange(len(rows))'}]"
    if analysis.logistic:
        yield _WEIGHTS
        yield _ROBUST.format(
            result="LogitResults(model.model, solution)", wrapper="BinaryResultsWrapper"
        )
        return
    if rho := analysis.inference.rho:
        by = structure.series_by
        yield _SERIES.format(rho=rho, series="np.zeros(len(rows))" if by is None else numbered(by))
    else:
        yield "weighted, left = design, model.resid.to_numpy()"
    result = f"OLSResults(model.model, {'series_fit.params' if rho else 'model.params.to_numpy()'})"
    yield _ROBUST.format(result=result, wrapper="RegressionResultsWrapper")


def _comparisons(analysis: Analysis) -> Iterator[str]:
    """Only where they cannot be read off the coefficients."""
    if not ((analysis.interaction or analysis.logged) and (found := comparisons(analysis))):
        return
    voice, in_units = Voice(analysis), "pd.DataFrame(ends, labels)"
    if analysis.logged:
        in_units = f"100 * np.expm1({in_units})  # Per cent."
    elif analysis.logistic:
        in_units = f"np.exp({in_units})  # Odds ratios."
    usual_df = "np.inf" if analysis.logistic else "model.df_resid"
    yield _COMPARISONS.format(
        sums="".join(f"    {(voice.label(one), one.contrast.tolist())!r},\n" for one in found),
        df=_OWN_DF if analysis.inference else usual_df,
        in_units=in_units,
    )


def _cross_validation(analysis: Analysis, names: dict[Any, Any]) -> str:
    fold, before = f"fold = np.arange(len(shuffled)) % {FOLDS}", "!="
    if (name := held_together(analysis)) is not None:
        fold = (
            f"groups = clusterings[{list(analysis.structure.groups).index(name)}]\n"
            f"dealt = np.random.default_rng({SEED}).permutation(groups.max() + 1)\n"
            f"fold = dealt[groups[shuffled.index]] % {FOLDS}  # Whole groups are held out."
        )
    elif analysis.structure.timeline:
        before = "<"
        fold = (
            "distinct, rank = np.unique(times, return_inverse=True)\n"
            f"fold = rank[shuffled.index] * {2 * FOLDS} // len(distinct) - {FOLDS}"
            "  # The later half, in order."
        )
    if analysis.inference and analysis.inference.rho:
        refit = "sm.OLS(white[train.index, 0], white[train.index, 1:]).fit()"
        guess = "design[test.index] @ refit.params"
    else:
        # Unlike logit, glm copes with a fold that lacks a level.
        logistic = "smf.glm(formula, data=train, family=sm.families.Binomial()).fit()"
        refit = logistic if analysis.logistic else "smf.ols(formula, data=train).fit()"
        guess = "refit.predict(test).to_numpy()"
    guess = f"np.exp({guess})" if analysis.logged else guess
    groups = [names[name] for name in grouping_features(analysis)]
    return _FOLDS.format(
        seed=SEED,
        cap=f"[:{MANY_ROWS}]" * (len(analysis.rows) > MANY_ROWS),
        fold=fold,
        folds=FOLDS,
        before=before,
        seen=_SEEN.format(groups=groups) * bool(groups) + _SETTLED * bool(analysis.interaction),
        refit=f"refit = {refit}\n        guess = {guess}",
        target=names[analysis.target],
        scores=_LOGISTIC_SCORES if analysis.logistic else _LINEAR_SCORES,
    )


def _prediction(analysis: Analysis, new: dict[Any, Any]) -> list[str]:
    if not analysis.inference:
        return [
            f"new = pd.DataFrame([{new!r}])",
            "prediction = model.get_prediction(new).summary_frame()",
        ]
    if analysis.logistic:
        return [_MEAN, _PROBABILITY]
    near = ["near = np.ones(len(rows), bool)"]
    if analysis.spread:
        span, enough = spread_axis(analysis)
        along = (
            f"abs(design - at)[:, {span.start}:{span.stop}].sum(axis=1)"
            if span
            else "abs((design - at) @ result.params)"
        )
        near = [
            f"distance = {along}  # The spread is that of similar rows.",
            f"near = distance <= np.sort(distance)[{enough - 1}] * (1 + 1e-9)",
        ]
    return [_MEAN, *near, _ONE_CASE]


def _conversions(analysis: Analysis) -> Iterator[str]:
    """What `cl.fit` does to a column by itself."""
    labels = [feature.name for feature in analysis.labels]
    for name, given in analysis.table.rows[analysis.request.columns].dtypes.items():
        column, kind = f"rows[{name!r}]", analysis.rows[name].dtype.kind
        if name == analysis.target and analysis.logistic:
            yield f"{column} = ({column} == {typed(analysis.event)!r}).astype(int)"
        elif isinstance(given, pd.CategoricalDtype):
            yield f"{column} = {column}.cat.remove_unused_categories()"
        elif name in labels:
            yield f'{column} = {column}.astype("category")'
        elif kind == "M":
            since = f'pd.to_datetime({column}, utc=True) - pd.Timestamp("1970-01-01", tz="UTC")'
            yield f"{column} = ({since}) / pd.Timedelta(days=1)"
        elif kind == "m":
            yield f"{column} = pd.to_timedelta({column}) / pd.Timedelta(days=1)"
        elif not isinstance(given, np.dtype) or given.kind == "O":
            yield f"{column} = {column}.astype(float)"
