"""One set of axes, and the marks that can be drawn on it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from numpy.typing import ArrayLike, NDArray

from course_lib.live.controls import Values
from course_lib.live.style import DATA, FIT, INK, INTERVAL, RESIDUAL, STYLE, YOURS, Role

_FIXED_LAYER, _MOVING_LAYER = 3, 10


@dataclass(frozen=True)
class Grip:
    """Places that can be picked up; `move` turns the pointer's position into control values."""

    ax: Axes
    places: NDArray[np.float64]
    move: Callable[[float, float], Values]


def _arrays(*values: ArrayLike) -> tuple[NDArray[np.float64], ...]:
    return np.broadcast_arrays(*(np.atleast_1d(np.asarray(v, dtype=float)) for v in values))


class Panel:
    """Marks made while a figure is set up are its backdrop; those made in its `draw` move.

    `draw` simply names every moving mark each time. The panel reuses the artists of the frame
    before, and hides those that go unnamed. Further keywords are matplotlib's, and should not
    vary continuously, since each combination keeps an artist.
    """

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        # Or the number of ticks would follow the reader's own settings at each redraw.
        ax.tick_params(labelsize=11)
        self.moving: list[Artist] = []
        self.grips: list[Grip] = []
        self.settings: dict[str, Any] = {}
        self._drawing = False
        self._pool: dict[tuple[str, int], Artist] = {}
        self._used: Counter[str] = Counter()

    def frame(self, **settings: Any) -> None:
        """Limits, labels, ticks and title, as for `Axes.set`. Only a `choice` should vary them."""
        if any(repr(self.settings.get(name)) != repr(value) for name, value in settings.items()):
            self.settings.update(settings)
            with rc_context(STYLE):
                self.ax.set(**settings)

    def begin_frame(self) -> None:
        for artist in self.moving:
            artist.set_visible(False)
        self._drawing, self.moving, self.grips = True, [], []
        self._used.clear()

    def _artist(self, kind: Callable[..., Artist], *empty: Any, **style: Any) -> Any:
        if not self._drawing:
            return self.ax.add_artist(kind(*empty, zorder=_FIXED_LAYER, **style))
        look = repr((kind, style))
        self._used[look] += 1
        key = (look, self._used[look])
        if key not in self._pool:
            with rc_context(STYLE):
                self._pool[key] = self.ax.add_artist(kind(*empty, in_layout=False, **style))
        artist = self._pool[key]
        artist.set_visible(True)
        artist.set_zorder(_MOVING_LAYER + len(self.moving))
        self.moving.append(artist)
        return artist

    def line(self, x: ArrayLike, y: ArrayLike, role: Role = FIT, **style: Any) -> None:
        look = {"color": role.color, "linestyle": role.linestyle, **style}
        self._artist(Line2D, [], [], **look).set_data(*_arrays(x, y))

    def points(
        self, x: ArrayLike, y: ArrayLike, role: Role = DATA, size: float = 5, **style: Any
    ) -> None:
        look = {"marker": role.marker, "markersize": size, "markeredgewidth": 0, **style}
        self.line(x, y, role, linestyle="", **look)

    def straight(self, intercept: float, slope: float, role: Role = FIT, **style: Any) -> None:
        """A line right across the panel."""
        ends = np.array(self.ax.get_xlim())
        self.line(ends, intercept + slope * ends, role, **style)

    def vertical(self, x: float, role: Role = FIT, **style: Any) -> None:
        self.line(x, self.ax.get_ylim(), role, **style)

    def segments(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        role: Role = RESIDUAL,
        **style: Any,
    ) -> None:
        """Many separate strokes as one artist, which is far quicker than one each."""
        x0, y0, x1, y1, gap = _arrays(x0, y0, x1, y1, np.nan)
        x, y = np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel()
        self.line(x, y, role, **{"linewidth": 1.2, "solid_capstyle": "butt", **style})

    def _shapes(self, corners: NDArray[np.float64], role: Role, style: dict[str, Any]) -> None:
        look = {"color": role.color, "alpha": 0.25, "linewidth": 0, **style}
        closed = np.concatenate([corners, corners[:, :1]], axis=1)
        codes = np.full(closed.shape[:2], Path.LINETO)
        codes[:, :1], codes[:, -1:] = Path.MOVETO, Path.CLOSEPOLY
        patch = self._artist(PathPatch, Path(np.empty((0, 2))), **look)
        patch.set_path(Path(closed.reshape(-1, 2), codes.ravel()))

    def band(
        self, x: ArrayLike, low: ArrayLike, high: ArrayLike, role: Role = INTERVAL, **style: Any
    ) -> None:
        x, low, high = _arrays(x, low, high)
        outline = np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]])
        self._shapes(outline[None], role, style)

    def boxes(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        role: Role = RESIDUAL,
        **style: Any,
    ) -> None:
        """Rectangles between opposite corners: bars, histograms and squared residuals."""
        x0, y0, x1, y1 = _arrays(x0, y0, x1, y1)
        # All run the same way round, or the overlap of two would be left as a hole.
        (left, right), (low, high) = np.sort([x0, x1], axis=0), np.sort([y0, y1], axis=0)
        corners = np.array([[left, low], [right, low], [right, high], [left, high]])
        self._shapes(corners.transpose(2, 0, 1), role, style)

    def text(self, x: float, y: float, words: str, role: Role = INK, **style: Any) -> None:
        """Plain words at a place in the data's units. Text is the slowest mark to move."""
        look = {"color": role.color, "ha": "center", "va": "center", "fontsize": 11, **style}
        label = self._artist(Text, clip_on=False, parse_math=False, **look)
        label.set_position((x, y))
        label.set_text(words)

    def grip(
        self, x: ArrayLike, y: ArrayLike, move: Callable[[float, float], Values], ring: bool = True
    ) -> None:
        """Let the reader drag from these places. A drag only sets controls, as keys can."""
        self.grips.append(Grip(self.ax, np.column_stack(_arrays(x, y)), move))
        if ring:
            look = {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 2.5}
            self.points(x, y, YOURS, size=15, **look)
