"""A drawing joined to its controls and to the canvas on the page."""

import re
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial, wraps
from pathlib import Path
from typing import Any, ParamSpec

import anywidget
import ipywidgets as widgets
import matplotlib
import numpy as np
import traitlets
from matplotlib.figure import Figure

from course_lib.jupyter.lifetime import close_on_rerun, close_widget
from course_lib.jupyter.saving import live_bundle
from course_lib.live import frames, pictures
from course_lib.live.controls import Values, snap
from course_lib.live.drawing import DENSITY, Drawing
from course_lib.live.panel import Grip
from course_lib.live.style import STYLE

Arguments = ParamSpec("Arguments")
_HYPHEN_AS_MINUS = re.compile(r"(?<![\w)])-(?=\d)")


class Screen(anywidget.AnyWidget):
    """Paints frames, and sends back where the pointer drags."""

    _esm = Path(__file__).with_name("screen.js").read_text("utf-8")
    _css = Path(__file__).with_name("screen.css").read_text("utf-8")
    # A trait, not a message, so that the picture shows while the kernel runs later cells.
    opening = traitlets.Dict().tag(sync=True)


class LiveFigure:
    """`controls` holds the ipywidgets by name, and `readout` the numbers now shown."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.controls = {
            name: spec.make(value=spec.value) for name, spec in drawing.controls.items()
        }
        self._batching = self._moved = False
        self._held: Grip | None = None
        self._compose()
        drawing.add_legend()
        self._pixels = drawing.paint().copy()
        height, width = self._pixels.shape[:2]
        tiles, runs = frames.whole(self._pixels)
        canvas = {"alt": drawing.alt, "width": width, "height": height, "side": frames.TILE}
        self._screen = Screen(opening={**canvas, "tiles": tiles, "runs": runs, **self._overlay()})
        self._screen.on_msg(self._on_message)
        for name, control in self.controls.items():
            control.observe(partial(self._on_change, name), "value")
            # The echo is for a second browser on the same kernel, and would delay each picture.
            control._value_metadata = control._index_metadata = {"echo_update": False}
        reset = widgets.Button(description="Reset")
        reset.on_click(lambda _: self.reset())
        row = widgets.Box([*self.controls.values(), reset]).add_class("course-controls")
        self.widget = widgets.VBox([row, self._screen]).add_class("course-live")
        close_on_rerun(self.close)

    @property
    def figure(self) -> Figure:
        return self.drawing.figure

    @property
    def values(self) -> Values:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, and draw one frame."""
        with ExitStack() as held:
            # The picture goes to the page first, and the sliders' new positions after it.
            for name in values:
                held.enter_context(self.controls[name].hold_sync())
            self._assign(values)
            self._compose()
            self._moved = True
            self._send(*frames.take_changes(self.drawing.paint(), self._pixels))

    def reset(self) -> None:
        self.drawing.memory.clear()
        self.set(**{name: spec.value for name, spec in self.drawing.controls.items()})

    def close(self) -> None:
        """Free the widgets and pixels, which IPython's `Out` would otherwise keep alive."""
        if hasattr(self, "widget"):
            close_widget(self.widget)
            vars(self).clear()

    def _assign(self, values: Values) -> None:
        self._batching = True
        try:
            for name, value in values.items():
                self.controls[name].value = self.drawing.controls[name].formerly.get(value, value)
        finally:
            self._batching = False

    def _on_change(self, name: str, _: Any) -> None:
        if not self._batching:
            link = self.drawing.controls[name].sets
            self.set(**(link(self.values) if link else {}))

    def _compose(self) -> None:
        readout = self.drawing.compose(self.values)
        self.readout = readout.numbers
        self.caption = _HYPHEN_AS_MINUS.sub("−", readout.caption)
        self.grips = [grip for panel in self.drawing.panels for grip in panel.grips]

    def _overlay(self) -> dict[str, Any]:
        """What the page needs besides pixels. Grips are in pixels from the bottom left."""
        places = [grip.ax.transData.transform(grip.places) for grip in self.grips]
        return {"caption": self.caption, "grips": [np.rint(p).astype(int).tolist() for p in places]}

    def _send(self, tiles: list[int], runs: bytes) -> None:
        self._screen.send({"tiles": tiles, **self._overlay()}, [runs] if runs else None)

    def _on_message(self, _: Any, message: dict[str, Any], __: Any) -> None:
        if message["event"] == "hello":
            self._send(*frames.whole(self._pixels) if self._moved else ([], b""))
            return
        if message["first"]:
            # Held for the whole drag, though each frame makes new grips.
            self._held = self.grips[message["grip"]]
        if self._held:
            box = self._held.ax.bbox
            inside = np.clip(message["at"], box.min, box.max)
            x, y = self._held.ax.transData.inverted().transform(inside)
            moved = self._held.move(float(x), float(y))
            self.set(**{name: snap(self.controls[name], value) for name, value in moved.items()})

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if not hasattr(self, "widget"):
            return {"text/plain": "This figure is closed. Run the cell that made it again."}, {}
        words = f"{self.drawing.alt} {self.caption.replace('**', '')}"
        png = pictures.still(self._pixels, self.caption)
        about = {"image/png": {"alt": words, "width": self._pixels.shape[1] // DENSITY}}
        return live_bundle(self.widget.model_id, {"text/plain": words, "image/png": png}, about)


def live_figure(set_up: Callable[Arguments, Drawing]) -> Callable[Arguments, LiveFigure]:
    """Turn a function that sets up a drawing into one that gives a fresh live figure."""

    @wraps(set_up)
    def start(*args: Arguments.args, **kwargs: Arguments.kwargs) -> LiveFigure:
        with matplotlib.rc_context(STYLE):
            return LiveFigure(set_up(*args, **kwargs))

    start.is_live_figure = True  # type: ignore[attr-defined]
    return start
