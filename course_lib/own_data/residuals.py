"""Each row's residual and pull, for linear and logistic fits alike."""

from functools import cached_property

import numpy as np

from course_lib.models.algebra import triangle
from course_lib.own_data.regression import Regression


class Residuals:
    """A logistic fit is treated as the weighted least-squares fit that it ends on."""

    def __init__(self, regression: Regression) -> None:
        self.regression = regression
        design = regression.design
        self.predicted = np.asarray(regression.ordinary.predict())
        self.raw = regression.observed - self.predicted
        self.weights = np.ones(len(design))
        r, spread = regression.fitted.r, np.sqrt(regression.ordinary.scale)
        if regression.logistic:
            self.weights = np.sqrt(np.maximum(self.predicted * (1 - self.predicted), 1e-12))
            r = triangle(design * self.weights[:, None])
        self.exact = bool(spread <= 1e-9 * regression.observed.std())
        rotated = design @ np.linalg.inv(r)
        self.leverage = np.einsum("ij,ij->i", rotated, rotated) * self.weights**2
        # A row with a level to itself is always fitted exactly, so its residual says nothing.
        self.free = (self.leverage < 1 - 1e-8) & (not self.exact)
        self.sampled = regression.shuffled[self.free[regression.shuffled]]
        self.slack = np.where(self.free, 1 - self.leverage, 1)
        size = spread * self.weights * np.sqrt(self.slack)
        self.standardised = np.divide(self.raw, size, np.zeros(len(design)), where=self.free)
        self.cooks = self.standardised**2 * self.leverage / self.slack / design.shape[1]

    @cached_property
    def sample_fit(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For the sampled rows: a basis of the design, the residuals, and their pull on slopes."""
        rows = self.regression.shuffled
        basis, r = np.linalg.qr(self.regression.sample * self.weights[rows, None])
        misses = self.raw[rows] / self.weights[rows]
        pulls = basis @ np.linalg.inv(r).T
        return basis, misses - basis @ (basis.T @ misses), pulls / np.linalg.norm(pulls, axis=0)
