"""Ordinary statsmodels results, solved by QR so that the columns' units cannot spoil them."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg
from statsmodels.base.model import LikelihoodModelResults
from statsmodels.discrete import discrete_model
from statsmodels.regression import linear_model

from course_lib.errors import CourseError
from course_lib.models.algebra import TOLERANCE, triangle
from course_lib.models.attachments import formula_keywords
from course_lib.models.result_classes import LogitResults, OLSResults
from course_lib.models.separation import refuse_separation
from course_lib.words import listed


def estimate(formula: str, target: pd.Series, design: np.ndarray, spec: Any, family: str) -> Any:
    rows, size = design.shape
    # Two more columns in the QR say how the design reproduces a constant, and the target.
    whole = triangle(design, np.ones(rows), target.to_numpy())
    r = whole[:size, :size]
    _refuse_repeated_columns(r, spec)
    r_inverse = linalg.solve_triangular(r, np.eye(size))
    exog = pd.DataFrame(design, target.index, spec.column_names, copy=False)
    constant = bool(abs(whole[size, size]) <= TOLERANCE * np.sqrt(rows))
    keywords = {"hasconst": constant, **formula_keywords(formula, spec)}
    if family == "binomial":
        model = discrete_model.Logit(target, exog, check_rank=False, **keywords)
        return _logistic(model, r_inverse * np.sqrt(rows), spec)
    model = linear_model.OLS(target, exog, **keywords)
    model.df_model, model.df_resid = float(size - constant), float(rows - size)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It takes a column in tiny units for a repeated one.
        model.fit()  # statsmodels' diagnostics read what this leaves on the model.
    params = linalg.solve_triangular(r, whole[:size, -1])
    return linear_model.RegressionResultsWrapper(OLSResults(model, params, r_inverse @ r_inverse.T))


def _logistic(model: Any, back: np.ndarray, spec: Any) -> Any:
    """Fit on `exog @ back`, uncorrelated columns of mean square 1; then return to the user's."""
    q = model.exog @ back
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Separation and convergence are tested below.
        try:
            rotated = discrete_model.Logit(model.endog, q, check_rank=False).fit(
                disp=False, maxiter=50, ridge_factor=0
            )
            probabilities = rotated.predict()
        except np.linalg.LinAlgError:
            rotated, probabilities = None, np.full(len(q), np.nan)
    refuse_separation(model.exog, model.endog, probabilities, spec.term_name_slices)
    if rotated is None or not rotated.mle_retvals["converged"]:
        raise CourseError(
            "The logistic fit did not settle: the features almost separate the outcomes. Look for "
            "extreme values, or use fewer features."
        )
    solution = LikelihoodModelResults(
        model, back @ rotated.params, back @ rotated.cov_params() @ back.T
    )
    solution.mle_settings = rotated.mle_settings
    solution.mle_retvals = {key: rotated.mle_retvals[key] for key in ("converged", "iterations")}
    return discrete_model.BinaryResultsWrapper(LogitResults(model, solution))


def _refuse_repeated_columns(r: np.ndarray, spec: Any) -> None:
    lengths = np.linalg.norm(r, axis=0)
    repeats = np.flatnonzero(abs(r.diagonal()) <= TOLERANCE * lengths)
    if not len(repeats):
        return
    at = repeats[0]
    name = spec.column_names[at]
    if not lengths[at]:
        raise CourseError(
            f"{name} is zero in every row: no row has that level or combination. Drop the term, "
            "or merge levels."
        )
    shares = abs(linalg.solve_triangular(r[:at, :at], r[:at, at])) * lengths[:at] / lengths[at]
    others = listed(
        "a constant" if term == "Intercept" else term
        for term, part in reversed(spec.term_name_slices.items())
        if (shares[part] > 1e-9).any()
    )
    if abs(r[at, at]) > 1e-12 * lengths[at]:
        raise CourseError(
            f"{name} is too nearly a combination of {others} to estimate. If its values are far "
            "from zero, centre them, as in center(x) + I(center(x)**2). Otherwise drop one."
        )
    raise CourseError(
        f"{name} can be worked out exactly from {others}, so their effects cannot be told apart. "
        "Drop one of these features or, for powers of large values, centre them: center(x)."
    )
