"""A model's coefficients as a tidy table."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from course_lib.models.fit_view import refuse_repeats
from course_lib.models.mixed import MixedFit, view_of
from course_lib.models.simulation import upper_quantile


def coefficients(model: Any, *, level: float = 0.95) -> pd.DataFrame:
    """A row for each coefficient: `estimate std_error statistic p_value conf_low conf_high`.

    The standard errors are of the kind that the model was fitted with, so robust or clustered
    ones carry through. A mixed model's variances follow its fixed effects, as estimates alone.
    """
    fitted = view_of(model)
    names, each = model.model.data.param_names, np.eye(len(fitted.params))
    refuse_repeats(names[: len(each)], fitted.independent)
    df = getattr(model, "df_coefficients", fitted.degrees_of_freedom(each))
    table = with_intervals(fitted.params, fitted.std_errors(each), df, level)
    if isinstance(fitted, MixedFit):
        table = pd.concat([table, pd.DataFrame({"estimate": fitted.variances()})])
    return table.set_axis(names)


def with_intervals(estimate: np.ndarray, error: np.ndarray, df: Any, level: float) -> pd.DataFrame:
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
