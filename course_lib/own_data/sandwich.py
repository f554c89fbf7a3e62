"""Standard errors that hold when rows come in groups, or differ in spread.

`plain_code` prints these functions for the student to keep, so they use numpy alone.
"""

import numpy as np


def sandwich(
    design: np.ndarray, residuals: np.ndarray, groups: np.ndarray, contrasts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Bell and McCaffrey's covariance (CR2), and the degrees of freedom of each contrast.

    `groups` numbers the rows' groups from 0. With one row in each, this is HC2.
    """
    basis, triangle = np.linalg.qr(design)
    back, sizes = np.linalg.inv(triangle), np.bincount(groups)
    order = np.argsort(groups, kind="stable")
    basis, residuals, starts = basis[order], residuals[order], np.cumsum(sizes) - sizes
    within_df = len(residuals) - len(back)
    between_df = (1 - (np.add.reduceat(basis, starts) ** 2).sum(axis=1) / sizes).sum()
    between = ((np.add.reduceat(residuals, starts) / sizes) ** 2).sum() / max(between_df, 1)

    # A fit shrinks its own residuals, so stretch each group's share back.
    stretched, borrowed = np.empty_like(basis), []
    for size in np.unique(sizes):
        rows = starts[sizes == size, None] + np.arange(size)
        left, pull, right = np.linalg.svd(basis[rows], full_matrices=False)
        lone = pull > 1 - 1e-9  # One group settles it alone, so borrow the others' variance.
        stretch = np.where(lone, 0, pull / np.sqrt(np.maximum(1 - pull**2, 1e-9)))
        stretched[rows] = left * stretch[:, None] @ right
        variance = np.maximum(residuals @ residuals / within_df, between * left.sum(axis=1) ** 2)
        borrowed.append(right[lone] * np.sqrt(variance[lone, None]))
    lent = np.vstack(borrowed)
    scores = np.vstack([np.add.reduceat(stretched * residuals[:, None], starts), lent]) @ back.T

    df = []  # Satterthwaite's: few, if a few groups carry the comparison.
    for contrast in contrasts @ back:
        weights = stretched @ contrast
        fitted = np.add.reduceat(basis * weights[:, None], starts)
        overlap = (fitted**2).sum(axis=1)
        shares = np.add.reduceat(weights**2, starts) - overlap
        noise = shares @ shares
        if shares.sum() ** 2 < 500 * noise:  # Beyond that, this slow term hardly matters.
            noise += (np.linalg.svd(fitted, compute_uv=False) ** 4).sum() - overlap @ overlap
        guessed = ((lent @ contrast) ** 2).sum() * within_df / (residuals @ residuals)
        noise += guessed**2 / (between_df if between_df > 0.5 else within_df)
        df.append(max((shares.sum() + guessed) ** 2 / noise, 1))
    return scores.T @ scores, np.array(df)


def whiten(values: np.ndarray, previous: np.ndarray, carried: np.ndarray) -> np.ndarray:
    """What is new in each row, given the share `carried` from row `previous` (Prais–Winsten)."""
    return ((values.T - carried * values[previous].T) / np.sqrt(1 - carried**2)).T
