"""Live figures. One called `name` is shown by a cell that ends in `cl.figures.name()`."""

import course_lib as cl
from course_lib.live.controls import slider
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import YOURS


@live_figure
def tilt_NN() -> Drawing:
    people = cl.load("example_NN")
    x, y = people["sleep_hours"], people["reaction_ms"]
    drawing = Drawing("Reaction time against sleep, with a line that pivots on the two means.")
    (panel,) = drawing.panels
    panel.frame(xlim=(3.5, 10), ylim=(200, 400))
    panel.frame(xlabel="Sleep (hours)", ylabel="Reaction time (ms)")
    panel.points(x, y, size=7, label="one invented person")
    reach = 9.7 - x.mean()

    def draw(slope: float) -> Readout:
        """Runs on every move, with each control's value."""
        intercept = y.mean() - slope * x.mean()
        predicted = intercept + slope * x
        sse = ((y - predicted) ** 2).sum()
        panel.segments(x, y, x, predicted, label="miss")
        panel.straight(intercept, slope, YOURS, label="your line")
        panel.grip(9.7, y.mean() + slope * reach, lambda _, to: {"slope": (to - y.mean()) / reach})
        return Readout(f"At **{slope:.1f}** ms per hour, the SSE is **{sse:,.0f}** ms².", sse=sse)

    return drawing.driven_by(draw, slope=slider("Slope (ms per hour)", -30, 10, 0, 0.5))
