"""Least squares: a line to drag, the surface of its scores, an odd review, and the graph."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib.live.controls import Control, Values, button, slider, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, RESIDUAL, YOURS

from ..shared.graph import Graph
from ..shared.reviews import Column, equation, frame_reviews, words_and_ratings

_INTERCEPTS, _SLOPES = (2.5, 5.0), (-0.2, 0.05)
_SLOPE_LABEL = "Slope (stars per word)"
_ABSOLUTE = GROUPS[2]


def _sse(x: Column, y: Column, intercept: ArrayLike, slope: ArrayLike) -> Column:
    """For one line, or for a whole grid of them."""
    predicted = np.asarray(intercept)[..., None] + np.asarray(slope)[..., None] * x
    return ((y - predicted) ** 2).sum(axis=-1)


def _line_controls(intercept: float, slope: float) -> dict[str, Control]:
    return {
        "intercept": slider("Intercept (stars)", *_INTERCEPTS, intercept, 0.01),
        "slope": slider(_SLOPE_LABEL, *_SLOPES, slope, 0.001),
    }


@live_figure
def drag_line() -> Drawing:
    x, y = words_and_ratings("ten_reviews")
    best_slope, best_intercept = np.polyfit(x, y, 1)
    least = float(_sse(x, y, best_intercept, best_slope))
    slopes, along = np.linspace(*_SLOPES, 81), np.linspace(0, 32, 33)
    left_ring, right_ring, aspect, top_score = 2.0, 20.0, 0.7, 15
    drawing = Drawing(
        "Ten reviews and a movable line, with each residual drawn as a square. Beside them, "
        "the total area of the squares traces a parabola as the slope changes.",
        widths=(3, 2),
        height=4,
    )
    data, score = drawing.panels
    frame_reviews(data, xlim=(0, 32), box_aspect=aspect)
    score.frame(xlim=_SLOPES, ylim=(0, top_score), xlabel=_SLOPE_LABEL, ylabel="SSE (stars²)")
    score.frame(title="Every slope, at your intercept", xticks=[-0.2, -0.1, 0])
    # The width in words of a square that is one star tall.
    words_per_star = aspect * 32 / np.ptp(data.ax.get_ylim())

    def draw(intercept: float, slope: float, reveal: bool) -> Readout:
        def pivot_on(held: float, to_x: float, to_y: float) -> Values:
            height = intercept + slope * held
            run = max(to_x - held, 1) if held == left_ring else min(to_x - held, -1)
            tilt = np.clip((to_y - height) / run, *_SLOPES)
            return {"slope": tilt, "intercept": height - tilt * held}

        predicted, sse = intercept + slope * x, float(_sse(x, y, intercept, slope))
        best = drawing.memory["best"] = min(sse, drawing.memory.get("best", np.inf))
        sides = np.abs(y - predicted) * words_per_star * np.where(x > 20, -1, 1)
        data.boxes(x, predicted, x + sides, y, alpha=0.15, label="squared residual")
        data.boxes(x, predicted, x + sides, y, alpha=0.6, fill=False, linewidth=0.8)
        data.segments(x, predicted, x, y, linewidth=2)
        data.points(x, y, size=7)
        data.straight(intercept, slope, YOURS, linewidth=3, label="your line")
        data.straight(best_intercept if reveal else np.nan, best_slope, FIT, linestyle="--")
        body = along[(np.abs(along - left_ring) > 1) & (np.abs(along - right_ring) > 1)]
        data.grip(body, intercept + slope * body, lambda a, b: {"intercept": b - slope * a}, False)
        data.grip(left_ring, intercept + slope * left_ring, lambda *to: pivot_on(right_ring, *to))
        data.grip(right_ring, intercept + slope * right_ring, lambda *to: pivot_on(left_ring, *to))
        score.line(slopes, _sse(x, y, intercept, slopes), RESIDUAL)
        score.straight(best, 0, BASELINE, label="your best so far")
        score.straight(least if reveal else np.nan, 0, FIT, linestyle="--", label="least squares")
        score.points(slope, min(sse, top_score), YOURS, 12, clip_on=False)
        off_chart = " (off the chart)" if sse > top_score else ""
        answer = f"\nLeast squares: {equation(best_intercept, best_slope)}, with SSE {least:.2f}."
        return Readout(
            f"Your line: {equation(intercept, slope)}. SSE = **{sse:.2f}**{off_chart}. "
            f"Your best so far: {best:.2f}.{answer if reveal else ''}",
            sse=sse,
            best_so_far=best,
            **({"least_sse": least} if reveal else {}),
        )

    return drawing.driven_by(
        draw, **_line_controls(3.1, 0.0), reveal=toggle("Reveal the least-squares line")
    )


@live_figure
def error_surface() -> Drawing:
    x, y = words_and_ratings("ten_reviews")
    best_slope, best_intercept = np.polyfit(x, y, 1)
    drawing = Drawing(
        "A contour map of SSE over intercept and slope: one long, tilted valley with one lowest "
        "point. Beside it is the line for the marked place on the map.",
        widths=(1, 1),
    )
    surface, data = drawing.panels
    surface.frame(xlim=_INTERCEPTS, ylim=_SLOPES, xlabel="Intercept (stars)", ylabel=_SLOPE_LABEL)
    surface.frame(title="SSE of every line", yticks=[-0.2, -0.1, 0])
    grid = np.meshgrid(np.linspace(*_INTERCEPTS, 90), np.linspace(*_SLOPES, 90))
    scores, levels = _sse(x, y, grid[0], grid[1]), [3.5, 5, 9, 18, 40]
    contours = surface.ax.contour(*grid, scores, levels, colors=RESIDUAL.color, linewidths=1.2)
    # A label on the innermost contour would touch the lowest point.
    surface.ax.clabel(contours, levels[1:], fontsize=11, fmt="%g")
    surface.points(best_intercept, best_slope, FIT, 13, marker="P", label="lowest point")
    frame_reviews(data, xlim=(0, 32), title="The line at the ring")

    def draw(intercept: float, slope: float, **_: int) -> Readout:
        trail = drawing.memory.setdefault("trail", [])
        trail[:] = [*trail[-60:], (intercept, slope)]
        across, up = np.transpose(trail)
        surface.line(across, up, BASELINE, linewidth=1.5, label="your path")
        surface.grip(intercept, slope, lambda a, b: {"intercept": a, "slope": b})
        data.segments(x, intercept + slope * x, x, y, label="residual")
        data.points(x, y, size=7)
        data.straight(intercept, slope, YOURS, linewidth=3, label="your line")
        sse = float(_sse(x, y, intercept, slope))
        return Readout(
            f"The line {equation(intercept, slope)} has SSE = **{sse:.2f}**. "
            f"The lowest point has {_sse(x, y, best_intercept, best_slope):.2f}.",
            sse=sse,
        )

    return drawing.driven_by(
        draw,
        **_line_controls(2.8, 0.02),
        fit_intercept=button(
            "Best intercept for this slope", lambda v: {"intercept": np.mean(y - v["slope"] * x)}
        ),
        fit_slope=button(
            "Best slope for this intercept", lambda v: {"slope": x @ (y - v["intercept"]) / (x @ x)}
        ),
    )


def _least_absolute_line(x: Column, y: Column) -> tuple[float, float]:
    """A best such line always passes through two of the points, so try every pair."""
    first, second = np.nonzero(x[:, None] < x)
    slopes = (y[second] - y[first]) / (x[second] - x[first])
    intercepts = y[first] - slopes * x[first]
    best = np.abs(y - intercepts[:, None] - slopes[:, None] * x).sum(axis=1).round(9).argmin()
    return intercepts[best], slopes[best]


@live_figure
def odd_review() -> Drawing:
    x, y = words_and_ratings("ten_reviews")
    usual_slope, usual_intercept = np.polyfit(x, y, 1)
    drawing = Drawing(
        "Ten reviews and one movable odd one, which pulls the least-squares line much further "
        "than the least-absolute line. Beside them is what each loss charges for a residual.",
        widths=(3, 2),
    )
    data, cost = drawing.panels
    frame_reviews(data, xlim=(0, 32))
    data.points(x, y, size=7)
    data.straight(usual_intercept, usual_slope, BASELINE, label="least squares, without it")
    cost.frame(xlim=(-3.2, 3.2), ylim=(0, 10), xlabel="Residual (stars)", ylabel="Loss")
    cost.frame(title="What the odd review costs")
    residuals = np.linspace(-3.2, 3.2, 129)
    cost.line(residuals, residuals**2, FIT)
    cost.line(residuals, np.abs(residuals), _ABSOLUTE)

    def draw(words: int, rating: float) -> Readout:
        all_x, all_y = np.append(x, words), np.append(y, rating)
        slope, intercept = np.polyfit(all_x, all_y, 1)
        absolute_intercept, absolute_slope = _least_absolute_line(all_x, all_y)
        squared = all_y - intercept - slope * all_x
        absolute = all_y - absolute_intercept - absolute_slope * all_x
        data.straight(intercept, slope, label="least squares")
        data.straight(absolute_intercept, absolute_slope, _ABSOLUTE, label="least absolute")
        data.points(words, rating, DATA, 7)
        data.grip(words, rating, lambda a, b: {"words": a, "rating": b})
        cost.points(squared[-1], squared[-1] ** 2, FIT, 11)
        cost.points(absolute[-1], abs(absolute[-1]), _ABSOLUTE, 12)
        squared_share = squared[-1] ** 2 / (squared**2).sum()
        absolute_share = abs(absolute[-1]) / np.abs(absolute).sum()
        return Readout(
            f"Least squares: slope **{slope:.3f}**, and the odd review is {squared_share:.0%} of "
            f"the loss.\nLeast absolute: slope **{absolute_slope:.3f}**, and it is "
            f"{absolute_share:.0%} of the loss.",
            squared_slope=slope,
            absolute_slope=absolute_slope,
            squared_share=squared_share,
            absolute_share=absolute_share,
            absolute_loss=np.abs(absolute).sum(),
        )

    return drawing.driven_by(
        draw,
        words=slider("Odd review's length (words)", 1, 31, 22),
        rating=slider("Odd review's rating (stars)", 1, 5, 4.5, 0.1),
    )


@live_figure
def model_graph() -> Drawing:
    slope, intercept = np.polyfit(*words_and_ratings(), 1)
    drawing = Drawing(
        "The model as a graph. Two inputs, a constant 1 and the word count, travel along weighted "
        "arrows and are added up to give the predicted rating.",
        height=2.3,
    )
    weights = [f"× {intercept:.3f}", f"× {slope:.4f}".replace("-", "−")]
    graph = Graph(drawing.panels[0], ["always 1", "word count"], weights, ["add up", "prediction"])

    def draw(words: int) -> Readout:
        prediction = intercept + slope * words
        graph.show(["1", str(words)], ["+", f"{prediction:.2f}"])
        return Readout(
            f"1 × {intercept:.3f} + {words} × ({slope:.4f}) = **{prediction:.2f} stars**",
            prediction=prediction,
        )

    return drawing.driven_by(draw, words=slider("Review length (words)", 1, 34, 20))
