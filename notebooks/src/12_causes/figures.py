"""Causes: a diagram whose arrows switch, selecting on a collider, and regression to the mean."""

from functools import cache
from typing import Any

import numpy as np

from course_lib.live.controls import Values, choice, slider, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.panel import Panel
from course_lib.live.style import BASELINE, DATA, FIT, INK, RESIDUAL, TRUTH, YOURS, Role

from ..shared.reviews import Column

STUDIES, PUPILS = 400, 150
DIRECT, ARROW = 0.5, 0.8
WITH_X = ("Z → X", "X → Z", "no arrow")
WITH_Y = ("Z → Y", "Y → Z", "no arrow")
_PLACES = {"X": (0.16, 0.22), "Y": (0.84, 0.22), "Z": (0.5, 0.78)}
_BOX = 0.075 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
_ROLES = {
    ("Z → X", "Z → Y"): "a confounder",
    ("X → Z", "Z → Y"): "a mediator",
    ("X → Z", "Y → Z"): "a collider",
    ("no arrow", "Z → Y"): "another cause of Y",
    ("no arrow", "Y → Z"): "a result of Y",
    ("Z → X", "no arrow"): "a cause of X alone",
    ("X → Z", "no arrow"): "a result of X alone",
    ("no arrow", "no arrow"): "unrelated",
}


def three_variables(with_x: str, with_y: str) -> tuple[Column, Column, Column]:
    """X, Y and Z, each with a row for every study."""
    x, y, z = _chance().copy()
    x += ARROW * z * (with_x == "Z → X")
    z += ARROW * x * (with_x == "X → Z")
    y += DIRECT * x + ARROW * z * (with_y == "Z → Y")
    z += ARROW * y * (with_y == "Y → Z")
    return x, y, z


@cache
def _chance() -> Column:
    draws = np.random.default_rng(12).normal(size=(3, STUDIES, PUPILS))
    return draws - draws.mean(axis=2, keepdims=True)


def _slopes(x: Column, y: Column) -> Column:
    return (x * y).sum(axis=1) / (x * x).sum(axis=1)


@cache
def _estimates(with_x: str, with_y: str, adjust: bool) -> Column:
    x, y, z = three_variables(with_x, with_y)
    return _slopes(x - _slopes(z, x)[:, None] * z if adjust else x, y)


def _arrow(panel: Panel, words: str, role: Role, **style: Any) -> None:
    start, end = (np.array(_PLACES[name]) for name in words.split(" → "))
    along = (end - start) / np.linalg.norm(end - start)
    tip, across = end - 0.1 * along, along[::-1] * [1, -1]
    tails = np.array([start + 0.1 * along, *(tip - 0.06 * along + np.outer([0.03, -0.03], across))])
    panel.segments(
        tails[:, 0],
        tails[:, 1],
        tip[0],
        tip[1],
        role,
        linewidth=2.5,
        solid_capstyle="round",
        **style,
    )


def _without_a_circle(other: str) -> Any:
    """Z → X → Y → Z would make X its own cause, so the other arrow gives way."""

    def link(values: Values) -> Values:
        is_circle = (values["with_x"], values["with_y"]) == ("Z → X", "Y → Z")
        return {other: "no arrow"} if is_circle else {}

    return link


