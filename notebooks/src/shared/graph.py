"""A model drawn as a graph: inputs, weighted arrows, and a chain of steps."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.live.panel import Panel
from course_lib.live.style import DATA, FIT, INK, Role

_INPUT_X, _FIRST_STEP_X, _LAST_STEP_X = 0.24, 0.6, 0.9


class Graph:
    """Draws the fixed parts at once; `show` writes in the numbers for one frame."""

    def __init__(
        self,
        panel: Panel,
        inputs: Sequence[str],
        weights: Sequence[str],
        steps: Sequence[str],
        node_size: float = 44,
    ) -> None:
        self._panel, self._node_size = panel, node_size
        panel.frame(xlim=(0, 1), ylim=(0, 1))
        panel.ax.set_axis_off()
        rows = 1 - (np.arange(len(inputs)) + 0.5) / len(inputs)
        self._inputs = [(_INPUT_X, float(y)) for y in rows]
        self._steps = [
            (float(x), 0.5) for x in np.linspace(_FIRST_STEP_X, _LAST_STEP_X, len(steps))
        ]
        for (x, y), name, weight in zip(self._inputs, inputs, weights, strict=True):
            self._node(x, y, DATA, name, offset=(-node_size / 2 - 5, 0), ha="right", va="center")
            self._arrow((x, y), self._steps[0])
            gap = {"facecolor": "white", "edgecolor": "none", "pad": 2}
            panel.text(0.55 * x + 0.45 * _FIRST_STEP_X, 0.55 * y + 0.225, weight, FIT, bbox=gap)
        for (x, y), name in zip(self._steps, steps, strict=True):
            self._node(x, y, FIT, name, offset=(0, -node_size / 2 - 8), ha="center", va="top")
        for start, end in zip(self._steps, self._steps[1:], strict=False):
            self._arrow(start, end)

    def show(self, inputs: Sequence[str], steps: Sequence[str]) -> None:
        for (x, y), words in zip(self._inputs + self._steps, [*inputs, *steps], strict=True):
            self._panel.text(x, y, words.replace("-", "−"), INK, fontsize=12)

    def _node(
        self, x: float, y: float, role: Role, name: str, offset: tuple[float, float], **align: Any
    ) -> None:
        self._panel.points(
            x, y, role, self._node_size, markerfacecolor="white", markeredgewidth=2, clip_on=False
        )
        self._panel.ax.annotate(
            name, (x, y), offset, textcoords="offset points", fontsize=11, **align
        )

    def _arrow(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        clear = self._node_size / 2 + 2
        look = {"arrowstyle": "-|>", "shrinkA": clear, "shrinkB": clear, "color": DATA.color}
        self._panel.ax.annotate("", end, start, arrowprops={**look, "linewidth": 1.5}, zorder=2)
