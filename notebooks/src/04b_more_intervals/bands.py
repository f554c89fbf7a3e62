"""Five ways to put a band round a line with one feature, each quick enough for every frame."""

import numpy as np
from scipy.special import stdtrit

from course_lib.models.simulation import Refits, upper_quantile, with_intercept

from ..shared.reviews import Column

Band = tuple[Column, Column]
# The Bayesian fit's prior says "no slope" with the weight of this many typical cases.
PRIOR_CASES = 1


def formula_band(x: Column, y: Column, at: Column, level: float) -> Band:
    """For a new case, if errors are normal with one spread."""
    return Refits(with_intercept(x), y).case_intervals(with_intercept(at), level)


def resample_counts(rng: np.random.Generator, resamples: int, n: int) -> Column:
    """How often each of n cases is drawn, in a row for each resample."""
    drawn = rng.integers(n, size=(resamples, n)) + n * np.arange(resamples)[:, None]
    counts = np.bincount(drawn.ravel().astype(np.intp), minlength=drawn.size)
    return counts.reshape(drawn.shape).astype(float)


def resampled_lines(x: Column, y: Column, counts: Column, at: Column) -> Column:
    """The height of each resample's least-squares line: resamples × places."""
    mean_x, mean_y, mean_xx, mean_xy = np.array([x, y, x * x, x * y]) @ counts.T / len(x)
    slopes = (mean_xy - mean_x * mean_y) / (mean_xx - mean_x**2)
    return mean_y[:, None] + slopes[:, None] * (at - mean_x[:, None])


def middle_of(lines: Column, level: float) -> Band:
    """For the mean: the bootstrap's percentile band."""
    top = upper_quantile(level)
    low, high = np.quantile(lines, [1 - top, top], axis=0)
    return low, high


def quantile_line(x: Column, y: Column, share: float) -> tuple[float, float]:
    """The intercept and slope of the quantile regression, exactly.

    A best line passes through two points. So turn the line about one point to its best slope,
    which is a weighted quantile, then about the point that it meets, until nothing is gained.
    No three points may lie on one line, which holds for continuous noise.
    """
    pivot = int(np.argsort(y)[int(share * len(y))])
    least, line = np.inf, (0.0, 0.0)
    while True:
        others = np.flatnonzero(x != x[pivot])
        run = x[others] - x[pivot]
        slopes = (y[others] - y[pivot]) / run
        order = np.argsort(slopes)
        balance = np.abs(run) @ np.where(run > 0, share, 1 - share)
        met = order[np.searchsorted(np.cumsum(np.abs(run)[order]), balance)]
        intercept = y[pivot] - slopes[met] * x[pivot]
        misses = y - intercept - slopes[met] * x
        loss = misses @ (share - (misses < 0))
        if loss >= least:
            return line
        least, line, pivot = loss, (intercept, slopes[met]), others[met]


def quantile_band(x: Column, y: Column, at: Column, level: float) -> Band:
    """For a new case, if the two quantiles follow straight lines."""
    top = upper_quantile(level)
    low, high = (with_intercept(at) @ quantile_line(x, y, share) for share in (1 - top, top))
    return low, high


def conformal_band(x: Column, y: Column, at: Column, level: float) -> Band:
    """For a new case: the first half of the rows fit the line, and the rest set its margin."""
    half = len(x) // 2
    fit = Refits(with_intercept(x[:half]), y[:half])
    sizes = np.sort(np.abs(y[half:] - fit.predict(with_intercept(x[half:]))))
    margin = sizes[int(np.ceil(level * (len(sizes) + 1))) - 1]
    centre = fit.predict(with_intercept(at))
    return centre - margin, centre + margin


def bayesian_band(x: Column, y: Column, at: Column, level: float) -> Band:
    """For a new case, with a normal prior on the slope and flat ones on height and log spread."""
    n, dx, dy, away = len(x), x - x.mean(), y - y.mean(), at - x.mean()
    weight = dx @ dx * (1 + PRIOR_CASES / n)
    slope = dx @ dy / weight
    variance = (dy @ dy - weight * slope**2) / (n - 1) * (1 + 1 / n + away**2 / weight)
    reach = stdtrit(n - 1, upper_quantile(level)) * np.sqrt(variance)
    return y.mean() + slope * away - reach, y.mean() + slope * away + reach
