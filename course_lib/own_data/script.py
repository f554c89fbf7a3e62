"""The same analysis in plain pandas and statsmodels. The student's text enters by repr only."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from course_lib.models.terms import quote
from course_lib.own_data.analysis import MANY_ROWS, SEED, Analysis
from course_lib.own_data.new_case import checked_case, typed
from course_lib.own_data.page import Page
from course_lib.own_data.validation import FOLDS, grouping_features

_IMPORTS = """\
import numpy as np
import pandas as pd
{api}import statsmodels.formula.api as smf
"""

_ANALYSIS = """\
# Start from your table, `data`, with any changes that you made to it.
rows = data[{columns!r}].dropna()
{conversions}
formula = {formula!r}
model = {fit}
print(model.summary())

# Cross-validation
shuffled = rows.iloc[np.random.default_rng({seed}).permutation(len(rows)){cap}]
fold = np.arange(len(shuffled)) % {folds}
parts = []
for k in range({folds}):
    train, test = shuffled[fold != k], shuffled[fold == k]
{seen}    if len(test):
        refit = {refit}
        guess = refit.predict(test).to_numpy()
        truth, mean = test[{target!r}].to_numpy(), train[{target!r}].mean()
        parts.append(pd.DataFrame({{"truth": truth, "model": guess, "baseline": mean}}))
guesses = pd.concat(parts, ignore_index=True)
truth = guesses.pop("truth")
misses = guesses.sub(truth, axis=0)
{scores}
print(scores)

# A new case
new = pd.DataFrame([{case!r}])
prediction = model.get_prediction(new).summary_frame()
print(prediction)
"""

_SEEN = """\
    for name in {groups!r}:  # An unseen level cannot be predicted.
        test = test[test[name].isin(train[name])]
"""

_LINEAR = {
    "fit": "smf.ols(formula, data=rows).fit()",
    "refit": "smf.ols(formula, data=train).fit()",
    "scores": "rmse = np.sqrt((misses**2).mean())\n"
    'scores = pd.DataFrame({"rmse": rmse, "mae": misses.abs().mean()})',
}
_LOGISTIC = {
    "fit": "smf.logit(formula, data=rows).fit()",
    # Unlike logit, glm copes with a fold that lacks a level.
    "refit": "smf.glm(formula, data=train, family=sm.families.Binomial()).fit()",
    "scores": 'right = ((guesses["model"] > 0.5) == truth).mean()\n'
    "majority = max(truth.mean(), 1 - truth.mean())\n"
    'scores = pd.DataFrame({"brier": (misses**2).mean(), "accuracy": [right, majority]})',
}


def plain_code(analysis: Analysis, case: Mapping[Any, Any]) -> Page:
    """Code for the fit, the cross-validation and the prediction, with no course_lib in it."""
    case, row = checked_case(analysis, case)
    columns = [analysis.target, *(feature.name for feature in analysis.features)]
    conversions = list(_conversions(analysis))
    names = {name: name for name in columns}
    if "Q" in columns:  # It would hide the function that quotes other names.
        names["Q"] = "Q" + "_" * max(len(str(name)) for name in columns)
        conversions.append(f"rows = rows.rename(columns={{'Q': {names['Q']!r}}})")
    target, *features = (quote(names[name]) for name in columns)
    groups = [names[name] for name in grouping_features(analysis)]
    steps = _ANALYSIS.format(
        columns=columns,
        conversions="".join(f"{line}\n" for line in conversions),
        formula=f"{target} ~ {' + '.join(features)}",
        seed=SEED,
        cap=f"[:{MANY_ROWS}]" * (len(analysis.rows) > MANY_ROWS),
        folds=FOLDS,
        seen=_SEEN.format(groups=groups) if groups else "",
        target=names[analysis.target],
        case={
            names[f.name]: typed(case[f.name] if f.levels else row[f.place])
            for f in analysis.features
        },
        **(_LOGISTIC if analysis.logistic else _LINEAR),
    )
    imports = _IMPORTS.format(api="import statsmodels.api as sm\n" * analysis.logistic)
    source, reading = f"{imports}\n{steps}", analysis.reading_code
    page = Page(source=source, reading=reading).code(source)
    # Kept apart, since reading the file again would undo the student's changes to `data`.
    if reading:
        page.say("Outside this notebook, first read the file, then repeat any changes to data:")
        page.code(reading)
    return page


def _conversions(analysis: Analysis) -> Iterator[str]:
    """What `cl.fit` does to a column by itself."""
    labels = [feature.name for feature in analysis.labels]
    for name, given in analysis.given_types.items():
        column, kind = f"rows[{name!r}]", analysis.rows[name].dtype.kind
        if name in analysis.spelt_out:
            yield f'{column} = {column}.astype("category").cat.rename_categories(str)'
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
