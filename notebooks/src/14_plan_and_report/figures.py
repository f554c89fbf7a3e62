"""Planning: power beside the winner's curse, forking paths, and three ways to go missing."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import special

from course_lib.live.controls import choice, slider, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, INTERVAL, RESIDUAL, TRUTH, YOURS

from ..shared.reviews import Column

Blanks = NDArray[np.bool_]

STUDIES = 2000
SIZES = np.arange(10, 205, 5)


@cache
def _luck() -> tuple[Column, Column]:
    """Each study's error, and the distance from zero that it needs at each size, in true standard
    errors. Evenly spaced quantiles keep the histogram smooth."""
    shares = (np.arange(STUDIES) + 0.5) / STUDIES
    df = 2 * SIZES[:, None] - 2
    spreads = np.sqrt(special.chdtri(df, np.random.default_rng(14).permutation(shares)) / df)
    return special.ndtri(shares), special.stdtrit(df, 0.975) * spreads


@live_figure
def power_and_winners() -> Drawing:
    drawing = Drawing(
        "Power rises with the size of the groups. Beside it, the estimates of many small studies "
        "are centred on the true effect, but almost all the significant ones lie above it.",
        widths=(2, 3),
        height=3.8,
    )
    curve, spread = drawing.panels
    curve.frame(xlim=(0, 210), ylim=(0, 104), xlabel="Students in each group", ylabel="Power (%)")
    curve.straight(80, 0, BASELINE, linewidth=1.5)
    spread.frame(xlim=(-12, 20), ylim=(0, 1.1), yticks=[])
    spread.frame(xlabel="Estimated effect (marks)", ylabel="Studies")
    errors, needed = _luck()
    bins = np.linspace(-3.6, 3.6, 37)
    counts = np.histogram(errors, bins)[0]

    def draw(per_group: int, effect: float, noise: int) -> Readout:
        std_errors = noise * np.sqrt(2 / SIZES)
        significant = np.abs(effect / std_errors[:, None] + errors) > needed
        place = int(np.searchsorted(SIZES, per_group))
        won, std_error = significant[place], std_errors[place]
        power, winners = won.mean(), effect + std_error * errors[won]
        curve.line(SIZES, 100 * significant.mean(axis=1), FIT)
        curve.grip(per_group, 100 * power, lambda x, y: {"per_group": x})
        edges, top = effect + std_error * bins, counts / counts.max()
        part = np.histogram(errors[won], bins)[0] / counts.max()
        spread.boxes(edges[:-1], part, edges[1:], top, DATA, alpha=0.25, label="not significant")
        spread.boxes(edges[:-1], 0, edges[1:], part, FIT, alpha=0.7, label="significant")
        spread.vertical(effect, TRUTH, label="true effect")
        spread.vertical(winners.mean() if effect else np.nan, RESIDUAL, label="mean of significant")
        words = (
            f"With {2 * per_group} students in all, the power is **{power:.0%}**.\nSignificant "
            f"estimates average **{winners.mean():.1f}** marks, and the truth is **{effect:.1f}**. "
            f"Of these, {np.mean(winners < 0):.1%} have the wrong sign."
            if effect
            else f"There is no effect, and **{power:.0%}** of studies are significant.\n"
            "All of these are false positives."
        )
        return Readout(words, power=power, winners=winners.mean())

    return drawing.driven_by(
        draw,
        per_group=slider("Students in each group", 10, 200, 25, 5),
        effect=slider("True effect (marks)", 0, 8, 4, 0.5),
        noise=slider("Noise (marks)", 5, 15, 10, 1),
    )


def null_studies() -> Column:
    """Two marks, correlated 0.5, by study, group and student. The groups do not differ."""
    exam, other = np.random.default_rng(3).normal(size=(2, STUDIES, 2, 40))
    return np.stack([exam, 0.5 * exam + np.sqrt(0.75) * other])


def _p_values(marks: Column, trimmed: bool) -> Column:
    """The two-group t test of each study, perhaps without marks 2 standard deviations out."""
    distance = np.abs(marks - marks.mean(axis=2, keepdims=True))
    kept = distance < (2 * marks.std(axis=2, ddof=1, keepdims=True) if trimmed else np.inf)
    n, means = kept.sum(axis=2), marks.mean(axis=2, where=kept)
    df = n.sum(axis=1) - 2
    variance = (n * marks.var(axis=2, where=kept)).sum(axis=1) / df
    t = (means[:, 1] - means[:, 0]) / np.sqrt(variance * (1 / n).sum(axis=1))
    return 2 * special.stdtr(df, -np.abs(t))


@cache
def analyses() -> dict[tuple[int, ...], Column]:
    """P-values by path: outcome, trimming, subgroup and extra students. All zeros is the plan."""
    marks = null_studies()
    subgroups = (slice(None), slice(0, None, 2), slice(1, None, 2))
    return {
        (outcome, trim, subgroup, more): _p_values(
            marks[outcome, :, :, : 30 + 10 * more][..., subgroups[subgroup]], bool(trim)
        )
        for outcome, trim, subgroup, more in product(range(2), range(2), range(3), range(2))
    }


@live_figure
def forking_paths() -> Drawing:
    drawing = Drawing(
        "The reported p-values of 2,000 studies of an app that does nothing. With one planned "
        "test they are spread evenly. Each freedom moves more of them below 0.05.",
        height=3.4,
    )
    (panel,) = drawing.panels
    panel.frame(xlim=(0, 1), ylim=(0, 60), xlabel="Reported p-value", ylabel="Studies (%)")
    panel.straight(5, 0, TRUTH, label="expected with one planned test")
    edges = np.linspace(0, 1, 21)

    def draw(outcome: bool, trim: bool, subgroups: bool, more: bool) -> Readout:
        allowed = np.array([outcome, trim, subgroups, more])
        tried = [p for path, p in analyses().items() if not np.any(np.array(path)[~allowed])]
        shares = 100 * np.histogram(np.min(tried, axis=0), edges)[0] / STUDIES
        panel.boxes(0, 0, 0.05, shares[:1], RESIDUAL, alpha=0.8, label="false positives")
        panel.boxes(edges[1:-1], 0, edges[2:], shares[1:], DATA, alpha=0.35)
        return Readout(
            f"Possible analyses: **{len(tried)}**. The app does nothing, and **{shares[0]:.0f}%** "
            "of studies report p < 0.05.",
            analyses=len(tried),
            false_positives=shares[0] / 100,
        )

    return drawing.driven_by(
        draw,
        outcome=toggle("Try the coursework mark too"),
        trim=toggle("Try without extreme marks"),
        subgroups=toggle("Try each of two subgroups"),
        more=toggle("Add students and test again"),
    )


REASONS = ("Low midterm (MAR)", "Pure chance (MCAR)", "Low final mark (MNAR)")
METHODS = ("Drop the rows", "Fill with the mean", "Multiple imputation")
MEAN, SLOPE, STUDENTS, IMPUTATIONS = 60, 0.7, 500, 30
SHOWN_SEED = 15  # A typical sample: each unbiased method lands near the truth.


def students(reason: str, percent: int, seed: int) -> tuple[Column, Column, Blanks]:
    """Midterm marks, final marks, and which final marks are missing."""
    first, second, luck = np.random.default_rng(seed).normal(size=(3, STUDENTS))
    midterm = MEAN + 10 * first
    final = MEAN + SLOPE * (midterm - MEAN) + 7 * second
    staying = 6 * luck + dict(zip(REASONS, (midterm, 0, final), strict=True))[reason]
    return midterm, final, staying < np.percentile(staying, percent)


def _fill(x: Column, y: Column, blank: Blanks, rng: np.random.Generator) -> Column:
    rows = rng.choice(np.flatnonzero(~blank), (~blank).sum())
    line = np.polyfit(x[rows], y[rows], 1)
    noise = np.std(y[rows] - np.polyval(line, x[rows]), ddof=2)
    return np.where(blank, np.polyval(line, x) + rng.normal(0, noise, len(x)), y)


def analyse(x: Column, y: Column, blank: Blanks, method: str) -> tuple[Column, Column, Column]:
    """The mean and slope, their standard errors, and one set of the values filled in."""
    if method == "Drop the rows":
        x, tables, filled = x[~blank], y[None, ~blank], np.full(blank.sum(), np.nan)
    else:
        rng = np.random.default_rng(1)
        tables = np.array(
            [_fill(x, y, blank, rng) for _ in range(IMPUTATIONS)]
            if method == "Multiple imputation"
            else [np.where(blank, y[~blank].mean(), y)]
        )
        filled = tables[0, blank]
    x = x - x.mean()
    slopes = tables @ x / (x @ x)
    noise = np.var(tables - np.outer(slopes, x), axis=1, ddof=2)
    estimates = np.array([tables.mean(axis=1), slopes])
    within = np.array([tables.var(axis=1, ddof=1) / len(x), noise / (x @ x)]).mean(axis=1)
    between = estimates.var(axis=1, ddof=1) if len(tables) > 1 else 0
    return estimates.mean(axis=1), np.sqrt(within + (1 + 1 / len(tables)) * between), filled


@live_figure
def three_ways_missing() -> Drawing:
    drawing = Drawing(
        "Final mark against midterm mark for 500 students. Those with a low midterm mark often "
        "lack a final mark. Without them the mean is too high, but the slope is right.",
        widths=(5, 1, 1),
        height=4,
    )
    cloud, means, slopes = drawing.panels
    cloud.frame(xlim=(20, 95), ylim=(20, 95), xlabel="Midterm (marks)", ylabel="Final (marks)")
    cloud.straight(MEAN * (1 - SLOPE), SLOPE, TRUTH, label="truth")
    means.frame(xlim=(-1, 1), ylim=(57, 69), xticks=[], xlabel="Mean")
    slopes.frame(xlim=(-1, 1), ylim=(0, 1), xticks=[], xlabel="Slope")
    means.straight(MEAN, 0, TRUTH)
    slopes.straight(SLOPE, 0, TRUTH)

    def draw(reason: str, method: str, percent: int) -> Readout:
        midterm, final, blank = students(reason, percent, SHOWN_SEED)
        (mean, slope), std_errors, filled = analyse(midterm, final, blank, method)
        cloud.points(midterm[~blank], final[~blank], FIT, 4, alpha=0.5, label="recorded")
        unseen = {"marker": "x", "markeredgewidth": 1, "alpha": 0.4}
        cloud.points(midterm[blank], final[blank], DATA, 4, label="missing", **unseen)
        cloud.points(midterm[blank], filled, YOURS, 5, label="filled in")
        centre = midterm[~blank].mean() if method == "Drop the rows" else midterm.mean()
        cloud.straight(mean - slope * centre, slope, INTERVAL, label="estimate")
        for panel, value, error in zip((means, slopes), (mean, slope), std_errors, strict=True):
            panel.segments([0], value - 2 * error, 0, value + 2 * error, INTERVAL, linestyle="-")
            panel.points([0], [value], INTERVAL, 6)
        return Readout(
            f"Mean final mark: **{mean:.1f}** ± {2 * std_errors[0]:.1f}. The truth is {MEAN}.\n"
            f"Slope: **{slope:.2f}** ± {2 * std_errors[1]:.2f}. The truth is {SLOPE:.2f}.",
            mean=mean,
            slope=slope,
            mean_error=std_errors[0],
            slope_error=std_errors[1],
        )

    return drawing.driven_by(
        draw,
        reason=choice("Reason for the blanks", REASONS),
        method=choice("Method", METHODS),
        percent=slider("Missing (%)", 0, 60, 40, 10),
    )
