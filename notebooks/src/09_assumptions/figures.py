"""Diagnostics: a line-up of residual plots, and four data sets with one fit."""

from functools import partial

import numpy as np

from course_lib.data.catalogue import load
from course_lib.live.controls import Values, button, choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.panel import Panel
from course_lib.live.style import BASELINE, DATA, FIT, RESIDUAL, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column, equation, frame_reviews

_PLOTS, _UNDECIDED = 8, "not yet"
# The data set, a filter for its rows, the feature and the target.
_SUSPECTS = {
    "CO₂ on year": ("co2", "co2 > 0", "year", "co2"),
    "Food spending on income": ("engel", "income > 0", "income", "food_spending"),
    "Gentoo mass on flipper": (
        "penguins",
        "species == 'Gentoo' and body_mass_g > 0",
        "flipper_length_mm",
        "body_mass_g",
    ),
}


@live_figure
def residual_lineup() -> Drawing:
    pairs = {
        name: load(table).query(rows)[columns].to_numpy(float)
        for name, (table, rows, *columns) in _SUSPECTS.items()
    }
    drawing = Drawing(
        "Eight numbered plots of residuals against fitted values. One is from real data. The "
        "other seven are simulated from a model that meets every assumption.",
        mosaic="ABCD;EFGH",
    )
    for number, panel in enumerate(drawing.panels, start=1):
        panel.frame(xlim=(-0.05, 1.05), ylim=(-1.1, 1.1), xticks=[], yticks=[], title=str(number))
        panel.straight(0, 0, BASELINE, linewidth=1.2)
    drawing.figure.supxlabel("Fitted value", fontsize=12)
    drawing.figure.supylabel("Residual", fontsize=12)

    def draw(data: str, pick: str, deal: int, n: int) -> Readout:
        rng = np.random.default_rng([4, deal, n, len(pairs[data])])
        x, y = rng.permutation(pairs[data])[:n].T
        real, targets = int(rng.integers(_PLOTS)), rng.normal(size=(n, _PLOTS))
        targets[:, real] = y
        fits = Refits(with_intercept(x), targets)
        # One spread for all eight, so that only the pattern can give the real one away.
        residuals, fitted = fits.residuals / fits.residual_spread, fits.fitted[:, real]
        across, up = (fitted - fitted.min()) / np.ptp(fitted), residuals / np.abs(residuals).max()
        for place, panel in enumerate(drawing.panels):
            revealed = place == real and pick != _UNDECIDED
            panel.points(across, up[:, place], RESIDUAL if revealed else DATA, 6 if revealed else 4)
        if pick == _UNDECIDED:
            verdict = (
                "One plot is real; seven are simulated with every assumption met. Which is it?"
            )
        elif int(pick) == real + 1:
            verdict = f"Yes, **plot {pick}** is real. A blind guess is right one time in eight."
        else:
            verdict = f"Plot {pick} is pure noise. The real one is **plot {real + 1}**, in crosses."
        return Readout(verdict, real=real + 1, x=x, y=y)

    def undecided(_: Values) -> Values:
        return {"pick": _UNDECIDED}

    return drawing.driven_by(
        draw,
        data=choice("Data", list(pairs), undecided),
        pick=choice("Your pick", [_UNDECIDED, *map(str, range(1, _PLOTS + 1))]),
        deal=button("Deal again", undecided),
        n=steps("Cases", [15, 30, 60, 120], 120, undecided),
    )


_SETS = ("Scatter", "Curve", "Outlier", "Lever")


def _look_alikes() -> Column:
    """Four sets × 11 points × (words, stars), after Anscombe: one line, and one SSE round it."""
    even = np.arange(4.0, 25, 2)
    bunched = np.array([11, 11, 12, 12, 12, 12, 12, 12, 13, 13, 34.0])
    patterns = [
        (even, np.array([3, -4, 1, 5, -3, -1, 4, -5, 0, -2, 3.0])),
        (even, -((even - 14) ** 2)),
        (even, (even == 14) * 1.0),
        (bunched, np.array([-5, -2, -3, -1.5, -0.5, 0.5, 1.5, 3, 2, 5, 0])),
    ]
    sets = []
    for words, pattern in patterns:
        misses = Refits(with_intercept(words), pattern).residuals
        stars = 4.2 - 0.08 * words + misses * np.sqrt(1.4 / (misses @ misses))
        sets.append(np.column_stack([words, stars.round(2)]))
    return np.array(sets)


