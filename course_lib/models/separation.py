"""Whether the features sort a yes-or-no target perfectly, so that no finite estimate exists."""

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from course_lib.errors import CourseError
from course_lib.models.algebra import span, triangle
from course_lib.words import as_typed, listed

SLACK = 1e-9  # In standard deviations: rows this near a boundary count as lying on it.
_ADVICE = (
    "so no finite estimate exists (separation). Drop that feature, merge rare levels, or collect "
    "more rows."
)


def refuse_one_sided_levels(name: str, levels: pd.Series | np.ndarray, events: np.ndarray) -> None:
    if not isinstance(levels, pd.Series):
        return
    shares = pd.Series(events, levels.index).groupby(levels, observed=True).mean()
    if len(pure := shares.index[shares.isin([0, 1])]):
        raise CourseError(
            f"The outcome never varies where {name} is {listed(pure, 12, as_typed)}, {_ADVICE}"
        )


def refuse_separation(
    design: np.ndarray, events: np.ndarray, probabilities: np.ndarray, terms: dict[str, slice]
) -> None:
    """`probabilities` are those of an attempted fit; a good one spares a linear programme."""
    signed = _signed(design, events)
    if _proves_overlap(signed, abs(events - probabilities)) or not _separable(signed):
        return
    features = [name for name in terms if name != "Intercept"]
    with_ones = (np.c_[np.ones(len(design)), design[:, terms[name]]] for name in features)
    guilty = next(
        (
            name
            for name, part in zip(features, with_ones, strict=True)
            if _separable(_signed(part, events))
        ),
        " + ".join(features) or "The model",
    )
    raise CourseError(f"{guilty} predicts the outcome perfectly in some or all rows, {_ADVICE}")


def _signed(design: np.ndarray, events: np.ndarray) -> np.ndarray:
    """Uncorrelated columns of mean square 1, with the sign of each non-event's row flipped."""
    r = triangle(design)
    basis, kept = span(r)
    columns = design[:, kept] @ (np.linalg.inv(basis.T @ r[:, kept]) * np.sqrt(len(design)))
    columns *= (2 * events - 1)[:, None]
    return columns


def _proves_overlap(signed: np.ndarray, misses: np.ndarray) -> bool:
    # Along a separating direction, the likelihood's slope would be at least its least curvature.
    if not np.isfinite(misses).all():
        return False
    rows = len(signed)
    slope = np.linalg.norm(misses @ signed) / np.sqrt(rows)
    curvature = np.linalg.eigvalsh((signed.T * misses) @ signed / rows)[0]
    return bool(curvature > 2 * slope + 1e-10)


def _separable(signed: np.ndarray) -> bool:
    """Is there a direction with no row on its wrong side (Konis, 2007)?

    Only the rows that an earlier answer got wrong become constraints, so long tables stay quick.
    """
    gain = signed.mean(axis=0)
    active = np.zeros(len(signed), dtype=bool)
    batch = 50 + 2 * signed.shape[1]
    while True:
        # Scaled up, so that the solver's own tolerance is finer than SLACK.
        direction = linprog(
            -gain / max(abs(gain).max(), SLACK),
            A_ub=-1e3 * signed[active],
            b_ub=np.full(active.sum(), 1e3 * SLACK),
            bounds=(-1, 1),
        ).x
        if direction is None or abs(direction).max() < 0.5:
            return False
        margins = np.where(active, 0, signed @ direction)
        wrong = np.flatnonzero(margins < -SLACK)
        if not len(wrong):
            return True
        active[wrong[np.argsort(margins[wrong])[:batch]]] = True
