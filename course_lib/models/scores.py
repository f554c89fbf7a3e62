"""How close predictions come to what was observed."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError


def metrics(observed: Any, predicted: Any) -> pd.Series:
    """Score predictions: `mae`, `rmse`, `r2`, `correlation` and `bias`.

    `bias` is the mean of predicted minus observed, so it is positive when predictions run high.
    `rmse` divides by n. `r2` is 1 − SSE/SST, and is negative when the observed mean does better.
    `r2` is missing if the observed values are constant, and `correlation` if either side is.
    Values pair up by position; two Series must carry the same row labels in the same order.
    """
    truth, guess = _numbers(observed, "observed"), _numbers(predicted, "predicted")
    if len(truth) != len(guess):
        raise CourseError(
            f"There are {len(truth)} observed values and {len(guess)} predicted. Give one "
            "prediction for each row; a model leaves out the rows that have blanks."
        )
    labelled = all(isinstance(side, pd.Series | pd.DataFrame) for side in (observed, predicted))
    if labelled and not observed.index.equals(predicted.index):
        raise CourseError(
            "observed and predicted have different row labels, or another order. Pair them by "
            "label with observed.loc[predicted.index], or by position with .to_numpy()."
        )
    miss = guess - truth
    varies = np.ptp(truth) > 0
    both_vary = varies and np.ptp(guess) > 0
    return pd.Series(
        {
            "mae": np.mean(abs(miss)),
            "rmse": np.sqrt(np.mean(miss**2)),
            "r2": 1 - np.mean(miss**2) / np.var(truth) if varies else np.nan,
            "correlation": np.corrcoef(truth, guess)[0, 1] if both_vary else np.nan,
            "bias": np.mean(miss),
        }
    )


def _numbers(values: Any, name: str) -> np.ndarray:
    try:
        numbers = pd.DataFrame(values).to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError):
        raise CourseError(f"Give {name} as a column of numbers, one for each row.") from None
    if numbers.shape[1] != 1 or not len(numbers):
        raise CourseError(
            f"{name} has shape {numbers.shape}. Give one column of numbers, such as "
            'cl.predict(model, new)["fit"].'
        )
    if unusable := np.count_nonzero(~np.isfinite(numbers)):
        raise CourseError(
            f"{name} has {unusable} missing or infinite values. Remove those rows from both sides."
        )
    return numbers[:, 0]
