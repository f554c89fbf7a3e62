"""What a model predicts, on average, at each level of a feature, or each cell of several."""

from collections.abc import Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.fit_view import FitView
from course_lib.models.mixed import view_of
from course_lib.models.prediction import design_at, refuse_changed_table, refuse_offset
from course_lib.models.terms import column_behind
from course_lib.words import as_typed, listed

MOST_NUMERIC_LEVELS = 20
LARGEST_GRID = 1_000_000

Over = Literal["observed", "grid"]


class Means(NamedTuple):
    """`gradients` says how each estimate moves with the coefficients."""

    cells: pd.Index
    estimates: np.ndarray
    gradients: np.ndarray


def marginal_means(
    model: Any, feature: str | Sequence[str], *, over: Over = "observed", level: float = 0.95
) -> pd.DataFrame:
    """A row for each level of `feature`, or of several: `estimate std_error conf_low conf_high`.

    `over="observed"` gives every fitted row that level in turn and averages the predictions.
    `over="grid"` is what R's emmeans does: it weights all combinations of the other categorical
    or two-valued features equally, holds numeric ones at their means, and averages before undoing
    the link. Either way the estimate is on the target's scale, and a logistic model's interval is
    built on log-odds, so it stays between 0 and 1.
    """
    fitted = view_of(model)
    cells, estimate, gradients = means_of(fitted, feature, over)
    link, error = fitted.family.link, fitted.std_errors(gradients)
    reach = fitted.critical_values(level, gradients) * error * link.deriv(estimate)
    low, high = fitted.interval(link(estimate), reach)
    columns = {"estimate": estimate, "std_error": error, "conf_low": low, "conf_high": high}
    return pd.DataFrame(columns, index=cells)


def means_of(fitted: FitView, feature: str | Sequence[str], over: Over) -> Means:
    if over not in ("observed", "grid"):
        raise CourseError(f'over is {over!r}. Use over="observed" or over="grid".')
    features = list(feature) if isinstance(feature, list | tuple) and feature else [feature]
    levels = {name: _checked_levels(fitted, name) for name in features}
    if len(levels) < len(features):
        raise CourseError(f"{features} names a feature twice. Name each once.")
    refuse_offset(fitted)
    refuse_changed_table(fitted)
    background = fitted.rows if over == "observed" else _grid(fitted, features)
    link = fitted.family.link
    shares = fitted.copies / fitted.copies.sum() if over == "observed" else np.ones(1)
    estimates, gradients = [], []
    for values in product(*levels.values()):
        background = background.copy()
        for name, value in zip(levels, values, strict=True):
            background[name] = value
        design = design_at(fitted, background)
        if over == "grid":
            design = design.mean(axis=0, keepdims=True)
        linear_predictor = design @ fitted.params
        estimates.append(shares @ link.inverse(linear_predictor))
        gradients.append(shares * link.inverse_deriv(linear_predictor) @ design)
    cells = pd.MultiIndex.from_product(list(levels.values()), names=features)
    cells = cells if len(features) > 1 else cells.get_level_values(0)
    return Means(cells, np.array(estimates), np.array(gradients))


def _checked_levels(fitted: FitView, feature: Any) -> list[Any]:
    if feature not in (known := list(fitted.rows.columns)):
        raise CourseError(
            f"{feature!r} is not a feature. Choose from {listed(known, 12, as_typed)}."
        )
    levels = _levels(fitted.rows[feature])
    if len(levels) > MOST_NUMERIC_LEVELS and not _is_categorical(fitted, feature):
        raise CourseError(
            f"{feature!r} is numeric, with {len(levels):,} values. Choose a categorical feature, "
            "or give the values that interest you to cl.predict."
        )
    return levels


def _levels(column: pd.Series) -> list[Any]:
    return list(pd.Categorical(column).remove_unused_categories().categories)


def _is_categorical(fitted: FitView, name: str) -> bool:
    return not pd.api.types.is_numeric_dtype(fitted.rows[name]) or any(
        info.type == "categorical" and column_behind(factor.code) == name
        for factor, info in fitted.spec.factor_infos.items()
    )


def _grid(fitted: FitView, features: list[Any]) -> pd.DataFrame:
    axes = {
        name: _levels(column)
        if _is_categorical(fitted, name) or column.nunique() <= 2
        else [np.average(column, weights=fitted.copies)]
        for name, column in fitted.rows.items()
    } | {name: [0] for name in features}
    if np.prod([float(len(values)) for values in axes.values()]) > LARGEST_GRID:
        raise CourseError('The features have too many combinations. Use over="observed".')
    return pd.MultiIndex.from_product(list(axes.values()), names=list(axes)).to_frame(index=False)
