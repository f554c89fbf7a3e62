"""One view of a fitted statsmodels result, whichever call made it."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import patsy
from scipy import stats
from statsmodels.discrete.discrete_model import Logit, Poisson, Probit
from statsmodels.genmod import families
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.regression.linear_model import WLS

from course_lib.errors import CourseError
from course_lib.models.algebra import span, triangle
from course_lib.models.simulation import upper_quantile
from course_lib.models.terms import columns_read


def require_fitted(result: Any) -> None:
    if not (hasattr(result, "params") and hasattr(result, "model")):
        raise CourseError(
            f"This needs a fitted model, not a {type(result).__name__}. Give the result of "
            "cl.fit(...) or smf.ols(...).fit()."
        )


def family_of(model: Any) -> Any:
    """The GLM family that the model amounts to; None if there is none."""
    if isinstance(model, WLS):  # OLS is a kind of WLS.
        return families.Gaussian()
    if isinstance(model, Logit):
        return families.Binomial()
    if isinstance(model, Probit):
        return families.Binomial(families.links.Probit())
    if isinstance(model, Poisson):
        return families.Poisson()
    return model.family if type(model) is GLM else None


class Fitted:
    """A least-squares or generalised linear fit whose numbers can be trusted."""

    def __init__(self, result: Any) -> None:
        require_fitted(result)
        self.result, self.model = result, result.model
        self.family = family_of(self.model)
        if self.family is None or not hasattr(result, "df_resid"):
            raise CourseError(
                f"This handles ols, wls, logit and glm fits, not this {type(self.model).__name__} "
                "fit. Use the result's own methods."
            )
        self.params = np.asarray(result.params)
        self.robust = result.cov_type != "nonrobust"
        self.df = getattr(result, "df_resid_inference", result.df_resid)
        self.linear = isinstance(self.family, families.Gaussian) and isinstance(
            self.family.link, families.links.Identity
        )
        self.weights = np.ones(len(self.model.endog))
        for name in ("weights",) if isinstance(self.model, WLS) else ("iweights", "n_trials"):
            self.weights = self.weights * getattr(self.model, name, 1)
        offsets = (getattr(self.model, name, None) for name in ("offset", "exposure"))
        self.offset = sum(offset for offset in offsets if offset is not None)
        self.r = triangle(self.model.exog * np.sqrt(self.weights)[:, None])
        self.independent = span(self.r, tolerance=1e-11)[1]
        self.full_rank = len(self.independent) == len(self.params)
        self._refuse_unsound()

    def _refuse_unsound(self) -> None:
        if self.result.df_resid < 1:
            raise CourseError(
                "The model has as many coefficients as rows, so nothing is left to measure its "
                "error. Use fewer features, or more rows."
            )
        counted_rank = getattr(self.model, "wnobs", len(self.weights)) - self.result.df_resid
        if round(counted_rank) < len(self.independent):
            raise CourseError(
                "Rounding error cost this fit a coefficient, as its columns differ hugely in size. "
                "Centre or rescale them, as in center(year), and fit again."
            )

    @cached_property
    def spec(self) -> Any:
        """The patsy description of the design matrix."""
        data = self.model.data
        spec = getattr(data, "model_spec", None) or getattr(data, "design_info", None)
        if not isinstance(spec, patsy.DesignInfo):
            raise CourseError(
                "This needs a model fitted from a formula by patsy. Use cl.fit(formula, data), or "
                "smf with its default formula engine."
            )
        return spec

    @cached_property
    def table(self) -> pd.DataFrame:
        """The columns that the features read, with the rows that were left out for blanks."""
        factors = self.spec.factor_infos
        frame = pd.DataFrame(self.model.data.frame)
        return frame[columns_read(factors, frame)]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """`table`, cut to the rows that were fitted."""
        left_out = getattr(self.model.data, "missing_row_idx", [])
        return self.table.iloc[np.setdiff1d(np.arange(len(self.table)), left_out)]

    def critical_value(self, level: float) -> float:
        distribution = stats.t(self.df) if self.result.use_t else stats.norm
        return float(distribution.ppf(upper_quantile(level)))

    def std_errors(self, rows: np.ndarray) -> np.ndarray:
        """The standard errors of `rows @ params`."""
        if self.linear and self.full_rank and not self.robust:
            # The covariance matrix would lose twice the digits that R does, on raw years say.
            rotated = rows @ np.linalg.inv(self.r)
            return np.sqrt(self.result.scale * (rotated**2).sum(axis=1))
        return np.sqrt(((rows @ np.asarray(self.result.cov_params())) * rows).sum(axis=1))
