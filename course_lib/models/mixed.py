"""A mixed model's standard errors and degrees of freedom, as lme4 and lmerTest give them.

statsmodels' own p-values assume very many groups, and are too small with few.
"""

from typing import Any

import numpy as np
from scipy import linalg, optimize
from statsmodels.tools.numdiff import approx_fprime, approx_hess

from course_lib.errors import CourseError


def variances(result: Any) -> np.ndarray:
    """The random effects' variances and covariances. `params` has them over the residual one."""
    return np.asarray(result.params)[result.model.k_fe :] * result.scale


def errors_and_df(result: Any) -> tuple[np.ndarray, np.ndarray]:
    """The fixed effects' standard errors, and Satterthwaite's degrees of freedom for each."""
    likelihood = _Likelihood(result)
    at = likelihood.fitted
    # Nudged, since a variance of zero is always a level spot, and not always the best one.
    best = optimize.minimize(likelihood.deviance, at + 0.01, method="BFGS", tol=1e-2)
    _, variance, shortfall = likelihood.solve(at)
    if likelihood.deviance(at) - best.fun + shortfall > 0.02:
        raise CourseError(
            "This mixed model stopped short of its best fit. Fit it again with "
            '.fit(method="powell"), or with centred features or fewer random effects.'
        )
    curvatures, directions = np.linalg.eigh(approx_hess(at, likelihood.deviance) / 2)
    slopes = approx_fprime(at, lambda point: likelihood.solve(point)[1], 1e-5, centered=True)
    curved = curvatures > 1e-6
    along = slopes.reshape(len(variance), -1) @ directions[:, curved]
    return np.sqrt(variance), 2 * variance**2 / (along**2 / curvatures[curved]).sum(axis=1)


class _Likelihood:
    """A function of the log residual spread and a Cholesky factor of the relative variances."""

    def __init__(self, result: Any) -> None:
        model, self.reml = result.model, result.method == "REML"
        self.size, self.rows, self.scale = model.k_re, len(model.endog), result.scale
        # Orthonormal features and random effects of unit size keep numerical derivatives sound.
        features, r = np.linalg.qr(model.exog)
        self.back = linalg.solve_triangular(r, np.eye(len(r)))
        misses = (model.endog - model.exog @ np.asarray(result.fe_params)) / np.sqrt(self.scale)
        fixed = np.c_[features, misses]
        parts = [[model.exog_re_li[at] for at in range(model.n_groups)]] if self.size else []
        parts += model.exog_vc.mats
        widths = [max(block.shape[1] for block in part) for part in parts]
        self.repeats = widths[bool(self.size) :]
        units = np.sqrt((model.exog_re**2).mean(axis=0)) if self.size else np.ones(0)
        within, across = [], []
        for at, label in enumerate(model.group_labels):
            z = np.hstack([_padded(p[at], width) for p, width in zip(parts, widths, strict=True)])
            z[:, : self.size] /= units
            within.append(z.T @ z)
            across.append(z.T @ fixed[model.row_indices[label]])
        self.zz, self.zx, self.xx = np.array(within), np.array(across), fixed.T @ fixed
        relative = np.asarray(result.cov_re).reshape(self.size, self.size) / self.scale
        factor = np.linalg.cholesky(relative * np.outer(units, units) + 1e-10 * np.eye(self.size))
        self.lower = np.tril_indices(self.size)
        self.fitted = np.r_[0, factor[self.lower], np.sqrt(np.asarray(result.vcomp) / self.scale)]

    def deviance(self, point: np.ndarray) -> float:
        return self.solve(point)[0]

    def solve(self, point: np.ndarray) -> tuple[float, np.ndarray, float]:
        """The deviance, the fixed effects' variances, and what better fixed effects would gain."""
        log_spread, entries, components = np.split(point, [1, 1 + len(self.lower[0])])
        factor = np.diag(np.r_[np.zeros(self.size), np.repeat(components, self.repeats)])
        factor[self.lower] = entries
        inner, shared = np.eye(len(factor)) + factor.T @ self.zz @ factor, factor.T @ self.zx
        products = self.xx - np.einsum("gki,gkj->ij", shared, np.linalg.solve(inner, shared))
        covariance = np.linalg.inv(products[:-1, :-1])
        gain = products[-1, :-1] @ covariance @ products[-1, :-1]
        residual = np.exp(2 * log_spread[0])
        deviance = (
            np.linalg.slogdet(inner)[1].sum()
            + (products[-1, -1] - gain) / residual
            + self.rows * np.log(residual)
            - self.reml * np.linalg.slogdet(covariance * residual)[1]
        )
        variance = ((self.back @ covariance) * self.back).sum(axis=1) * residual * self.scale
        return deviance, variance, gain


def _padded(block: Any, width: int) -> np.ndarray:
    """Groups may have fewer levels of a variance component; empty columns change nothing."""
    dense = block.toarray() if hasattr(block, "toarray") else np.asarray(block, dtype=float)
    return np.pad(dense, [(0, 0), (0, width - dense.shape[1])])
