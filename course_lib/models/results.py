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
from course_lib.models.separation import refuse_separation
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
        self.independent = span(self.r)[1]
        self.full_rank = len(self.independent) == len(self.params)
        self._refuse_unsound()

    def _refuse_unsound(self) -> None:
        if self.result.df_resid < 1:
            raise CourseError(
                "The model has as many coefficients as rows, so nothing is left to measure its "
                "error. Use fewer features, or more rows."
            )
        counted_rank = getattr(self.model, "wnobs", len(self.weights)) - self.result.df_resid
        if min(round(counted_rank), getattr(self.model, "rank", np.inf)) < len(self.independent):
            raise CourseError(
                "Rounding error cost this fit a coefficient, as its columns differ hugely in size. "
                "Centre or rescale them, as in center(year), and fit again."
            )
        if isinstance(self.family, families.Binomial):
            self._refuse_unsound_logistic()

    def _refuse_unsound_logistic(self) -> None:
        events, names = self.model.endog, self.model.endog_names
        if isinstance(names, list) and all(name.endswith("]") for name in names):
            raise CourseError(
                f"Given text or True/False, statsmodels models the first value, here {names[0]}. "
                'Code the target as 0 and 1, or use cl.fit(..., family="binomial").'
            )
        if np.isin(events, (0, 1)).all():
            terms = getattr(self._any_spec, "term_name_slices", {})
            with np.errstate(over="ignore"):
                probabilities = self.family.link.inverse(
                    self.model.exog @ self.params + self.offset
                )
            refuse_separation(self.model.exog, events, probabilities, terms)

    @property
    def _any_spec(self) -> Any:
        data = self.model.data
        return getattr(data, "model_spec", None) or getattr(data, "design_info", None)

    @cached_property
    def spec(self) -> Any:
        """The patsy description of the design matrix."""
        if not isinstance(self._any_spec, patsy.DesignInfo):
            raise CourseError(
                "This needs a model fitted from a formula by patsy. Use cl.fit(formula, data), or "
                "smf with its default formula engine."
            )
        return self._any_spec

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The fitted rows of the columns that the features read."""
        factors = sorted(self.spec.factor_infos, key=lambda factor: factor.code)
        frame = pd.DataFrame(self.model.data.frame)
        table = frame[columns_read(factors, frame)]
        if len(table) == len(self.model.endog):
            return table
        left_out = getattr(self.model.data, "missing_row_idx", [])
        return table[~np.isin(np.arange(len(table)), left_out)]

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