def _dragged(chosen: str, point: int, words: float, stars: float) -> Values:
    return {"chosen": chosen, "point": point, "words": words, "stars": stars}


def _show_influence(panel: Panel, words: Column, stars: Column, held: int) -> Readout:
    others = np.arange(len(words)) != held
    if np.ptp(words[others]) == 0:
        return Readout("The other ten share one length, so they have no slope. Move one.", spread=0)
    fit = Refits(with_intercept(words), stars)
    without = Refits(with_intercept(words[others]), stars[others]).coefficients[1]
    # The floor turns 0/0, from a perfect fit or a leverage of 1, into 0.
    room = np.maximum(1 - fit.leverage, 1e-9)
    standardised = fit.residuals / np.maximum(fit.residual_spread * np.sqrt(room), 1e-9)
    cooks = standardised**2 / 2 * fit.leverage / room
    panel.points(fit.leverage, standardised, size=6)
    ring = {"marker": "o", "markerfacecolor": "none", "markeredgewidth": 2.5}
    panel.points(fit.leverage[held], standardised[held], YOURS, 15, **ring)
    intercept, slope = fit.coefficients
    return Readout(
        f"Fit: {equation(intercept, slope)}, SSE {fit.residuals @ fit.residuals:.1f}. "
        f"Without the ringed point the slope is **{without:.3f}**.\nThat point has leverage "
        f"**{fit.leverage[held]:.2f}**, residual {round(fit.residuals[held], 2) + 0:+.2f} stars "
        f"and Cook's distance **{cooks[held]:.2f}**.",
        slope=slope,
        intercept=intercept,
        sse=fit.residuals @ fit.residuals,
        slope_without=without,
        leverage=fit.leverage[held],
        residual=fit.residuals[held],
        cooks=cooks[held],
    )


@live_figure
def four_look_alikes() -> Drawing:
    original = _look_alikes()
    drawing = Drawing(
        "Four sets of eleven movable points with the same fitted line: plain scatter, a curve, one "
        "outlier, and one far-out point that decides the slope. Beside them, each point of the "
        "chosen set is placed by its leverage and its standardised residual.",
        widths=(1, 1, 1.15),
        height=4,
        mosaic="ABE;CDE",
    )
    *panels, influence = drawing.panels
    for place, panel in enumerate(panels):
        frame_reviews(panel, title=_SETS[place], yticks=[1, 3, 5], xticks=[0, 10, 20, 30])
        panel.frame(xlabel="Length (words)" * (place > 1), ylabel="Stars" * (place % 2 == 0))
    influence.frame(xlim=(0, 1.06), ylim=(-3.4, 3.4), title="The chosen set")
    influence.frame(xlabel="Leverage", ylabel="Standardised residual", xticks=[0, 0.5, 1])
    leverage = np.linspace(0.1, 1, 200)
    for side in (-1, 1):
        contour = side * np.sqrt(2 * (1 - leverage) / leverage)
        influence.line(leverage, contour, BASELINE, linewidth=1.5, label="Cook's distance of 1")

    def points() -> Column:
        return drawing.memory.setdefault("points", original.copy())

    def pick_up(values: Values) -> Values:
        words, stars = points()[_SETS.index(values["chosen"]), values["point"] - 1]
        return {"words": int(words), "stars": float(stars)}

    def draw(chosen: str, point: int, words: int, stars: float) -> Readout:
        held = points()[_SETS.index(chosen)]
        held[point - 1] = words, stars
        for name, panel, (x, y) in zip(_SETS, panels, points().transpose(0, 2, 1), strict=True):
            if np.ptp(x) > 0:
                intercept, slope = Refits(with_intercept(x), y).coefficients
                panel.straight(intercept, slope, FIT, label="fit")
            panel.points(x, y, size=6)
            for number, place in enumerate(zip(x, y, strict=True), start=1):
                is_held = (name, number) == (chosen, point)
                panel.grip(place[0], place[1], partial(_dragged, name, number), is_held)
        return _show_influence(influence, held[:, 0], held[:, 1], point - 1)

    return drawing.driven_by(
        draw,
        chosen=choice("Set", _SETS[::-1], pick_up),
        point=slider("Which point", 1, 11, 11, sets=pick_up),
        words=slider("Its length (words)", 1, 35, int(original[-1, -1, 0])),
        stars=slider("Its rating (stars)", 1, 5, float(original[-1, -1, 1]), 0.01),
    )
