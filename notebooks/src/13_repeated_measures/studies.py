"""Thousands of studies at once, for the figures. Each function's first axis runs over studies."""

import numpy as np
from scipy.special import stdtrit

from ..shared.reviews import Column


def errors_of_a_mean(means: Column, within: Column, rows: int) -> tuple[Column, Column]:
    """Standard errors that count rows, and that count people.

    `means` has each person's mean, and `within` the sum of squares round those means.
    """
    people = means.shape[1]
    between, n = means.var(axis=1, ddof=1), people * rows
    total = rows * (people - 1) * between + within
    return np.sqrt(total / (n - 1) / n), np.sqrt(between / people)


def analyses(means: Column, within: Column, trials: int) -> dict[str, tuple[Column, int]]:
    """Each method's standard errors and degrees of freedom for a difference of two conditions.

    `means` is studies × people × 2, and `within` the sum of squares round those means.
    """
    people = means.shape[1]
    n = 2 * people * trials
    of_levels = means.mean(axis=2).var(axis=1, ddof=1)
    of_effects = (means[..., 1] - means[..., 0]).var(axis=1, ddof=1)
    inside = within + trials / 2 * (people - 1) * of_effects
    total = inside + 2 * trials * (people - 1) * of_levels
    return {
        "Ignore people": (np.sqrt(4 / n * total / (n - 2)), n - 2),
        "Random intercept": (np.sqrt(4 / n * inside / (n - people - 1)), n - people - 1),
        "Cluster by person": (np.sqrt(of_effects / people * (n - 1) / (n - 2)), people - 1),
        "Average by person": (np.sqrt(of_effects / people), people - 1),
    }


def share_significant(t_values: Column, df: int) -> float:
    return float(np.mean(np.abs(t_values) > stdtrit(df, 0.975)))


def pooled_lines(design: Column, targets: Column, centre: Column, penalties: Column) -> Column:
    """Each person's coefficients, with a ridge penalty on their distance from `centre`."""
    gram = design.T @ design + np.diag(penalties)
    return centre + np.linalg.solve(gram, design.T @ (targets - design @ centre).T).T


def series(shocks: Column, persistence: float) -> Column:
    """Along the last axis, each value is `persistence` times the one before, plus a shock."""
    values = shocks.copy()
    for step in range(1, values.shape[-1]):
        values[..., step] += persistence * values[..., step - 1]
    return values


def hac_lags(n: int) -> int:
    return round(n**0.5)


def slope_t_values(x: Column, y: Column, method: str) -> tuple[Column, int]:
    """The t values of y's slope on x, and their degrees of freedom."""
    others = []
    if method == "Changes":
        x, y = np.diff(x), np.diff(y)
    elif method == "Adjust for previous values":
        x, y, others = x[:, 1:], y[:, 1:], [x[:, :-1], y[:, :-1]]
    n = x.shape[1]
    df = n - 2 - len(others)
    # What is left of y and x after each other column is taken out has the same slope and residuals.
    columns = [column - column.mean(axis=1, keepdims=True) for column in (y, x, *others)]
    while len(columns) > 2:
        last = columns.pop()
        columns = [column - _slopes(last, column)[:, None] * last for column in columns]
    y, x = columns
    slopes, squares = _slopes(x, y), (x**2).sum(axis=1)
    residuals = y - slopes[:, None] * x
    if method != "HAC standard errors":
        return slopes / np.sqrt((residuals**2).sum(axis=1) / df / squares), df
    scores, lags = x * residuals, hac_lags(n)
    spread = (scores**2).sum(axis=1)
    for lag in range(1, lags + 1):
        spread += 2 * (1 - lag / (lags + 1)) * (scores[:, lag:] * scores[:, :-lag]).sum(axis=1)
    return slopes * squares / np.sqrt(spread), df


def _slopes(x: Column, y: Column) -> Column:
    return np.asarray((x * y).sum(axis=1) / (x**2).sum(axis=1))
