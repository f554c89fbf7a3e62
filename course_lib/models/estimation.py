"""Ordinary statsmodels results, solved by QR so that the columns' units cannot spoil them."""

import html
import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg
from statsmodels.base.model import LikelihoodModelResults
from statsmodels.discrete import discrete_model
from statsmodels.iolib.summary import Summary
from statsmodels.regression import linear_model

from course_lib.errors import CourseError
from course_lib.models.algebra import TOLERANCE, lies_within
from course_lib.models.separation import refuse_separation


def estimate(target: pd.Series, design: np.ndarray, spec: Any, family: str) -> Any:
    q, r = linalg.qr(np.array(design, order="F"), mode="economic", overwrite_a=True)
    _refuse_repeated_columns(r, spec)
    r_inverse = linalg.solve_triangular(r, np.eye(len(r)))
    exog = pd.DataFrame(design, target.index, spec.column_names, copy=False)
    constant = bool(lies_within(q, np.ones(len(q))))
    if family == "binomial":
        model = discrete_model.Logit(target, exog, hasconst=constant, check_rank=False)
        return _logistic(model, q, r_inverse, spec)
    model = linear_model.OLS(target, exog, hasconst=constant)
    params = linalg.solve_triangular(r, q.T @ model.endog)
    # What OLS.fit would leave on the model, for robust errors, influence and the summary.
    model.pinv_wexog = linalg.blas.dtrmm(1, r_inverse, q, side=1, trans_a=1, overwrite_b=1).T
    model.normalized_cov_params = r_inverse @ r_inverse.T
    model.wexog_singular_values = linalg.svdvals(r)
    model.rank = len(r)
    return linear_model.RegressionResultsWrapper(
        OLSResults(model, params, model.normalized_cov_params)
    )


def _logistic(model: Any, q: np.ndarray, r_inverse: np.ndarray, spec: Any) -> Any:
    """Fit on uncorrelated columns of mean square 1, then return to the user's columns."""
    size = np.sqrt(len(q))
    q *= size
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
    back = r_inverse * size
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
    others = " and ".join(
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


class TextSummary(Summary):
    """statsmodels writes names into HTML unescaped, so a header such as <b> would be markup."""

    def as_html(self) -> str:
        return f"<pre>{html.escape(self.as_text())}</pre>"


class NamesStayText:
    def summary(self: Any, *args: Any, **options: Any) -> Summary:
        summary = super().summary(*args, **options)  # type: ignore[misc]
        if set("<&$\\") & set("".join([self.model.endog_names, *self.model.exog_names])):
            summary.__class__ = TextSummary
        return summary


class OLSResults(NamesStayText, linear_model.OLSResults):
    pass


class LogitResults(NamesStayText, discrete_model.LogitResults):
    pass
