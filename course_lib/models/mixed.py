"""A mixed model's standard errors and degrees of freedom, as lme4 and lmerTest give them.

statsmodels' own p-values assume very many groups, and are too small with few.
"""

from typing import Any

import numpy as np
from scipy import linalg, optimize, stats
from statsmodels.genmod.families import Gaussian
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.tools.numdiff import approx_fprime, approx_hess

from course_lib.errors import CourseError
from course_lib.models.accepted import require_accepted
from course_lib.models.algebra import span, triangle
from course_lib.models.fit_view import FitView, refuse_repeats
from course_lib.models.results import Fitted


class MixedFit(FitView):
    """Its `params` are the fixed effects, which describe a group whose random effects are zero."""

    def __init__(self, result: Any) -> None:
        require_accepted(result)
        self.result, self.model, self.family = result, result.model, Gaussian()
        self.params, self.offset = np.asarray(result.fe_params), 0
        self.copies, self.r = np.ones(len(self.model.endog)), triangle(self.model.exog)
        self.independent = span(self.r)[1]
        refuse_repeats(self.model.exog_names, self.independent)
        likelihood = _Likelihood(result)
        at = likelihood.fitted
        # Nudged, since a variance of zero is always a level spot, and not always the best one.
        best = optimize.minimize(likelihood.deviance, at + 0.01, method="BFGS", tol=1e-2)
        _, self._covariance, shortfall = likelihood.solve(at)
        if likelihood.deviance(at) - best.fun + shortfall > 0.02:
            # Powell's own tolerance is loose enough to be refused here again.
            raise CourseError(
                "This mixed model stopped short of its best fit. Fit it again with "
                '.fit(method="powell", ftol=1e-8), or with centred features or fewer random '
                "effects."
            )
        curvatures, directions = np.linalg.eigh(approx_hess(at, likelihood.deviance) / 2)
        slopes = approx_fprime(at, lambda p: likelihood.solve(p)[1].ravel(), 1e-5, centered=True)
        curved = curvatures > 1e-6
        along = slopes.reshape(-1, len(at)) @ directions[:, curved] / np.sqrt(curvatures[curved])
        # How the covariance moves with one standard error of each unknown variance.
        self._wobbles = along.T.reshape(-1, *self._covariance.shape)

    def variances(self) -> np.ndarray:
        """The random effects' variances and covariances, which statsmodels keeps as ratios."""
        return np.asarray(self.result.params)[len(self.params) :] * self.result.scale

    def std_errors(self, rows: np.ndarray) -> np.ndarray:
        return np.sqrt((rows @ self._covariance * rows).sum(axis=1))

    def degrees_of_freedom(self, rows: np.ndarray) -> np.ndarray:
        """Satterthwaite's."""
        wobble = ((rows @ self._wobbles * rows).sum(axis=2) ** 2).sum(axis=0)
        return 2 * self.std_errors(rows) ** 4 / wobble

    def test(self, rows: np.ndarray) -> dict[str, float]:
        """The F test that all of `rows @ params` are zero."""
        apart = np.linalg.eigh(rows @ self._covariance @ rows.T)[1].T @ rows
        ratio = np.mean((apart @ self.params / self.std_errors(apart)) ** 2)
        each = self.degrees_of_freedom(apart)
        # That of the F with the same mean as the squared t ratios have.
        df = 2 + 1 / np.mean(1 / (each - 2)) if each.min() > 2 else each.min()
        p_value = stats.f.sf(ratio, len(rows), df)
        return {"df": len(rows), "df_residual": df, "F": ratio, "p_value": p_value}


def view_of(result: Any) -> MixedFit | Fitted:
    is_mixed = isinstance(getattr(result, "model", None), MixedLM)
    return MixedFit(result) if is_mixed else Fitted(result)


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
        """The deviance, the fixed effects' covariance, and what better ones would gain."""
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
        return deviance, self.back @ covariance @ self.back.T * residual * self.scale, gain


def _padded(block: Any, width: int) -> np.ndarray:
    """Groups may have fewer levels of a variance component; empty columns change nothing."""
    dense = block.toarray() if hasattr(block, "toarray") else np.asarray(block, dtype=float)
    return np.pad(dense, [(0, 0), (0, width - dense.shape[1])])
