"""Robust covariances, as R's sandwich package defines them.

Outside least squares statsmodels differs: it gives HC0 when asked for HC1 to HC3, and it counts
a row with a frequency weight once. So the tables take only the request from a result.
"""

from typing import Any

import numpy as np
import pandas as pd
from statsmodels.stats.sandwich_covariance import S_hac_simple

from course_lib.errors import CourseError


def meat(
    kind: str, options: dict[str, Any], rows: np.ndarray, misses: np.ndarray, copies: np.ndarray
) -> np.ndarray:
    """The covariance of coefficients on weighted `rows` that are orthonormal, counting `copies`.

    `misses` are Pearson residuals. `kind` and `options` are a result's `cov_type` and `cov_kwds`.
    """
    scores = rows * misses[:, None]
    n, k = copies.sum(), rows.shape[1]
    corrected = options.get("use_correction")
    if kind == "cluster":
        return _clustered(scores * copies[:, None], options["groups"], corrected) * (
            (n - 1) / (n - k) if corrected else 1
        )
    if kind == "hac":
        return S_hac_simple(scores, options["maxlags"]) * (n / (n - k) if corrected else 1)
    if kind in ("hc2", "hc3"):
        room = 1 - (rows**2).sum(axis=1)
        if room.min() < 1e-9:
            raise CourseError(
                f"{kind.upper()} errors are undefined, as a row alone sets a coefficient (its "
                "leverage is 1). Merge or drop levels that have only one row."
            )
        copies = copies / (room if kind == "hc2" else room**2)
    return (scores.T * copies) @ scores * (n / (n - k) if kind == "hc1" else 1)


def _clustered(scores: np.ndarray, groups: Any, corrected: bool | None) -> np.ndarray:
    labels = pd.DataFrame(np.asarray(groups))
    if labels.isna().any(axis=None):
        raise CourseError("Some rows have a blank for their cluster. Drop them, and fit again.")

    def by(*columns: int) -> np.ndarray:
        sums = pd.DataFrame(scores).groupby([labels[at] for at in columns]).sum().to_numpy()
        return sums.T @ sums * (len(sums) / (len(sums) - 1) if corrected else 1)

    return by(0) if labels.shape[1] == 1 else by(0) + by(1) - by(0, 1)
