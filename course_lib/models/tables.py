"""A model's coefficients as a tidy table."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.mixed_linear_model import MixedLM

from course_lib.errors import CourseError
from course_lib.models import mixed
from course_lib.models.accepted import require_accepted
from course_lib.models.algebra import span, triangle
from course_lib.models.results import Fitted
from course_lib.models.simulation import upper_quantile
from course_lib.words import as_typed, listed


def coefficients(model: Any, *, level: float = 0.95) -> pd.DataFrame:
    """A row for each coefficient: `estimate std_error statistic p_value conf_low conf_high`.

    The standard errors are of the kind that the model was fitted with, so robust or clustered
    ones carry through. A mixed model's variances follow its fixed effects, as estimates alone.
    """
    require_accepted(model)
    names, estimate = model.model.data.param_names, np.asarray(model.params)
    if isinstance(model.model, MixedLM):
        count = model.model.k_fe
        _refuse_repeats(names[:count], span(triangle(model.model.exog))[1])
        table = _table(estimate[:count], *mixed.errors_and_df(model), level)
        variances = pd.DataFrame({"estimate": mixed.variances(model)})
        return pd.concat([table, variances]).set_axis(names)
    fitted = Fitted(model)
    _refuse_repeats(names, fitted.independent)
    errors = fitted.std_errors(np.eye(len(names)))
    df = getattr(model, "df_coefficients", fitted.df if fitted.use_t else np.inf)
    return _table(estimate, errors, df, level).set_axis(names)


def _table(estimate: np.ndarray, error: np.ndarray, df: Any, level: float) -> pd.DataFrame:
    reach = stats.t.ppf(upper_quantile(level), df) * error
    with np.errstate(divide="ignore", invalid="ignore"):  # An exact fit has no error.
        statistic = estimate / error
    return pd.DataFrame(
        {
            "estimate": estimate,
            "std_error": error,
            "statistic": statistic,
            "p_value": 2 * stats.t.sf(abs(statistic), df),
            "conf_low": estimate - reach,
            "conf_high": estimate + reach,
        }
    )


def _refuse_repeats(names: list[str], independent: list[int]) -> None:
    if repeats := [names[at] for at in np.delete(np.arange(len(names)), independent)]:
        raise CourseError(
            f"The coefficients are not unique: {listed(repeats, 12, as_typed)} adds nothing to the "
            "other columns. Drop a feature that repeats others, or a category that has no rows "
            "(.cat.remove_unused_categories()), and fit again."
        )
