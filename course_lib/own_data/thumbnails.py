"""A small chart of each column. They share one bare axes, as each further one is slow to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D

from course_lib.live.style import DATA, INK
from course_lib.own_data.lettering import fitting
from course_lib.own_data.wording import cell

ACROSS, MOST_BINS, MOST_LABELS = 4, 24, 4
# In pixels, from the top left corner of a chart.
WIDTH, HEIGHT, GAP = 170, 128, 24
TOP, FLOOR, LINE = 26, 94, 21
SHORTEST = 3  # One stray value must show among a million.


def draw(columns: Sequence[tuple[Any, str, pd.Series]]) -> Figure:
    """Each column is a name, a kind, and its values or, for labels, their counts."""
    width, height = ACROSS * (WIDTH + GAP), -(-len(columns) // ACROSS) * HEIGHT
    figure = Figure((width / 100, height / 100), dpi=200, facecolor="white")
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()
    for place, (name, kind, values) in enumerate(columns):
        chart = _Chart(ax, place)
        chart.write(fitting(cell(name), 12, WIDTH) or f"(column {place + 1})", 0, 18, size=12)
        if kind == "labels":
            chart.bars(values)
        elif len(finite := values[np.isfinite(values)] if kind == "numbers" else values):
            chart.histogram(finite)
        else:
            chart.write("(all blank)" if values.empty else "(all infinite)", 0, TOP + 15)
    return figure


class _Chart:
    def __init__(self, ax: Axes, place: int) -> None:
        row, column = divmod(place, ACROSS)
        corner = Affine2D().translate(GAP / 2 + column * (WIDTH + GAP), row * HEIGHT)
        self._ax, self._frame = ax, corner + ax.transData

    def write(self, words: str, x: float, y: float, size: float = 10, ha: str = "left") -> None:
        self._ax.text(
            x, y, words, size=size, ha=ha, color=INK.color, parse_math=False, transform=self._frame
        )

    def bars(self, counts: pd.Series) -> None:
        """The commonest labels, one to a line."""
        shown = counts.head(MOST_LABELS - (len(counts) > MOST_LABELS))
        for line, (label, count) in enumerate(shown.items()):
            top, length = TOP + line * LINE, max(WIDTH * count / counts.iloc[0], SHORTEST)
            self._fill([0, length], top, top + LINE - 2, alpha=0.35)
            self.write(fitting(cell(label), 10, WIDTH - 6) or f"(label {line + 1})", 6, top + 15)
        if rest := len(counts) - len(shown):
            self.write(f"and {rest:,} more", 6, TOP + len(shown) * LINE + 15)

    def histogram(self, values: pd.Series) -> None:
        counts = bin_counts(values)
        heights = np.where(counts, np.maximum(counts / counts.max() * (FLOOR - TOP), SHORTEST), 0)
        edges = np.linspace(0, WIDTH, len(counts) + 1)
        # Four corners to a bar, with a gap on each side. A thin floor joins them.
        x = np.column_stack([edges[:-1] + 0.5, edges[1:] - 0.5]).repeat(2)
        self._fill(x, FLOOR - np.outer(heights, [0, 1, 1, 0]).ravel(), FLOOR + 1)
        low, high = values.min(), values.max()
        if low == high:
            self.write(_end(low), WIDTH / 2, FLOOR + 16, ha="center")
        else:
            self.write(_end(low), 0, FLOOR + 16)
            self.write(_end(high), WIDTH, FLOOR + 16, ha="right")

    def _fill(self, x: Any, top: Any, bottom: float, alpha: float = 1) -> None:
        self._ax.fill_between(
            x, top, bottom, color=DATA.color, alpha=alpha, linewidth=0, transform=self._frame
        )


def bin_counts(values: pd.Series) -> np.ndarray:
    """Equal bins across the range. Each spans as many whole numbers, or a comb would show."""
    numbers = (values.astype("int64") if values.dtype.kind in "mM" else values).to_numpy(float)
    # Halved, as the range itself can overflow.
    halves = numbers / 2 - numbers.min() / 2
    if not (top := halves.max()):
        return np.array([len(numbers)])
    if top < 1e6 and (numbers == numbers.round()).all():
        return np.bincount((2 * halves // np.ceil((2 * top + 1) / MOST_BINS)).astype(int))
    return np.histogram(halves / top, MOST_BINS, (0, 1))[0]


def _end(value: Any) -> str:
    """Short enough to share a line with the other end."""
    if isinstance(value, pd.Timestamp):
        return value.date().isoformat()
    if isinstance(value, pd.Timedelta):
        return f"{value / pd.Timedelta(days=1):.3g} d"
    return next(words for words in (cell(value), f"{value:.4g}", f"{value:.0e}") if len(words) < 10)
