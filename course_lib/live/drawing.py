"""A figure's matplotlib side: a backdrop drawn once, and moving marks painted over it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Self

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from course_lib.live.controls import Control, Values
from course_lib.live.frames import TILE
from course_lib.live.panel import Panel
from course_lib.live.style import STYLE

WIDTH_INCHES = 9
DENSITY = 2
_DPI = 100 * DENSITY
_LEGEND_CHARACTERS = 100
_BACKDROPS_KEPT = 8

_thread_pools = cache(ThreadpoolController)


class Readout:
    """A sentence for the reader, in which **stars** make bold, and the numbers behind it."""

    def __init__(self, caption: str, /, **numbers: Any) -> None:
        self.caption = caption
        self.numbers = numbers


class Drawing:
    """Panels side by side with the given relative `widths`, or laid out by a matplotlib mosaic."""

    def __init__(
        self,
        alt: str,
        widths: Sequence[float] = (1,),
        height: float = 3.8,
        mosaic: str | None = None,
    ) -> None:
        self.alt = alt
        whole_tiles = round(height * _DPI / TILE) * TILE / _DPI
        self.figure = Figure((WIDTH_INCHES, whole_tiles), dpi=_DPI, layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        if self.canvas.get_width_height()[1] % TILE:
            # Before 3.11, matplotlib cuts 4.1 × 200 = 819.999… down to 819 pixels.
            self.figure.set_figheight(np.nextafter(whole_tiles, np.inf))
        names: Any = mosaic or "ABCDEFGH"[: len(widths)]
        axes = self.figure.subplot_mosaic(names, width_ratios=widths if widths[1:] else None)
        self.panels = [Panel(axes[name]) for name in sorted(axes)]
        # What a figure remembers between frames, such as a best score. Reset empties it.
        self.memory: dict[str, Any] = {}
        self._backdrops: dict[str, Any] = {}

    def driven_by(self, draw: Callable[..., Readout], /, **controls: Control) -> Self:
        """`draw` gets each control's value by name."""
        self._draw, self.controls = draw, controls
        return self

    def compose(self, values: Values) -> Readout:
        """Put the marks in their places, without painting them."""
        for panel in self.panels:
            panel.begin_frame()
        # A second thread gains nothing on small sums, and spins on the core that the page needs.
        with _thread_pools().limit(limits=1):
            return self._draw(**values)

    def add_legend(self) -> None:
        """One key, under the panels, to every labelled mark, so that it never covers data."""
        handles: dict[str, Any] = {}
        for panel in self.panels:
            for handle, label in zip(*panel.ax.get_legend_handles_labels(), strict=True):
                handles.setdefault(label, handle)
        if handles:
            rows = 1 + sum(len(label) + 7 for label in handles) // _LEGEND_CHARACTERS
            self.figure.legend(
                handles.values(),
                handles,
                loc="outside lower center",
                ncols=-(-len(handles) // rows),
                columnspacing=1.2,
                handlelength=1.8,
                handletextpad=0.5,
            )

    def paint(self) -> NDArray[np.uint8]:
        """The picture, as a view of the canvas's own RGBA buffer."""
        moving = [artist for panel in self.panels for artist in panel.moving]
        frames = repr([panel.settings for panel in self.panels])
        if frames in self._backdrops:
            self.canvas.restore_region(self._backdrops[frames])
        else:
            for artist in moving:
                artist.set_visible(False)
            with rc_context(STYLE):
                self.canvas.draw()
            # The panels stay where the first frame put them.
            self.figure.set_layout_engine("none")
            if len(self._backdrops) == _BACKDROPS_KEPT:
                self._backdrops.clear()
            self._backdrops[frames] = self.canvas.copy_from_bbox(self.figure.bbox)
        renderer = self.canvas.get_renderer()
        for artist in moving:
            artist.set_visible(True)
            artist.draw(renderer)
        return np.asarray(self.canvas.buffer_rgba())
