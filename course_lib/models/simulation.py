"""Least squares of one design matrix against many targets at once, quick enough for every frame."""

from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from course_lib.errors import CourseError

Errors = Literal["classical", "HC3", "cluster"]


def with_intercept(*features: ArrayLike) -> np.ndarray:
    """A design matrix: a column of ones, then the features."""
    columns = np.column_stack(features)
    return np.column_stack([np.ones(len(columns)), columns])


class Refits:
    """The fits of `design` (n × p) to each column of `targets` (n × m), by one QR.

    The last axis of every result runs over the m targets, and is absent for a single target
    vector. `errors` picks the standard errors behind all p-values and intervals; "cluster" needs
    `groups`, a label for each row. Results equal those of `sm.OLS(...).fit(use_t=True)`.
    """

    def __init__(
        self,
        design: ArrayLike,
        targets: ArrayLike,
        errors: Errors = "classical",
        groups: ArrayLike | None = None,
    ) -> None:
        self.design = np.asarray(design, dtype=float)
        self.targets = np.asarray(targets, dtype=float)
        if self.design.ndim != 2 or self.targets.shape[:1] != self.design.shape[:1]:
            raise CourseError("Give an n × p design matrix and targets with the same n rows.")
        if errors not in ("classical", "HC3", "cluster"):
            raise CourseError('Set errors to "classical", "HC3" or "cluster".')
        rows, columns = self.design.shape
        self._errors = errors
        self.df_resid = self._df_inference = rows - columns
        if errors == "cluster":
            labels, codes = np.unique(np.asarray(groups), return_inverse=True)
            if codes.shape != (rows,) or len(labels) < 2:
                raise CourseError("Give `groups` a label for each row, with two or more groups.")
            self._membership = codes == np.arange(len(labels))[:, None]
            self._df_inference = len(labels) - 1
        self._q, r = np.linalg.qr(self.design)
        if rows < columns or np.any(abs(r.diagonal()) <= 1e-12 * np.linalg.norm(r, axis=0)):
            raise CourseError("The design's columns repeat each other. Drop one, or add rows.")
        self._r_inverse = np.linalg.inv(r)

    @cached_property
    def coefficients(self) -> np.ndarray:
        """p × m."""
        return self._r_inverse @ (self._q.T @ self.targets)

    @cached_property
    def fitted(self) -> np.ndarray:
        """n × m."""
        return self.design @ self.coefficients

    @cached_property
    def residuals(self) -> np.ndarray:
        """n × m."""
        return self._new_residuals()

    @cached_property
    def _squared_residuals(self) -> np.ndarray:
        values = self._new_residuals()
        return np.square(values, out=values)

    def _new_residuals(self) -> np.ndarray:
        # Reusing the array matters: making a second one costs more than the whole fit.
        values = self.design @ self.coefficients
        return np.subtract(self.targets, values, out=values)

    @cached_property
    def residual_spread(self) -> np.ndarray:
        """The residual standard error, which divides by n − p."""
        return np.sqrt(np.einsum("i...,i...->...", self.residuals, self.residuals) / self.df_resid)

    @cached_property
    def leverage(self) -> np.ndarray:
        """One value a row, the same for every target."""
        return (self._q**2).sum(axis=1)

    @cached_property
    def std_errors(self) -> np.ndarray:
        """p × m."""
        return np.sqrt(self._variance(np.eye(self.design.shape[1])))

    @cached_property
    def p_values(self) -> np.ndarray:
        """p × m, two-sided, against a coefficient of zero."""
        return 2 * stdtr(self._df_inference, -abs(self.coefficients / self.std_errors))

    def intervals(self, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """The low and high ends for the coefficients, each p × m."""
        return self._around(self.coefficients, self.std_errors, level)

    def predict(self, new: ArrayLike) -> np.ndarray:
        """k × m, at k new rows of the design matrix."""
        return np.atleast_2d(new) @ self.coefficients

    def mean_intervals(self, new: ArrayLike, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """The low and high ends for the mean at new rows, each k × m."""
        return self._around(self.predict(new), np.sqrt(self._variance(new)), level)

    def case_intervals(self, new: ArrayLike, level: float = 0.95) -> tuple[np.ndarray, np.ndarray]:
        """The low and high ends for one new case at new rows, each k × m."""
        spread = np.sqrt(self._variance(new) + self.residual_spread**2)
        return self._around(self.predict(new), spread, level)

    def _variance(self, rows: ArrayLike) -> np.ndarray:
        """The variance of `rows @ coefficients`."""
        rotated = np.atleast_2d(rows) @ self._r_inverse
        if self._errors == "classical":
            return np.multiply.outer((rotated**2).sum(axis=1), self.residual_spread**2)
        weights = rotated @ self._q.T
        if self._errors == "HC3":
            return (weights / (1 - self.leverage)) ** 2 @ self._squared_residuals
        groups, n = self._membership.shape
        correction = groups / (groups - 1) * (n - 1) / self.df_resid
        totals = ((self._membership * weight) @ self.residuals for weight in weights)
        return correction * np.array([(total**2).sum(axis=0) for total in totals])

    def _around(
        self, centre: np.ndarray, spread: np.ndarray, level: float
    ) -> tuple[np.ndarray, np.ndarray]:
        half_width = stdtrit(self._df_inference, upper_quantile(level)) * spread
        return centre - half_width, centre + half_width


def upper_quantile(level: float) -> float:
    """The share of a distribution that lies below the top of a central interval."""
    if not 0 < level < 1:
        raise CourseError(f"level is {level}. Give a share between 0 and 1, such as level=0.95.")
    return (1 + level) / 2
