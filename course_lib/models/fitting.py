"""`cl.fit`: a statsmodels fit, after the checks that statsmodels leaves to its user."""

from typing import Any

import numpy as np
import pandas as pd
import patsy
import statsmodels.formula

from course_lib.errors import CourseError
from course_lib.models.columns import tidy
from course_lib.models.design import build_design, values_of
from course_lib.models.estimation import estimate
from course_lib.models.factors import ColumnFactor
from course_lib.models.formulas import read_formula
from course_lib.models.screening import check_feature, target_of
from course_lib.models.separation import refuse_one_sided_levels
from course_lib.models.terms import columns_read


def fit(formula: str, data: pd.DataFrame, family: str = "gaussian") -> Any:
    """Fit a linear model or, with `family="binomial"`, a logistic one.

    The result is that of `smf.ols` or `smf.logit`. A request that would give a misleading result
    raises a `CourseError` instead. Rows with a blank in a column that the formula names are left
    out, and a printed line says so. The formula sees the table's columns, `np`, `pd` and patsy's
    functions, but not your variables. `Q("odd name")` quotes a column.
    """
    if not isinstance(formula, str) or not isinstance(data, pd.DataFrame):
        raise CourseError('Give a formula, then a pandas table: cl.fit("y ~ x", data).')
    if family not in ("gaussian", "binomial"):
        raise CourseError(
            f'family is {family!r}. Use "gaussian" (linear) or "binomial" (logistic).'
        )
    written_target, written_terms = read_formula(formula, data)
    written = dict.fromkeys(factor for term in written_terms for factor in term.factors)
    table, complete, notes = _complete_rows(data[columns_read([written_target, *written], data)])
    labels = data.index[complete]

    outcome = ColumnFactor(written_target.code, table)
    target, outcomes = target_of(outcome, values_of(outcome, table, labels), family)
    features = {factor: ColumnFactor(factor.code, table) for factor in written}
    terms = [patsy.Term([features[factor] for factor in term.factors]) for term in written_terms]
    widths = {}
    for factor in features.values():
        values = values_of(factor, table, labels)
        widths[factor] = check_feature(factor, values, table)
        if family == "binomial" and isinstance(values, pd.Series) and patsy.Term([factor]) in terms:
            refuse_one_sided_levels(factor.code, values, target)
    design, spec = build_design(terms, widths, table)
    result = estimate(pd.Series(target, labels, name=outcome.code), design, spec, family)
    _attach_formula(result.model, formula, spec, table.set_axis(labels), np.flatnonzero(~complete))

    if outcomes:
        other, event = (_plain(outcome) for outcome in outcomes)
        notes.append(f"Modelling the probability that {outcome.code} is {event}, not {other}.")
    notes += _date_notes([outcome, *features.values()])
    for note in notes:
        print(note)
    return result


def _complete_rows(columns: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray, list[str]]:
    """The rows without blanks, which rows those are, and a note of any left out."""
    blank = columns.isna()
    complete = ~blank.any(axis=1).to_numpy()
    where = ", ".join(f"{name!r} ({count:,})" for name, count in blank.sum().items() if count)
    if not complete.any():
        cause = f"Every row has a blank, in {where}" if where else "The table has no rows"
        raise CourseError(f"{cause}. Choose other columns, or check how the table was made.")
    notes = []
    if not complete.all():
        notes = [f"Dropped {(~complete).sum():,} of {len(complete):,} rows for blanks in {where}."]
        columns = columns[complete]
    columns = columns.reset_index(drop=True)
    tidied = {name: tidy(column) for name, column in columns.items()}
    return pd.DataFrame(tidied, columns.index, copy=False), complete, notes


def _attach_formula(
    model: Any, formula: str, spec: Any, table: pd.DataFrame, dropped: np.ndarray
) -> None:
    """Leave on the model what `from_formula` would, so that it can predict from a table."""
    model.formula = model.data.formula = formula
    model.data.frame = table
    model.data.missing_row_idx = dropped.tolist()
    if hasattr(statsmodels.formula, "options"):
        # From 0.15, a result predicts with whichever engine is set at the time.
        statsmodels.formula.options.formula_engine = "patsy"
        model.data.model_spec = spec
    else:
        model.data.design_info = spec


def _plain(outcome: Any) -> str:
    return f"{outcome:.15g}" if isinstance(outcome, float) else repr(outcome)


def _date_notes(factors: list[ColumnFactor]) -> list[str]:
    notes = (
        f"{name!r} is counted in days{' since 1 January 1970' if dtype.kind == 'M' else ''}."
        for factor in factors
        for name, dtype in factor.dtypes.items()
        if dtype.kind in "mM" and factor.counts_days
    )
    return list(dict.fromkeys(notes))
