"""The fit with intervals that allow for the structure of its rows, as a statsmodels result."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import stats
from statsmodels.base.model import LikelihoodModelResults
from statsmodels.base.wrapper import populate_wrapper
from statsmodels.discrete.discrete_model import BinaryResultsWrapper
from statsmodels.regression.linear_model import RegressionResultsWrapper

from course_lib.models.result_classes import LogitResults, OLSResults
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.sandwich import sandwich, whiten
from course_lib.own_data.structure import Structure
from course_lib.own_data.timeline import carry_over, steps_back


class _OwnDegrees:
    """statsmodels keeps one number of degrees of freedom, but each coefficient needs its own."""

    df_coefficients: np.ndarray

    @property
    def pvalues(self: Any) -> np.ndarray:
        return 2 * stats.t.sf(abs(self.tvalues), self.df_coefficients)

    def conf_int(self: Any, alpha: float = 0.05) -> np.ndarray:
        reach = self.bse * stats.t.isf(alpha / 2, self.df_coefficients)
        return np.column_stack([self.params - reach, self.params + reach])


class LinearResults(_OwnDegrees, OLSResults):
    pass


class LogisticResults(_OwnDegrees, LogitResults):
    pass


class LinearWrapper(RegressionResultsWrapper):
    pass


class LogisticWrapper(BinaryResultsWrapper):
    pass


# Otherwise a wrapper would call statsmodels' own conf_int.
populate_wrapper(LinearWrapper, LinearResults)
populate_wrapper(LogisticWrapper, LogisticResults)


class Inference:
    """`design` and `target` are weighted or whitened so that least squares gives `params`.

    `rho` is the share of a residual that a series carries over to the next time.
    """

    def __init__(self, residuals: Residuals, structure: Structure) -> None:
        self.regression = regression = residuals.regression
        self.clusterings = structure.clusterings or [np.arange(len(regression.rows))]
        self.params, self.rho = regression.fitted.params, 0.0
        self.design = regression.design * residuals.weights[:, None]
        self.misses = residuals.raw / residuals.weights
        self.whiten = lambda values: values
        if structure.timeline and structure.series is not None and not residuals.exact:
            previous, steps = steps_back(structure.timeline.times, structure.series)
            self.rho = round(carry_over(self.design, self.misses, previous, steps), 3)
            self.whiten = lambda values: whiten(values, previous, self.rho**steps)
            self.design, target = self.whiten(self.design), self.whiten(regression.observed)
            basis, triangle = np.linalg.qr(self.design)
            self.params = np.linalg.solve(triangle, basis.T @ target)
            self.misses = target - self.design @ self.params

    def errors(self, contrasts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The coefficients' covariance, and each contrast's degrees of freedom."""
        return _combined(self.design, self.misses, self.clusterings, contrasts)

    def shift_with(self, column: np.ndarray) -> tuple[float, np.ndarray]:
        """The p-value of one more column, and how far it moves the others, in standard errors."""
        design = np.column_stack([self.design, column])
        basis, triangle = np.linalg.qr(design)
        shifts = np.linalg.solve(triangle, basis.T @ self.misses)
        last = np.eye(len(shifts))[-1:]
        covariance, df = _combined(design, self.misses - design @ shifts, self.clusterings, last)
        size = abs(shifts[-1]) / np.sqrt(covariance[-1, -1])
        return 2 * stats.t.sf(size, df[0]), abs(shifts[:-1]) / np.asarray(self.model.bse)

    @cached_property
    def model(self) -> Any:
        ordinary = self.regression.ordinary
        covariance, df = self.errors(np.eye(len(self.params)))
        unscaled = np.asarray(ordinary.normalized_cov_params)
        if self.regression.logistic:
            solution = LikelihoodModelResults(ordinary.model, self.params, unscaled)
            solution.mle_settings, solution.mle_retvals = (
                ordinary.mle_settings,
                ordinary.mle_retvals,
            )
            result, wrapper = LogisticResults(ordinary.model, solution), LogisticWrapper
        else:
            result = LinearResults(ordinary.model, self.params, unscaled)
            wrapper = LinearWrapper
        result.cov_type = "CR2"
        result.use_t = True
        result.cov_kwds = {
            "description": "Standard errors are CR2, with Satterthwaite's degrees of freedom.",
        }
        result.cov_params_default, result.df_coefficients = covariance, df
        result.df_resid_inference = df[1:].min()  # For tests of several coefficients at once.
        return wrapper(result)


def _combined(
    design: np.ndarray, misses: np.ndarray, clusterings: list[np.ndarray], contrasts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Groups that cut across each other add their variances, which errs on the wide side."""
    covariances, dfs = zip(
        *(sandwich(design, misses, g, contrasts) for g in clusterings), strict=True
    )
    return np.sum(covariances, axis=0), np.min(dfs, axis=0)
