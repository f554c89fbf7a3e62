"""`cl.fit`: a statsmodels fit, after the checks that statsmodels leaves to its user."""

from typing import Any

import numpy as np
import pandas as pd
import patsy

from course_lib.errors import CourseError
from course_lib.models.attachments import attach_table
from course_lib.models.columns import tidy
from course_lib.models.design import build_design
from course_lib.models.estimation import estimate
from course_lib.models.factors import ColumnFactor
from course_lib.models.formulas import read_formula
from course_lib.models.screening import check_feature, target_of
from course_lib.models.separation import refuse_one_sided_levels
from course_lib.models.terms import columns_read
from course_lib.models.variables import work_out
from course_lib.words import listed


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

    outcome = work_out(written_target.code, table, labels, is_feature=False)
    target, outcomes = target_of(outcome, family)
    features = {factor: work_out(factor.code, table, labels, is_feature=True) for factor in written}
    for factor, feature in features.items():
        check_feature(feature)
        if family == "binomial" and patsy.Term([factor]) in written_terms:
            refuse_one_sided_levels(factor.code, feature.values, target)
    design, spec = build_design(written_terms, features, len(labels))
    name = written_target.code
    result = estimate(formula, pd.Series(target, labels, name=name), design, spec, family)
    attach_table(result.model, table.set_axis(labels), np.flatnonzero(~complete))

    if outcomes:
        other, event = (_plain(outcome) for outcome in outcomes)
        notes.append(f"Modelling the probability that {name} is {event}, not {other}.")
    notes += _date_notes([variable.factor for variable in (outcome, *features.values())])
    for note in notes:
        print(note)
    return result


def _complete_rows(columns: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray, list[str]]:
    """The rows without blanks, which rows those are, and a note of any left out."""
    blank = columns.isna()
    complete = ~blank.any(axis=1).to_numpy()
    where = listed((f"{name!r} ({count:,})" for name, count in blank.sum().items() if count), 12)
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
