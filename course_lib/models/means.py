"""What a model predicts, on average, at each level of one feature."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.prediction import design_at
from course_lib.models.results import Fitted
from course_lib.models.terms import column_behind
from course_lib.words import as_typed, listed

MOST_NUMERIC_LEVELS = 20
LARGEST_GRID = 1_000_000


def marginal_means(
    model: Any, feature: str, *, over: Literal["observed", "grid"] = "observed", level: float = 0.95
) -> pd.DataFrame:
    """A row for each level of `feature`: `estimate std_error conf_low conf_high`.

    `over="observed"` gives every fitted row that level in turn and averages the predictions.
    `over="grid"` is what R's emmeans does: it weights all combinations of the other categorical
    or two-valued features equally, holds numeric ones at their means, and averages before undoing
    the link. Either way the estimate is on the target's scale, and a logistic model's interval is
    built on log-odds, so it stays between 0 and 1.
    """
    if over not in ("observed", "grid"):
        raise CourseError(f'over is {over!r}. Use over="observed" or over="grid".')
    fitted = Fitted(model)
    rows = fitted.rows
    if feature not in list(rows.columns):
        raise CourseError(
            f"{feature!r} is not a feature. Choose from {listed(rows.columns, 12, as_typed)}."
        )
    _refuse_changed_table(fitted)
    levels = _levels(rows[feature])
    if len(levels) > MOST_NUMERIC_LEVELS and not _is_categorical(fitted, feature):
        raise CourseError(
            f"{feature!r} is numeric, with {len(levels):,} values. Choose a categorical feature, "
            "or give the values that interest you to cl.predict."
        )
    background = rows if over == "observed" else _grid(fitted, feature)
    link = fitted.family.link
    shares = fitted.copies / fitted.copies.sum() if over == "observed" else np.ones(1)
    estimates, gradients = [], []
    for value in levels:
        background = background.copy()
        background[feature] = value
        design = design_at(fitted, background)
        if over == "grid":
            design = design.mean(axis=0, keepdims=True)
        linear_predictor = design @ fitted.params
        estimates.append(shares @ link.inverse(linear_predictor))
        gradients.append(shares * link.inverse_deriv(linear_predictor) @ design)
    estimate, error = np.array(estimates), fitted.std_errors(np.array(gradients))
    reach = fitted.critical_value(level) * error * link.deriv(estimate)
    low, high = fitted.interval(link(estimate), reach)
    return pd.DataFrame(
        {"estimate": estimate, "std_error": error, "conf_low": low, "conf_high": high},
        index=pd.Index(levels, name=feature),
    )


def _refuse_changed_table(fitted: Fitted) -> None:
    """A result from smf holds the user's own table, not a copy."""
    then, now = fitted.model.exog, design_at(fitted, fitted.rows)
    if now.shape != then.shape or not np.all(abs(now - then) <= 1e-6 * abs(then).max(axis=0)):
        raise CourseError("The table has changed since this model was fitted. Fit it again.")


def _levels(column: pd.Series) -> list[Any]:
    return list(pd.Categorical(column).remove_unused_categories().categories)


def _is_categorical(fitted: Fitted, name: str) -> bool:
    return not pd.api.types.is_numeric_dtype(fitted.rows[name]) or any(
        info.type == "categorical" and column_behind(factor.code) == name
        for factor, info in fitted.spec.factor_infos.items()
    )


def _grid(fitted: Fitted, feature: str) -> pd.DataFrame:
    axes = {
        name: _levels(column)
        if _is_categorical(fitted, name) or column.nunique() <= 2
        else [np.average(column, weights=fitted.copies)]
        for name, column in fitted.rows.items()
    } | {feature: [0]}
    if np.prod([float(len(values)) for values in axes.values()]) > LARGEST_GRID:
        raise CourseError('The features have too many combinations. Use over="observed".')
    return pd.MultiIndex.from_product(list(axes.values()), names=list(axes)).to_frame(index=False)
