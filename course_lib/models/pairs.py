"""Differences between marginal means, adjusted for making several comparisons."""

from itertools import combinations
from math import comb
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

from course_lib.errors import CourseError
from course_lib.models.means import Over, means_of
from course_lib.models.mixed import view_of
from course_lib.models.simulation import upper_quantile

Adjustment = Literal["tukey", "holm", "bonferroni", "none"]


def pairwise(
    model: Any,
    feature: str | list[str],
    *,
    by: str | None = None,
    adjust: Adjustment = "tukey",
    over: Over = "observed",
    level: float = 0.95,
) -> pd.DataFrame:
    """A row for each pair of `marginal_means`: `estimate std_error p_value conf_low conf_high`.

    The differences are on the target's scale. With `by`, pairs are compared within each of its
    levels, and each such set is adjusted by itself. Holm's intervals are Bonferroni's.
    """
    if adjust not in ("tukey", "holm", "bonferroni", "none"):
        raise CourseError(f'adjust is {adjust!r}. Use "tukey", "holm", "bonferroni" or "none".')
    fitted = view_of(model)
    features = list(feature) if isinstance(feature, list | tuple) else [feature]
    cells, means, gradients = means_of(fitted, [by, *features] if by else features, over)
    names = cells.to_frame(index=False)
    labels = names[features].astype(str).agg(", ".join, axis=1).to_numpy()
    tables = {}
    for value, places in (
        names.groupby(by, sort=False).indices if by else {"": names.index}
    ).items():
        first, second = np.transpose(list(combinations(places, 2)))
        rows, gaps = gradients[second] - gradients[first], means[second] - means[first]
        errors, df = fitted.std_errors(rows), fitted.degrees_of_freedom(rows)
        p_values, critical = _adjusted(abs(gaps / errors), df, len(places), adjust, level)
        columns = {"estimate": gaps, "std_error": errors, "p_value": p_values}
        columns |= {"conf_low": gaps - critical * errors, "conf_high": gaps + critical * errors}
        pairs = pd.Index(labels[second] + " - " + labels[first], name="difference")
        tables[value] = pd.DataFrame(columns, index=pairs)
    return pd.concat(tables, names=[by]) if by else tables[""]


def _adjusted(
    ratios: np.ndarray, df: np.ndarray, means: int, adjust: Adjustment, level: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each comparison's p-value, and how many standard errors its interval reaches."""
    tail = 1 - upper_quantile(level)
    if adjust == "tukey" and means > 2:
        distinct, places = np.unique(df, return_inverse=True)  # Each quantile is slow to find.
        critical = stats.studentized_range.isf(2 * tail, means, distinct)[places] / np.sqrt(2)
        return stats.studentized_range.sf(ratios * np.sqrt(2), means, df), critical
    p_values = 2 * stats.t.sf(ratios, df)
    if adjust in ("holm", "bonferroni"):
        p_values, tail = multipletests(p_values, method=adjust)[1], tail / comb(means, 2)
    return p_values, stats.t.isf(tail, df)
