"""The figure on which a reader first moves a slider."""

import numpy as np

from course_lib.live.controls import slider, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import INK, YOURS

from ..shared.reviews import frame_reviews, words_and_ratings

_REACH = 1


@live_figure
def average_by_length() -> Drawing:
    words, rating = words_and_ratings()
    lengths = np.arange(3, 24)
    nearby = np.abs(words - lengths[:, None]) <= _REACH
    averages = nearby @ rating / nearby.sum(axis=1)
    slope, intercept = np.polyfit(words, rating, 1)
    drawing = Drawing(
        "Ratings of 1,000 reviews against their length. A movable strip picks out reviews of "
        "about one length, and their average rating falls as the strip moves right."
    )
    (panel,) = drawing.panels
    frame_reviews(panel)
    panel.points(words, rating, size=4, alpha=0.25, label="one review")

    def draw(length: int, show_line: bool) -> Readout:
        row = length - lengths[0]
        panel.boxes(length - _REACH - 0.5, 0, length + _REACH + 0.5, 6, YOURS, alpha=0.16)
        panel.straight(intercept if show_line else np.nan, slope, label="straight line (if shown)")
        panel.points(lengths[: row + 1], averages[: row + 1], INK, 8, label="averages so far")
        panel.grip(length, averages[row], lambda x, _: {"length": x})
        count = int(nearby[row].sum())
        return Readout(
            f"The {count} reviews of {length - _REACH} to {length + _REACH} words "
            f"give **{averages[row]:.2f} stars** on average.",
            count=count,
            average=averages[row],
        )

    return drawing.driven_by(
        draw,
        length=slider("Review length (words)", int(lengths[0]), int(lengths[-1]), 8),
        show_line=toggle("Show a straight line"),
    )
