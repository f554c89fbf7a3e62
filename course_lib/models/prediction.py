"""Predictions for new rows, with their intervals."""

from typing import Any

import numpy as np
import pandas as pd
import patsy
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from course_lib.errors import CourseError
from course_lib.models.algebra import lies_within
from course_lib.models.columns import as_numbers, refuse_unseen
from course_lib.models.factors import evaluate, refuse_whole_column_term
from course_lib.models.fit_view import FitView
from course_lib.models.mixed import view_of
from course_lib.models.results import Fitted
from course_lib.models.terms import column_behind
from course_lib.words import as_typed, listed


def predict(model: Any, new: Any, *, level: float = 0.95) -> pd.DataFrame:
    """A row for each row of `new`, with the same index; a row with a blank feature stays blank.

    `fit` is on the scale of the target: a probability, for a logistic model. `mean_low` and
    `mean_high` bound the mean, with the model's kind of errors. An unweighted Gaussian model also
    gets `obs_low` and `obs_high`, which bound one new case. Those assume normal errors of constant
    spread, even when the standard errors are robust. A mixed model gives the mean over all groups.
    """
    fitted = view_of(model)
    refuse_offset(fitted)
    new = _as_table(new)
    design = design_at(fitted, new)
    centre, error = design @ fitted.params, fitted.std_errors(design)
    critical = fitted.critical_values(level, design)
    low, high = fitted.interval(centre, critical * error)
    columns = {"fit": fitted.family.link.inverse(centre), "mean_low": low, "mean_high": high}
    if isinstance(fitted, Fitted) and fitted.linear and np.all(fitted.precision == 1):
        reach = critical * np.sqrt(error**2 + fitted.dispersion)
        columns |= {"obs_low": centre - reach, "obs_high": centre + reach}
    return pd.DataFrame(columns, index=new.index)


def _as_table(new: Any) -> pd.DataFrame:
    if isinstance(new, pd.DataFrame):
        return new
    one_row = isinstance(new, pd.Series) or (
        isinstance(new, dict) and all(np.ndim(value) == 0 for value in new.values())
    )
    try:
        return pd.DataFrame([new] if one_row else new)
    except (TypeError, ValueError):
        raise CourseError('Give the new rows as a table: pd.DataFrame({"x": [1, 2]}).') from None


def refuse_offset(fitted: FitView) -> None:
    if np.any(fitted.offset):
        raise CourseError("This model has an offset. Give it to the model's own get_prediction.")


def refuse_changed_table(fitted: FitView) -> None:
    """A result from smf holds the user's own table, not a copy."""
    then, now = fitted.model.exog, design_at(fitted, fitted.rows)
    if now.shape != then.shape or not np.all(abs(now - then) <= 1e-6 * abs(then).max(axis=0)):
        raise CourseError("The table has changed since this model was fitted. Fit it again.")


def design_at(fitted: FitView, new: pd.DataFrame, coding: Any = None) -> np.ndarray:
    """The model's design matrix for new rows, missing wherever a row has a blank feature.

    `coding` stands in for the model's own patsy description.
    """
    spec, needed = coding or fitted.spec, list(fitted.rows.columns)
    for factor in spec.factor_infos:
        if (name := column_behind(factor.code)) is not None and name not in needed:
            raise CourseError(f"{name!r} is no column of the model's table. Add it and fit again.")
    if unclear := [name for name in needed if list(new.columns).count(name) != 1]:
        raise CourseError(
            f"The new rows need exactly one column for {listed(unclear, 12, as_typed)}. They have "
            f"{listed(new.columns, 12, as_typed) or 'none'}."
        )
    for factor, info in spec.factor_infos.items():
        refuse_whole_column_term(factor, info.state, fitted.rows)
    design = np.full((len(new), len(fitted.params)), np.nan)
    complete = new[needed].notna().all(axis=1).to_numpy()
    if complete.any():
        rows = new.loc[complete, needed].reset_index(drop=True)
        for name in needed:
            rows[name] = _like(rows[name], fitted.rows[name])
        design[complete] = _build(spec, rows)
        _refuse_undetermined(fitted, design[complete], rows)
    return design


def _like(column: pd.Series, original: pd.Series) -> pd.Series:
    """The new values in a type that the formula treats as it did the original."""
    if is_numeric_dtype(original) and not is_bool_dtype(original):
        return as_numbers(column).astype(float)  # A power of an integer could overflow.
    if isinstance(original.dtype, pd.CategoricalDtype) and column.isin(original).all():
        return column.astype(object).astype(original.dtype)
    return column.astype(object).infer_objects()


def _build(spec: Any, rows: pd.DataFrame) -> np.ndarray:
    try:
        for factor, info in spec.factor_infos.items():
            values = evaluate(factor, info.state, rows)
            if info.type == "categorical":
                refuse_unseen(pd.unique(values), info.categories, factor.code)
            elif not np.isfinite(values).all():
                raise CourseError(
                    f"{factor.code} is infinite or undefined for some new rows. Correct or "
                    "remove them."
                )
        return np.asarray(patsy.build_design_matrices([spec], rows, NA_action="raise")[0])
    except patsy.PatsyError as error:
        raise CourseError(f"The new rows do not suit the formula: {error.message}") from None


def _refuse_undetermined(fitted: FitView, design: np.ndarray, rows: pd.DataFrame) -> None:
    """With repeated or empty columns, only rows like the fitted ones have a single prediction."""
    if fitted.full_rank:
        return
    lengths = np.linalg.norm(fitted.r, axis=0)
    lengths[lengths == 0] = 1
    seen = np.linalg.svd(fitted.r / lengths)[2][: len(fitted.independent)].T
    if not (determined := lies_within(seen, (design / lengths).T)).all():
        known = "".join(
            f" {name!r} had {listed(column.unique(), 12, as_typed)}."
            for name, column in fitted.rows.items()
            if not is_numeric_dtype(column)
        )
        raise CourseError(
            f"The fitted rows say nothing about {rows[~determined].iloc[0].to_dict()}: a level "
            f"had no rows, or features repeat each other.{known} Change the row or the formula."
        )
