"""The reference figure by each method, and any course figure through `interact`.

This runs in the benchmark's kernel. The reference figure is 900 × 400 at double density: 1,000
points, a line, 200 residuals and an error curve.
"""

from typing import Any

import anywidget
import ipywidgets as widgets
import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import traitlets
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display

import course_lib as cl
from course_lib.live.controls import slider
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import STYLE
from notebooks.src.shared.reviews import words_and_ratings

X, Y = words_and_ratings()
ENDS, SLOPES = np.array([0, 36]), np.linspace(-0.15, 0.05, 101)
SLOPE = slider("Slope", -0.15, 0.05, -0.05, 0.002)
DATA_AXES = {"xlim": (0, 36), "ylim": (0.7, 5.3), "xlabel": "Words", "ylabel": "Stars"}
ERROR_AXES = {"xlim": (-0.15, 0.05), "ylim": (0, 2), "xlabel": "Slope", "ylabel": "MSE"}


def mse(slope: float) -> float:
    return float(np.mean((Y - 3.5 - slope * X) ** 2))


CURVE = [mse(slope) for slope in SLOPES]


def strokes(slope: float) -> tuple[np.ndarray, np.ndarray]:
    ends = np.column_stack([Y[:200], 3.5 + slope * X[:200], np.full(200, np.nan)])
    return np.repeat(X[:200], 3), ends.ravel()


@live_figure
def course() -> Drawing:
    drawing = Drawing("The reference figure", widths=(1, 1), height=4)
    data, error = drawing.panels
    data.frame(**DATA_AXES)
    error.frame(**ERROR_AXES)
    data.points(X, Y, alpha=0.3)
    error.line(SLOPES, CURVE)

    def draw(slope: float) -> Readout:
        data.segments(X[:200], Y[:200], X[:200], 3.5 + slope * X[:200])
        data.straight(3.5, slope)
        error.points(slope, mse(slope), size=10)
        return Readout(f"MSE {mse(slope):.3f}")

    return drawing.driven_by(draw, slope=SLOPE)


def _pyplot_figure(slope: float) -> tuple[Any, ...]:
    figure, (data, error) = plt.subplots(1, 2, figsize=(9, 4))
    data.set(**DATA_AXES)
    error.set(**ERROR_AXES)
    data.plot(X, Y, "o", markersize=5, markeredgewidth=0, alpha=0.3)
    error.plot(SLOPES, CURVE)
    moving = (
        *data.plot(*strokes(slope), linewidth=1.2),
        *data.plot(ENDS, 3.5 + slope * ENDS),
        *error.plot([slope], [mse(slope)], "o", markersize=10),
    )
    return figure, *moving


def _show_png(figure: Any) -> None:
    display(Image(print_figure(figure, "png", dpi=200), retina=True))


def interact() -> Any:
    def show(slope: float) -> None:
        figure = _pyplot_figure(slope)[0]
        _show_png(figure)
        plt.close(figure)

    return widgets.interactive(show, slope=SLOPE.make(value=SLOPE.value))


def ipympl() -> Any:
    plt.switch_backend("module://ipympl.backend_nbagg")
    with plt.ioff():
        figure, residuals, line, dot = _pyplot_figure(SLOPE.value)

    def move(change: dict[str, Any]) -> None:
        slope = change["new"]
        residuals.set_data(*strokes(slope))
        line.set_ydata(3.5 + slope * ENDS)
        dot.set_data([slope], [mse(slope)])
        figure.canvas.draw_idle()

    return _with_slider(figure.canvas, move)


def bqplot() -> Any:
    import bqplot as bq

    def panel(marks: list[Any], scales: dict[str, Any]) -> Any:
        axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
        return bq.Figure(marks=marks, axes=axes, layout={"width": "450px", "height": "400px"})

    left = {"x": bq.LinearScale(min=0, max=36), "y": bq.LinearScale(min=0.7, max=5.3)}
    right = {"x": bq.LinearScale(min=-0.15, max=0.05), "y": bq.LinearScale(min=0, max=2)}
    residuals = bq.Lines(x=strokes(SLOPE.value)[0], y=strokes(SLOPE.value)[1], scales=left)
    line = bq.Lines(x=ENDS, y=3.5 + SLOPE.value * ENDS, scales=left)
    dot = bq.Scatter(x=[SLOPE.value], y=[mse(SLOPE.value)], scales=right)

    def move(change: dict[str, Any]) -> None:
        slope = change["new"]
        residuals.y, line.y = strokes(slope)[1], 3.5 + slope * ENDS
        with dot.hold_sync():
            dot.x, dot.y = [slope], [mse(slope)]

    data = panel([bq.Scatter(x=X, y=Y, scales=left, default_size=20), residuals, line], left)
    error = panel([bq.Lines(x=SLOPES, y=CURVE, scales=right), dot], right)
    return _with_slider(widgets.HBox([data, error]), move)


class _BareLine(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = '<svg width="900" height="400"><path stroke="blue"/></svg>';
        model.on("change:d", () => el.querySelector("path").setAttribute("d", model.get("d")));
    } }"""
    d = traitlets.Unicode().tag(sync=True)


def bare() -> Any:
    """One line in SVG: what the trip to the kernel and back costs by itself."""
    line = _BareLine()
    return _with_slider(line, lambda to: line.set_trait("d", f"M0 99L900 {99 - 999 * to['new']}"))


def _with_slider(picture: Any, move: Any) -> Any:
    control = SLOPE.make(value=SLOPE.value)
    control.observe(move, "value")
    return widgets.VBox([control, picture])


def through_interact(name: str) -> Any:
    """Kinder to `interact` than real use is: the figure is made once, and only drawn each time."""
    with matplotlib.rc_context(STYLE):
        drawing = cl.figures.ALL[name].__wrapped__()
        drawing.compose({name: spec.value for name, spec in drawing.controls.items()})
        drawing.add_legend()
    controls = {name: spec.make(value=spec.value) for name, spec in drawing.controls.items()}

    def show(**values: Any) -> None:
        with matplotlib.rc_context(STYLE):
            drawing.compose(values)
            _show_png(drawing.figure)

    return widgets.VBox([*controls.values(), widgets.interactive_output(show, controls)])
