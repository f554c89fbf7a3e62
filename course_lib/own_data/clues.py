"""Tests of whether values that share a group, or a stretch of time, are more alike than chance."""

import numpy as np
from scipy import sparse, special


def membership(groups: np.ndarray) -> sparse.csr_array:
    """A row for each group, with a 1 for each of its members."""
    return sparse.csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))


def group_sums(groups: np.ndarray) -> sparse.csr_array:
    """The same, with rows of length 1."""
    size = np.bincount(groups)[groups]
    return sparse.csr_array((size**-0.5, (groups, np.arange(len(groups)))))


def neighbour_sums(ranks: np.ndarray) -> sparse.csr_array:
    """Each time with the next. With one row at each time, this gives Durbin and Watson's test."""
    each = group_sums(ranks)
    return sparse.vstack([each[:1], each[:-1] + each[1:], each[-1:]], format="csr")


def surprise(values: np.ndarray, basis: np.ndarray, sums: sparse.csr_array) -> np.ndarray:
    """For each column of `values`, less its fit on the orthonormal `basis`, a z-score that is
    high if its `sums` are larger than independent noise would give.
    """
    left = values - basis @ (basis.T @ values)
    total, df = (left**2).sum(axis=0), len(basis) - basis.shape[1]
    fitted, crossed = sums @ basis, sums @ sums.T
    trace = crossed.diagonal().sum() - (fitted**2).sum()
    square = (crossed.data**2).sum() - 2 * (fitted * (crossed @ fitted)).sum()
    square += ((fitted.T @ fitted) ** 2).sum()
    if df < 2 or trace < 1e-6 or df * square <= trace**2 * (1 + 1e-9):
        return np.zeros(total.shape)
    variance = 2 * (df * square - trace**2) / (df**2 * (df + 2))
    seen = ((sums @ left) ** 2).sum(axis=0) / np.maximum(total, 1e-300)
    return np.where(total > 1e-18 * (values**2).sum(axis=0), _z(seen, trace / df, variance), 0)


def agreement(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each column, a z-score that is high if its signs agree within groups."""
    members = membership(groups)
    squares = members @ scores**2
    variance = 2 * (squares**2 - members @ scores**4).sum(axis=0)
    return _z(((members @ scores) ** 2).sum(axis=0), squares.sum(axis=0), variance)


def _z(seen: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """By the cube root that makes a chi-squared of that mean and variance nearly normal."""
    with np.errstate(all="ignore"):
        spread = variance / (9 * mean**2)
        z = (np.cbrt(seen / mean) - 1 + spread) / np.sqrt(spread)
    return np.where(np.isfinite(z), z, 0)


def beyond(z: np.ndarray | float, chance: float) -> bool:
    """Whether the highest z-score is one that noise would give with at most this chance."""
    return bool(np.size(z) and np.max(z) > -special.ndtri(chance / np.size(z)))


def with_columns(basis: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The orthonormal `basis`, extended to span `columns` too."""
    left, lengths, _ = np.linalg.svd(columns - basis @ (basis.T @ columns), full_matrices=False)
    return np.column_stack([basis, left[:, lengths > 1e-7 * np.linalg.norm(columns)]])


def level_basis(rows: int) -> np.ndarray:
    return np.full((rows, 1), rows**-0.5)


def lies_in(inner: np.ndarray, outer: np.ndarray) -> bool:
    """Whether each of the `inner` groups has a single value of `outer`."""
    one = np.empty(inner.max() + 1, outer.dtype)
    one[inner] = outer
    return bool((one[inner] == outer).all())
