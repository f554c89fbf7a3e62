"""Intervals: the spread round a line, its two bands, the bootstrap, and five methods on trial."""

from functools import lru_cache

import numpy as np

from course_lib.data.population import TRUE_INTERCEPT, TRUE_NOISE, TRUE_SLOPE, draw_word_counts
from course_lib.live.controls import button, choice, slider, steps, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, INTERVAL, TRUTH
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column, frame_reviews, words_and_ratings
from . import bands

_WORDS = 20
_SIZES = (20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_POINTS_SHOWN, _LINES_SHOWN = 500, 30
_FORMULA, _BOOTSTRAP = "Usual formula", "Bootstrap of the line"
_CASE_METHODS = {
    _FORMULA: bands.formula_band,
    "Bayesian": bands.bayesian_band,
    "Split conformal": bands.conformal_band,
    "Quantile regression": bands.quantile_band,
}
KILOMETRES = np.arange(1.0, 21)
_PAST_DELIVERIES, _NEW_AT_EACH_DISTANCE, _PROMISE = 1000, 2000, 0.9


@live_figure
def spread_round_line() -> Drawing:
    x, y = words_and_ratings()
    fit = Refits(with_intercept(x), y)
    (intercept, slope), spread = fit.coefficients, float(fit.residual_spread)
    sigmas = np.linspace(-3, 3, 61)
    bell = np.exp(-(sigmas**2) / 2) / (spread * np.sqrt(2 * np.pi))
    edges = np.arange(0.95, 5.2, 0.3)
    drawing = Drawing(
        "The reviews and their line, with a bell curve standing sideways on the line at one "
        "length. Beside them, the ratings of reviews of about that length fill a similar bell.",
        widths=(2, 1),
        height=3.5,
    )
    data, strip = drawing.panels
    frame_reviews(data)
    data.points(x, y, size=4, alpha=0.25)
    data.straight(intercept, slope, label="fitted line")
    frame_reviews(strip, xlim=(0, 1.3), xlabel="Share of reviews, per star", ylabel="")

    def draw(words: int) -> Readout:
        centre, near = intercept + slope * words, np.abs(x - words) <= 1
        ratings = centre + spread * sigmas
        data.vertical(words, BASELINE, linewidth=1.2)
        data.line(words + 7 * bell, ratings, INTERVAL, linestyle="-", label="the model's bell")
        data.grip(words, centre, lambda a, _: {"words": a})
        heights = np.histogram(y[near], edges, density=True)[0]
        strip.boxes(0, edges[:-1], heights, edges[1:], DATA, alpha=0.4, label="reviews nearby")
        strip.line(bell, ratings, INTERVAL, linestyle="-")
        mean, deviation = y[near].mean(), y[near].std(ddof=1)
        return Readout(
            f"The model, at {words} words: mean **{centre:.2f}** stars, standard deviation "
            f"**{spread:.2f}**.\nThe {near.sum()} reviews of {words - 1} to {words + 1} words: "
            f"mean {mean:.2f}, standard deviation {deviation:.2f}.",
            centre=centre,
            spread=spread,
            nearby_mean=mean,
            nearby_spread=deviation,
        )

    return drawing.driven_by(draw, words=slider("Review length (words)", 2, 20, 8))


def exact_reviews(sample: int) -> tuple[Column, Column]:
    """Lengths and ratings from a world where the line and its normal errors are exactly true."""
    rng = np.random.default_rng([4, sample])
    x = draw_word_counts(rng, _SIZES[-1])
    return x, TRUE_INTERCEPT + TRUE_SLOPE * x + rng.normal(0, TRUE_NOISE, len(x))


@live_figure
def two_bands() -> Drawing:
    lengths = np.arange(31.0)
    grid = with_intercept(lengths)
    drawing = Drawing(
        "A fitted line inside a narrow band for the mean and a wide band for one new review. "
        "Beside it, as the sample grows, the first band's width falls to zero and the second's "
        "levels off.",
        widths=(3, 2),
    )
    data, margins = drawing.panels
    frame_reviews(data, xlim=(0, 30), ylim=(-0.5, 6))
    margins.frame(xscale="log", xlim=(16, 12_500), ylim=(0, 2), title=f"At {_WORDS} words")
    margins.frame(xticks=[100, 1000, 10_000], xticklabels=["100", "1,000", "10,000"])
    margins.frame(xlabel="Reviews in the sample", ylabel="Give or take (stars)", yticks=[0, 1, 2])

    @lru_cache(maxsize=1)
    def fitted_at_every_size(sample: int) -> tuple[Column, Column, Column]:
        x, y = exact_reviews(sample)
        fits = [Refits(with_intercept(x[:n]), y[:n]) for n in _SIZES]
        return x, y, np.array([[*f.mean_intervals(grid), *f.case_intervals(grid)] for f in fits])

    def draw(n: int, sample: int) -> Readout:
        x, y, ends = fitted_at_every_size(sample)
        size, shown = _SIZES.index(n), min(n, _POINTS_SHOWN)
        mean_low, mean_high, case_low, case_high = ends[size]
        for_mean, for_case = (ends[:, 1::2, _WORDS] - ends[:, ::2, _WORDS]).T / 2
        data.points(x[:shown], y[:shown], size=4, alpha=0.5)
        data.band(lengths, mean_low, mean_high, alpha=0.35, label="95% for the mean")
        data.line(lengths, case_low, INTERVAL, label="95% for one new review")
        data.line(lengths, case_high, INTERVAL)
        data.line(lengths, (mean_low + mean_high) / 2, linewidth=1.5, label="fitted line")
        data.straight(TRUE_INTERCEPT, TRUE_SLOPE, TRUTH, linewidth=1.5, label="true line")
        margins.band(_SIZES, 0, for_mean, alpha=0.35)
        margins.line(_SIZES, for_case, INTERVAL)
        margins.points(n, [for_mean[size], for_case[size]], INTERVAL, 9)
        hidden = f" (the first {shown} are drawn)" if shown < n else ""
        return Readout(
            f"From {n:,} reviews{hidden}, at {_WORDS} words:\nthe mean is known to "
            f"**± {for_mean[size]:.3f}** stars, and one new review to **± {for_case[size]:.2f}**.",
            mean_margin=for_mean[size],
            case_margin=for_case[size],
        )

    return drawing.driven_by(
        draw, n=steps("Reviews in the sample", _SIZES, 30), sample=button("Draw another sample")
    )


@live_figure
def bootstrap_band() -> Drawing:
    x, y = words_and_ratings(rows=slice(60))
    lengths, edges = np.arange(31.0), np.arange(0.7, 5.3, 0.08)
    counts = bands.resample_counts(np.random.default_rng(4), 1000, len(x))
    lines = bands.resampled_lines(x, y, counts, lengths)
    formula = Refits(with_intercept(x), y).mean_intervals(with_intercept(lengths))
    drawing = Drawing(
        "Sixty reviews, and lines fitted to resamples of them, which fan out into a band that is "
        "narrowest in the middle. Beside them, the lines' heights at 20 words pile up in a heap.",
        widths=(2, 1),
    )
    data, heap = drawing.panels
    frame_reviews(data, xlim=(0, 30))
    data.points(x, y, size=6, markerfacecolor="none", markeredgewidth=1, label="left out")
    data.vertical(_WORDS, BASELINE, linewidth=1, linestyle="-", alpha=0.4)
    frame_reviews(heap, xlim=(0, 1.05), xticks=[], xlabel="Number of lines", ylabel="")
    heap.frame(title=f"Heights at {_WORDS} words")

    def draw(resamples: int, compare: bool) -> Readout:
        drawn, latest = lines[:resamples], counts[resamples - 1]
        recent = drawn[-_LINES_SHOWN:]
        # The outer 2.5% of fewer than 40 lines is less than one line.
        enough = resamples >= 40
        low, high = np.array(bands.middle_of(drawn, 0.95)) + (0 if enough else np.nan)
        data.segments(0, recent[:, 0], 30, recent[:, -1], FIT, linewidth=0.7, alpha=0.5)
        data.points(x[latest == 1], y[latest == 1], size=6, label="drawn once")
        data.points(x[latest > 1], y[latest > 1], size=10, label="drawn more often")
        data.line(lengths, drawn[-1], label="latest resample's line")
        data.line(lengths, low, INTERVAL, linewidth=3, label="middle 95% of lines")
        data.line(lengths, high, INTERVAL, linewidth=3)
        for edge in formula:
            data.line(lengths, edge + (0 if compare else np.nan), BASELINE, label="formula")
        tally = np.histogram(drawn[:, _WORDS], edges)[0]
        heap.boxes(0, edges[:-1], tally / max(tally.max(), 8), edges[1:], FIT, alpha=0.5)
        heap.segments(0, [low[_WORDS], high[_WORDS]], 1.05, [low[_WORDS], high[_WORDS]], INTERVAL)
        caption = f"Resample {resamples:,} leaves out {(latest == 0).sum()} of the 60 reviews."
        ends = {"low": low[_WORDS], "high": high[_WORDS]} if enough else {}
        if enough:
            caption += f"\nAt {_WORDS} words, the middle 95% runs "
            caption += f"from **{low[_WORDS]:.2f}** to **{high[_WORDS]:.2f}** stars."
        if compare:
            caption += " The formula: " if enough else f"\nAt {_WORDS} words, the formula gives "
            caption += f"{formula[0][_WORDS]:.2f} to {formula[1][_WORDS]:.2f}."
        return Readout(caption, latest=drawn[-1, _WORDS], **ends)

    return drawing.driven_by(
        draw,
        resamples=steps("Resamples", (1, 2, 3, 4, 5, 10, 20, 50, 100, 200, 500, 1000), 50),
        compare=toggle("Compare with the formula"),
    )


def delivery_minutes(kilometres: Column, normal: Column, uneven: float, skew: float) -> Column:
    """Times made from standard normal draws. Their mean is one straight line at every setting."""
    bend = 0.6 * skew
    noise = np.expm1(bend * normal - bend**2 / 2) / np.sqrt(np.expm1(bend**2)) if skew else normal
    return 15 + 1.5 * kilometres + 4 * (1 + uneven * (kilometres - 10.5) / 12) * noise


def past_deliveries(sample: int, uneven: float, skew: float) -> tuple[Column, Column]:
    rng = np.random.default_rng([40, sample])
    x = rng.choice(KILOMETRES, _PAST_DELIVERIES)
    return x, delivery_minutes(x, rng.standard_normal(len(x)), uneven, skew)


@live_figure
def interval_methods() -> Drawing:
    rng = np.random.default_rng(41)
    new_draws = rng.standard_normal((_NEW_AT_EACH_DISTANCE, len(KILOMETRES)))
    counts = bands.resample_counts(rng, 1000, _PAST_DELIVERIES)
    drawing = Drawing(
        "Delivery times that fan out with distance, and one method's 90% band. Beside them is the "
        "share of new deliveries that the band catches at each distance: the usual formula "
        "catches too many short trips and too few long ones.",
        widths=(1, 1),
        height=3.6,
    )
    data, caught = drawing.panels
    for panel in drawing.panels:
        panel.frame(xlim=(0, 21), xticks=[1, 5, 10, 15, 20], xlabel="Distance (km)")
    data.frame(ylim=(0, 95), ylabel="Delivery time (minutes)", title="1,000 past deliveries")
    caught.frame(ylabel="Coverage (%)", title="2,000 new ones at each distance")
    caught.straight(100 * _PROMISE, 0, TRUTH, linewidth=1.5, label="90%")

    def draw(method: str, uneven: float, skew: float, sample: int) -> Readout:
        x, y = past_deliveries(sample, uneven, skew)
        new = delivery_minutes(KILOMETRES, new_draws, uneven, skew)
        usual_low, usual_high = bands.formula_band(x, y, KILOMETRES, _PROMISE)
        if method == _BOOTSTRAP:
            low, high = bands.middle_of(bands.resampled_lines(x, y, counts, KILOMETRES), _PROMISE)
        else:
            low, high = _CASE_METHODS[method](x, y, KILOMETRES, _PROMISE)
        early, late = (new < low).mean(axis=0), (new > high).mean(axis=0)
        coverage, width = 1 - early - late, np.mean(high - low)
        usual = ((usual_low <= new) & (new <= usual_high)).mean(axis=0)
        data.points(x, y, size=3, alpha=0.4)
        data.line(KILOMETRES, low, INTERVAL, label="this method's 90% band")
        data.line(KILOMETRES, high, INTERVAL)
        caught.frame(ylim=(0 if method == _BOOTSTRAP else 50, 102))
        caught.line(KILOMETRES, 100 * usual, BASELINE, label="usual formula")
        caught.line(KILOMETRES, 100 * coverage, INTERVAL, marker="s", label="this method")
        meant_for = " This band is for the mean." if method == _BOOTSTRAP else ""
        return Readout(
            f"Covers **{coverage.mean():.0%}** overall: {coverage[0]:.0%} at 1 km and "
            f"{coverage[-1]:.0%} at 20 km.{meant_for}\n{early.mean():.1%} arrive before the band "
            f"and {late.mean():.1%} after it. Average width: **{width:.1f}** minutes.",
            coverage=coverage.mean(),
            nearest=coverage[0],
            furthest=coverage[-1],
            early=early.mean(),
            late=late.mean(),
            width=width,
        )

    return drawing.driven_by(
        draw,
        method=choice("Method", [*_CASE_METHODS, _BOOTSTRAP]),
        uneven=slider("Uneven spread", 0, 1, 1.0, 0.05),
        skew=slider("Skew", 0, 1, 0.0, 0.05),
        sample=button("Draw another sample"),
    )
