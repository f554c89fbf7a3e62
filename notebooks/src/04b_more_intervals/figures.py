"""More intervals: the bootstrap, a prior and its posterior, and five methods compared."""

import numpy as np
from scipy.special import ndtri

from course_lib.live.controls import button, choice, slider, steps, toggle
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, INTERVAL, TRUTH, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column, frame_reviews, words_and_ratings
from . import bands

_WORDS, _LINES_SHOWN = 20, 30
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
def bootstrap_band() -> Drawing:
    x, y = words_and_ratings(rows=slice(60))
    lengths, edges = np.arange(31.0), np.arange(0.7, 5.3, 0.08)
    counts = bands.resample_counts(np.random.default_rng(4), 1000, len(x))
    lines = bands.resampled_lines(x, y, counts, lengths)
    formula = Refits(with_intercept(x), y).mean_intervals(with_intercept(lengths))
    drawing = Drawing(
        "Sixty reviews, and lines fitted to resamples of them, which fan out into a band that is "
        "narrowest in the middle. Beside them, the lines' heights at 20 words form a histogram.",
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


@live_figure
def prior_and_posterior() -> Drawing:
    x, y = words_and_ratings()
    slopes = np.linspace(-0.13, 0.09, 881)
    drawing = Drawing(
        "Three curves over the possible slopes: the prior, centred on zero; the likelihood, "
        "centred on the least-squares slope; and the posterior, which lies between them and is "
        "narrower than both.",
        height=3.5,
    )
    (panel,) = drawing.panels
    panel.frame(xlim=(slopes[0], slopes[-1]), ylim=(-0.1, 1.1), yticks=[])
    panel.frame(xticks=[-0.1, -0.05, 0, 0.05], xlabel="Slope (stars per word)")
    panel.frame(ylabel="Density (scaled to fit)")

    def draw(centre: float, spread: float, n: int) -> Readout:
        fit = Refits(with_intercept(x[:n]), y[:n])
        estimate, std_error = float(fit.coefficients[1]), float(fit.std_errors[1])
        precision = spread**-2 + std_error**-2
        data_share, deviation = std_error**-2 / precision, precision**-0.5
        mean = centre + data_share * (estimate - centre)
        low, high = mean + deviation * ndtri([0.025, 0.975])

        def curve(middle: float, width: float, at: Column = slopes) -> Column:
            return np.exp(-(((at - middle) / width) ** 2) / 2) * deviation / width

        inside = np.linspace(low, high, 81)
        panel.line(slopes, curve(centre, spread), YOURS, linestyle="--", label="prior")
        panel.line(slopes, curve(estimate, std_error), DATA, linestyle=":", label="likelihood")
        panel.line(slopes, curve(mean, deviation), FIT, label="posterior")
        panel.band(inside, 0, curve(mean, deviation, inside), label="95% credible interval")
        panel.grip(centre, deviation / spread, lambda to, _: {"centre": to})
        return Readout(
            f"Least squares gives {estimate:.3f}, with a standard error of {std_error:.3f}. The "
            f"data get **{data_share:.0%}** of the weight.\nThe posterior mean is "
            f"**{mean:z.3f}**, with a 95% credible interval from {low:z.3f} to {high:z.3f}.",
            mean=mean,
            deviation=deviation,
            data_share=data_share,
            low=low,
            high=high,
        )

    return drawing.driven_by(
        draw,
        centre=slider("Prior mean", -0.08, 0.06, 0.0, 0.005),
        spread=steps("Prior standard deviation", (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5), 0.02),
        n=steps("Reviews", (20, 30, 60, 100, 200, 500, 1000), 60),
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
