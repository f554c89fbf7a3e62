"""The assumptions lab: one sample and its diagnostics, above what a thousand samples do."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from course_lib.data.population import TRUE_SLOPE
from course_lib.errors import CourseError
from course_lib.live.controls import Control, Link, Values, button, choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.panel import Panel
from course_lib.live.style import BASELINE, DATA, FIT, INTERVAL, RESIDUAL, TRUTH

from ..shared.reviews import frame_reviews
from . import worlds
from .worlds import REGIONS, SAMPLES, Experiment, World

_LEVELS = {"95%": 0.95, "50%": 0.5, "99%": 0.99}
_LENGTHS = np.linspace(1, 31, 16)
_STARS, _MISSES = (0, 6), (-2.8, 2.8)
_SLOPE_BINS = np.linspace(-0.14, 0.055, 79)
# With few long reviews, a healthy sample often seems to taper. The lab opens on one that does not.
FIRST_SAMPLE = 636
# Saved notebooks open the lab with these names.
_SHORT_NAMES = {"Robust errors": worlds.ROBUST, "Clustered errors": worlds.CLUSTERED}
_TRUE_SLOPE_IS = {
    worlds.CURVE: "the curve's average slope",
    worlds.CONFOUNDER: "the true slope at equal popularity",
    worlds.SELECTED: "the true slope for all reviews",
}


def _menu(label: str, options: tuple[str, ...], start: str, sets: Link | None = None) -> Control:
    if start not in options:
        raise CourseError(f"The lab has no {start!r}. Choose from: {', '.join(options)}.")
    return replace(choice(label, options, sets), value=start)


def _with_a_dose(values: Values) -> Values:
    """All worlds look the same at a dose of 0, so choosing one there would seem to do nothing."""
    return {"dose": values["dose"] or 1.0}


def _stretched(share: ArrayLike) -> np.ndarray:
    """A square-root scale, on which both 1% and 50% can be read."""
    return np.sign(share) * np.sqrt(np.abs(share))


def _frame(data: Panel, residuals: Panel, quantiles: Panel, slopes: Panel, misses: Panel) -> None:
    frame_reviews(data, xlim=(0, 32), ylim=_STARS, yticks=[1, 3, 5], title="A. One sample")
    data.frame(xlabel="Length (words)", ylabel="Stars")
    residuals.frame(xlim=(0, 32), ylim=_MISSES, xlabel="Length (words)", ylabel="Stars")
    residuals.frame(title="B. Its residuals")
    residuals.straight(0, 0, BASELINE, linewidth=1.2)
    quantiles.frame(xlim=(-3.3, 3.3), ylim=(-5, 5), yticks=[-3, 0, 3], xticks=[-3, 0, 3])
    quantiles.frame(xlabel="Expected if normal", ylabel="Actual", title="C. Their Q-Q plot")
    quantiles.straight(0, 1, BASELINE, linewidth=1.2)
    slopes.frame(xlim=_SLOPE_BINS[[0, -1]], ylim=(0, 1.08), yticks=[], xticks=[-0.1, -0.05, 0])
    slopes.frame(xlabel="Fitted slope (stars per word)", title=f"D. Slopes of {SAMPLES:,} samples")
    slopes.ax.spines["left"].set_visible(False)
    percents = np.array([-50, -25, -10, -2.5, 0, 2.5, 10, 25])
    misses.frame(xlim=(-0.92, 0.68), ylim=(-0.6, 2.6), yticks=range(3), yticklabels=list(REGIONS))
    misses.frame(xticks=_stretched(percents / 100), xticklabels=[f"{abs(p):g}" for p in percents])
    misses.frame(title="E. New reviews outside their intervals")
    misses.ax.set_xlabel("% below  ←  →  % above", x=0.92 / 1.6)


def _show_sample(lab: Experiment, which: int, panels: list[Panel]) -> None:
    data, spread, quantiles = panels
    words, usual = lab.sample.words, np.zeros_like(_LENGTHS)
    # A wild point is pinned to the edge, not lost.
    data.points(words, lab.sample.ratings[:, which].clip(*_STARS), size=3, clip_on=False)
    for end in lab.prediction_intervals(_LENGTHS, usual):
        data.line(_LENGTHS, end[:, which], INTERVAL, linewidth=1.4, label="prediction interval")
    fitted = lab.design(_LENGTHS, usual) @ lab.fits.coefficients[:, which]
    data.line(_LENGTHS, fitted, label="fit")
    data.line(_LENGTHS, lab.world.mean(_LENGTHS), TRUTH, label="truth")
    residuals = lab.fits.residuals[:, which]
    spread.points(words, residuals.clip(*_MISSES), DATA, 3, clip_on=False)
    for side in (-2, 2):
        spread.straight(side * lab.fits.residual_spread[which], 0, INTERVAL, linewidth=1)
    expected = ndtri((np.arange(len(words)) + 0.5) / len(words))
    in_order = np.sort(residuals) / lab.fits.residual_spread[which]
    quantiles.points(expected, in_order.clip(-5, 5), DATA, 3, clip_on=False)


def _show_slopes(lab: Experiment, panel: Panel) -> None:
    inside = lab.slopes.clip(*_SLOPE_BINS[[0, -1]])
    caught, total = (np.histogram(part, _SLOPE_BINS)[0] for part in (inside[lab.caught], inside))
    # Outlines of steps paint faster than a box for each bin.
    edges = _SLOPE_BINS.repeat(2)[1:-1]
    lower, upper = (counts.repeat(2) / total.max() for counts in (caught, total))
    panel.band(edges, 0, lower, FIT, alpha=0.45, label="caught")
    panel.band(edges, lower, upper, RESIDUAL, alpha=1, label="missed")
    panel.vertical(TRUE_SLOPE, TRUTH)


def _show_misses(lab: Experiment, panel: Panel) -> None:
    rows = np.arange(len(REGIONS))
    for side, shares in ((-1, lab.below), (1, lab.above)):
        ends = _stretched([side * shares[region].mean() for region in REGIONS.values()])
        panel.boxes(side * 0.004, rows - 0.33, ends, rows + 0.33, alpha=1)
        promised = float(_stretched(side * (1 - lab.level) / 2))
        panel.vertical(promised, BASELINE, label="misses allowed")


def _report(lab: Experiment) -> Readout:
    covered = 1 - lab.below - lab.above
    numbers = {
        "mean_slope": lab.slopes.mean(),
        "bias": lab.slopes.mean() - TRUE_SLOPE,
        "slope_coverage": lab.caught.mean(),
        "case_coverage": covered.mean(),
        "below": lab.below.mean(),
        "above": lab.above.mean(),
        **{name: covered[region].mean() for name, region in REGIONS.items()},
    }
    truth = _TRUE_SLOPE_IS.get(lab.world.name, "the true slope")
    caption = (
        "Slopes average **{mean_slope:.4f}**; {truth} is {slope:.4f}. "
        "Confidence intervals catch it in **{slope_coverage:.0%}**.\n"
        "Prediction intervals catch **{case_coverage:.0%}** (short reviews {short:.0%}, "
        "long {long:.0%}); {below:.1%} fall below and {above:.1%} above."
    )
    return Readout(caption.format(truth=truth, slope=TRUE_SLOPE, **numbers), **numbers)


@live_figure
def assumptions_lab(
    broken: str = worlds.UNEVEN, remedy: str = worlds.NO_REMEDY, dose: float = 1.0
) -> Drawing:
    """The arguments are the world, remedy and dose at which it opens."""
    if not 0 <= dose <= 1:
        raise CourseError(f"The lab has no dose of {dose}. Choose a number from 0 to 1.")
    drawing = Drawing(
        "The assumptions lab. Above: one sample of reviews with its fit, its residuals and their "
        "Q-Q plot. Below: a histogram of 1,000 samples' slopes, split by whether the interval "
        "caught the truth, and bars for the new reviews that fall outside their intervals.",
        height=4.3,
        mosaic="AABBCC;DDDEEE",
    )
    _frame(*drawing.panels)
    *sample_panels, slopes, misses = drawing.panels
    experiment = lru_cache(maxsize=1)(Experiment)

    def draw(broken: str, remedy: str, level: str, another: int, dose: float, n: int) -> Readout:
        lab = experiment(World(broken, dose), n, remedy, _LEVELS[level])
        _show_sample(lab, (FIRST_SAMPLE + another) % SAMPLES, sample_panels)
        _show_slopes(lab, slopes)
        _show_misses(lab, misses)
        return _report(lab)

    return drawing.driven_by(
        draw,
        broken=_menu("World", worlds.WORLDS, broken, _with_a_dose),
        remedy=replace(
            _menu("Remedy", worlds.REMEDIES, _SHORT_NAMES.get(remedy, remedy)),
            formerly=_SHORT_NAMES,
        ),
        level=choice("Level", list(_LEVELS)),
        another=button("Show another sample"),
        dose=slider("Dose of the fault (0 = none)", 0, 1, dose, 0.05),
        n=steps("Sample size", [25, 50, 100, 200, 400], 200),
    )
