"""What the many figures of the film reviews have in common."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_lib.data.catalogue import load
from course_lib.live.panel import Panel

Column = NDArray[np.float64]


def words_and_ratings(table: str = "reviews", rows: slice = slice(None)) -> tuple[Column, Column]:
    """`word_count` and `rating` for these rows of the reviews."""
    reviews = load(table)[rows]
    return reviews["word_count"].to_numpy(float), reviews["rating"].to_numpy(float)


def frame_reviews(panel: Panel, **changes: Any) -> None:
    usual = {"xlim": (0, 36), "ylim": (0.7, 5.3), "yticks": [1, 2, 3, 4, 5]}
    labels = {"xlabel": "Review length (words)", "ylabel": "Rating (stars)"}
    panel.frame(**{**usual, **labels, **changes})


def equation(intercept: float, slope: float, feature: str = "words") -> str:
    return f"{intercept:.2f} {'−' if slope < 0 else '+'} {abs(slope):.3f} × {feature}"
