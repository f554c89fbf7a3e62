"""A model's coefficients as a tidy table."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.results import Fitted, family_of, require_fitted
from course_lib.models.simulation import upper_quantile
from course_lib.models.terms import listing


def coefficients(model: Any, *, level: float = 0.95) -> pd.DataFrame:
    """A row for each coefficient: `estimate std_error statistic p_value conf_low conf_high`.

    The standard errors are the model's own, so robust or clustered ones carry through.
    """
    require_fitted(model)
    if np.ndim(model.params) != 1:
        raise CourseError("This model has several sets of coefficients. Use model.summary().")
    names = model.model.data.param_names
    if family_of(model.model) is not None and not (fitted := Fitted(model)).full_rank:
        repeats = (name for at, name in enumerate(names) if at not in fitted.independent)
        raise CourseError(
            f"The coefficients are not unique: {listing(repeats)} adds nothing to the other "
            "columns. Drop a feature that repeats others, or a category that has no rows "
            "(.cat.remove_unused_categories()), and fit again."
        )
    low, high = np.asarray(model.conf_int(alpha=2 * (1 - upper_quantile(level)))).T
    columns = {
        "estimate": model.params,
        "std_error": model.bse,
        "statistic": model.tvalues,
        "p_value": model.pvalues,
        "conf_low": low,
        "conf_high": high,
    }
    return pd.DataFrame({key: np.asarray(values) for key, values in columns.items()}, index=names)
