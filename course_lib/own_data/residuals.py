"""Each row's miss and pull, for linear and logistic fits alike."""

import numpy as np

from course_lib.models.algebra import triangle
from course_lib.own_data.analysis import Analysis


class Residuals:
    """A logistic fit is treated as the weighted least-squares fit that it ends on."""

    def __init__(self, analysis: Analysis) -> None:
        design = analysis.design
        self.predicted = np.asarray(analysis.model.predict())
        self.raw = analysis.observed - self.predicted
        self.weights = np.ones(len(design))
        r, spread = analysis.fitted.r, np.sqrt(analysis.model.scale)
        if analysis.logistic:
            self.weights = np.sqrt(np.maximum(self.predicted * (1 - self.predicted), 1e-12))
            r = triangle(design * self.weights[:, None])
        self.exact = bool(spread <= 1e-9 * analysis.observed.std())
        rotated = design @ np.linalg.inv(r)
        self.leverage = np.einsum("ij,ij->i", rotated, rotated) * self.weights**2
        # A row with a level to itself is always fitted exactly, so its residual says nothing.
        self.free = (self.leverage < 1 - 1e-8) & (not self.exact)
        self.sampled = analysis.shuffled[self.free[analysis.shuffled]]
        self.slack = np.where(self.free, 1 - self.leverage, 1)
        size = spread * self.weights * np.sqrt(self.slack)
        self.standardised = np.divide(self.raw, size, np.zeros(len(design)), where=self.free)
        self.cooks = self.standardised**2 * self.leverage / self.slack / design.shape[1]
