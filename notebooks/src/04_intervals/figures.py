"""Intervals: the spread round a line, and its two bands."""

from functools import lru_cache

import numpy as np

from course_lib.data.population import TRUE_INTERCEPT, TRUE_NOISE, TRUE_SLOPE, draw_word_counts
from course_lib.live.controls import button, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, INTERVAL, TRUTH
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column, frame_reviews, words_and_ratings

_WORDS = 20
_SIZES = (20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
_POINTS_SHOWN = 500


@live_figure
def spread_round_line() -> Drawing:
    x, y = words_and_ratings()
    fit = Refits(with_intercept(x), y)
    (intercept, slope), spread = fit.coefficients, float(fit.residual_spread)
    sigmas = np.linspace(-3, 3, 61)
    bell = np.exp(-(sigmas**2) / 2) / (spread * np.sqrt(2 * np.pi))
    edges = np.arange(0.95, 5.2, 0.3)
    drawing = Drawing(
        "The reviews and their line, with a normal curve standing sideways on the line at one "
        "length. Beside them, the ratings of reviews of about that length have a similar shape.",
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
        data.line(words + 7 * bell, ratings, INTERVAL, linestyle="-", label="normal curve")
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
    margins.frame(xlabel="Reviews in the sample", ylabel="Margin (± stars)", yticks=[0, 1, 2])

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