@live_figure
def adjust_or_not() -> Drawing:
    drawing = Drawing(
        "A causal diagram in which X affects Y, and Z is joined to both. Beside it, the slopes of "
        "X in 400 studies. With Z a confounder and no adjustment, they all lie above the truth.",
        widths=(2, 3),
        height=3.6,
    )
    diagram, slopes = drawing.panels
    diagram.frame(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    diagram.ax.set_axis_off()
    for name, (across, up) in _PLACES.items():
        diagram.text(across, up, name, fontsize=20)
    diagram.text(0.16, 0.07, "feature")
    diagram.text(0.84, 0.07, "target")
    _arrow(diagram, "X → Y", FIT)
    edges = np.arange(-0.5, 1.6, 0.04)
    slopes.frame(xlim=(-0.5, 1.55), ylim=(0, 115), xlabel="Estimated slope of X", ylabel="Studies")

    def draw(with_x: str, with_y: str, adjust: bool) -> Readout:
        for words in sorted({with_x, with_y} - {"no arrow"}):
            _arrow(diagram, words, INK)
        box = _PLACES["Z"] + _BOX * (1 if adjust else np.nan)
        diagram.line(box[:, 0], box[:, 1], YOURS, label="adjusted for")
        role = _ROLES[with_x, with_y]
        truth = DIRECT + ARROW**2 * (role == "a mediator")
        estimates = _estimates(with_x, with_y, adjust)
        counts = np.histogram(estimates, edges)[0]
        slopes.boxes(edges[:-1], 0, edges[1:], counts, FIT, alpha=0.6, label="estimates")
        slopes.vertical(truth, TRUTH, label="true total effect of X")
        mean, spread = estimates.mean(), estimates.std(ddof=1)
        verdict = "biased" if abs(mean - truth) > 0.03 else "unbiased"
        return Readout(
            f"Z is **{role}**. {'With' if adjust else 'Without'} Z in the model, the estimate is "
            f"**{verdict}**.\nThe slopes average **{mean:.2f}**, with a standard deviation of "
            f"{spread:.2f}. The true total effect is **{truth:.2f}**.",
            mean=mean,
            spread=spread,
            truth=truth,
        )

    return drawing.driven_by(
        draw,
        with_x=choice("Between Z and X", WITH_X, sets=_without_a_circle("with_y")),
        with_y=choice("Between Z and Y", WITH_Y, sets=_without_a_circle("with_x")),
        adjust=toggle("Adjust for Z"),
    )


def applicants() -> tuple[Column, Column]:
    """Marks in a test and an interview, with a correlation of exactly zero."""
    draws = np.random.default_rng(4).normal(size=(500, 2))
    test, interview = np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(500)
    return 50 + 12 * test, 50 + 12 * interview


@live_figure
def only_the_admitted() -> Drawing:
    test, interview = applicants()
    drawing = Drawing(
        "Interview mark against test mark for 500 applicants: a round cloud with a flat line. "
        "Those with the highest totals are admitted, and among them the line falls steeply.",
        height=4,
    )
    (panel,) = drawing.panels
    panel.frame(xlim=(5, 95), ylim=(5, 95), xlabel="Test (marks)", ylabel="Interview (marks)")
    panel.points(test, interview, DATA, alpha=0.3, label="applicant")
    panel.straight(50, 0, TRUTH, label="line for all applicants")
    ranked = np.sort(test + interview)[::-1]

    def share_for(x: float, y: float) -> Values:
        return {"share": 100 * np.mean(ranked >= x + y)}

    def draw(share: int) -> Readout:
        lowest = ranked[round(len(ranked) * share / 100) - 1]
        admitted = test + interview >= lowest
        slope, intercept = np.polyfit(test[admitted], interview[admitted], 1)
        ends = np.array([test[admitted].min(), test[admitted].max()])
        panel.straight(lowest, -1, BASELINE, linewidth=1.5, label="cut-off")
        panel.points(test[admitted], interview[admitted], FIT, label="admitted")
        panel.line(ends, intercept + slope * ends, RESIDUAL, linewidth=3, label="line for admitted")
        panel.grip(lowest / 2, lowest / 2, share_for)
        return Readout(
            f"Among the {admitted.sum()} admitted, one more mark in the test goes with "
            f"**{round(slope, 2) + 0:+.2f}** marks in the interview.\n"
            "Among all 500 applicants, the two marks are unrelated.",
            slope=slope,
            admitted=int(admitted.sum()),
        )

    return drawing.driven_by(draw, share=slider("Admitted (%)", 5, 100, 20, 5))


USUAL_MEAN, USUAL_SPREAD = 135, 12


def two_readings(noise: float) -> tuple[Column, Column]:
    """Each is a person's usual pressure plus that day's chance, which are exactly unrelated."""
    draws = np.random.default_rng(7).normal(size=(800, 3))
    usual, first, second = np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(800)
    level = USUAL_MEAN + USUAL_SPREAD * usual
    return level + noise * first, level + noise * second


@live_figure
def measured_twice() -> Drawing:
    drawing = Drawing(
        "A second blood pressure reading against the first, for 800 untreated people. Those with "
        "a high first reading lie mostly below the line of no change, so their mean falls.",
        widths=(5, 2),
        height=4,
    )
    cloud, means = drawing.panels
    cloud.frame(xlim=(80, 190), ylim=(80, 190))
    cloud.frame(xlabel="First reading (mmHg)", ylabel="Second reading (mmHg)")
    cloud.straight(0, 1, BASELINE, linewidth=1.5, label="no change")
    means.frame(xlim=(-0.4, 1.4), ylim=(120, 175), xticks=[0, 1], xticklabels=["first", "second"])
    means.frame(xlabel="Reading", ylabel="Mean (mmHg)")
    means.line([0, 1], USUAL_MEAN, DATA, marker="o", label="everyone")

    def draw(cut: int, noise: int) -> Readout:
        first, second = two_readings(noise)
        chosen = first >= cut
        before, after = first[chosen].mean(), second[chosen].mean()
        cloud.points(first[~chosen], second[~chosen], DATA, 4, alpha=0.3)
        cloud.points(first[chosen], second[chosen], FIT, 4, alpha=0.7)
        cloud.vertical(cut, YOURS, linewidth=1.5)
        cloud.grip(cut, 90, lambda x, y: {"cut": x})
        means.line([0, 1], [before, after], FIT, marker="o", label="chosen for a high reading")
        return Readout(
            f"The {chosen.sum()} people chosen average {before:.1f} at first and {after:.1f} "
            f"later: a fall of **{abs(before - after):.1f} mmHg**.\nNobody was treated.",
            fall=before - after,
            before=before,
        )

    return drawing.driven_by(
        draw,
        cut=slider("Choose readings above", 100, 160, 150),
        noise=slider("Day-to-day variation (mmHg)", 0, 14, 9),
    )
