"""Which columns of a matrix add something new, judged in a way that units cannot sway."""

import numpy as np

# R's lm() drops a column when the earlier ones leave less than this share of its length.
TOLERANCE = 1e-7
# A plain statsmodels fit may keep such a column. Below this share, only rounding error is left.
ROUNDING = 1e-11


def triangle(*parts: np.ndarray) -> np.ndarray:
    """R of a QR of the parts side by side: a small matrix with the same lengths and angles."""
    count = 1 + len(parts[0]) // max(10_000, 20 * parts[0].shape[1])
    pieces = zip(*(np.array_split(part, count) for part in parts), strict=True)
    blocks = map(np.column_stack, pieces)
    stacked = np.vstack([np.asarray(np.linalg.qr(block, mode="r")) for block in blocks])
    return np.asarray(np.linalg.qr(stacked, mode="r"))


def remainder(basis: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The part of `values` that the orthonormal columns of `basis` cannot reproduce."""
    for _ in range(2):  # The second pass removes the rounding error of the first.
        values = values - basis @ (basis.T @ values)
    return values


def span(matrix: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """An orthonormal basis for the columns, and the positions of the columns that built it."""
    q, r = np.linalg.qr(matrix)
    if len(r) == r.shape[1] and np.all(abs(r.diagonal()) > ROUNDING * np.linalg.norm(r, axis=0)):
        return q, list(range(len(r)))
    # After a column that adds nothing, QR takes a direction at random, so go one at a time.
    basis = np.empty_like(matrix, dtype=float, order="F")
    kept: list[int] = []
    for position, column in enumerate(matrix.T):
        new = remainder(basis[:, : len(kept)], column)
        if (length := np.linalg.norm(new)) > ROUNDING * np.linalg.norm(column):
            basis[:, len(kept)] = new / length
            kept.append(position)
    return basis[:, : len(kept)], kept


def lies_within(basis: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """For each column, whether the basis reproduces it."""
    left = np.linalg.norm(remainder(basis, columns), axis=0)
    return left <= TOLERANCE * np.linalg.norm(columns, axis=0)
