"""Reading coefficients: slopes piling up, a p-value's tails, 100 intervals, and a tiny effect."""

from functools import cache

import numpy as np
from scipy.special import beta, stdtr, stdtrit

from course_lib.data.population import TRUE_INTERCEPT, TRUE_NOISE, TRUE_SLOPE, draw_word_counts
from course_lib.live.controls import button, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, INTERVAL, RESIDUAL, TRUTH, YOURS
from course_lib.models.simulation import Refits, upper_quantile, with_intercept

from ..shared.reviews import Column, frame_reviews, words_and_ratings

SAMPLES = 1000
_SLOPE_LABEL = "Slope (stars per word)"
_SIZE_LABEL = "Reviews in a sample"


@cache
def lengths_and_errors() -> tuple[Column, Column]:
    """A row of 1,000 lengths and of standard normal errors for each sample."""
    rng = np.random.default_rng(3)
    # Picking from a large pool is far quicker than following the recipe a million times.
    lengths = rng.choice(draw_word_counts(rng, 20_000), (SAMPLES, 1000))
    return lengths, rng.standard_normal(lengths.shape)


@cache
def _fits_to_noise(samples: int, n: int) -> tuple[Column, Column, Column]:
    """Slope, standard error and intercept of each sample, were its ratings only its errors.

    Fitting is linear, so any true line and size of noise follow by adding and scaling. Each
    sample has lengths of its own, which is why `Refits` will not do.
    """
    x, y = (each.reshape(samples, -1)[:, :n] for each in lengths_and_errors())
    mean_x, mean_y = x.mean(axis=1), y.mean(axis=1)
    xx = np.einsum("ij,ij->i", x, x) - n * mean_x**2
    xy = np.einsum("ij,ij->i", x, y) - n * mean_x * mean_y
    yy = np.einsum("ij,ij->i", y, y) - n * mean_y**2
    slopes = xy / xx
    return slopes, np.sqrt((yy - slopes * xy) / (n - 2) / xx), mean_y - slopes * mean_x


@live_figure
def slopes_pile_up() -> Drawing:
    lengths, errors = lengths_and_errors()
    reach = 0.235
    drawing = Drawing(
        "One sample of reviews with its fitted line, which differs from the true line. Beside it, "
        "the slopes of many such samples form a sampling distribution centred on the true slope.",
        widths=(1, 1),
    )
    data, pile = drawing.panels
    frame_reviews(data, title="The latest sample")
    pile.frame(xlim=(TRUE_SLOPE - reach, TRUE_SLOPE + reach), ylim=(-0.12, 1.08), yticks=[])
    pile.frame(xlabel=_SLOPE_LABEL, ylabel="Samples (scaled to fit)", xticks=[-0.2, -0.1, 0, 0.1])
    pile.frame(title="The slopes of all samples so far")

    def draw(n: int, drawn: int, **_: int) -> Readout:
        wobbles, std_errors, lifts = (TRUE_NOISE * each for each in _fits_to_noise(SAMPLES, n))
        slopes, latest = TRUE_SLOPE + wobbles, drawn - 1
        x = lengths[latest, :n]
        y = TRUE_INTERCEPT + TRUE_SLOPE * x + TRUE_NOISE * errors[latest, :n]
        data.points(x, y, size=7 if n < 100 else 3)
        data.straight(TRUE_INTERCEPT, TRUE_SLOPE, TRUTH, label="the truth")
        data.straight(TRUE_INTERCEPT + lifts[latest], slopes[latest], label="latest fit")
        edges = TRUE_SLOPE + np.linspace(-1, 1, 36) * np.abs(wobbles).max() * 1.001
        counts = np.histogram(slopes[:drawn], edges)[0]
        heights = counts / max(counts.max(), 15)
        pile.boxes(edges[:-1], 0, edges[1:], heights, FIT, alpha=0.45, label="slopes so far")
        pile.vertical(TRUE_SLOPE, TRUTH, linewidth=1.5)
        pile.points(slopes[latest], -0.06, FIT, 11, marker="^")
        spread = {"spread": slopes[:drawn].std(ddof=1)} if drawn > 1 else {}
        so_far = (
            f"\nThe {drawn:,} slopes so far have mean {slopes[:drawn].mean():.4f} and standard "
            f"deviation **{spread['spread']:.4f}**."
            if spread
            else ""
        )
        return Readout(
            f"Sample {drawn:,} has a slope of **{slopes[latest]:.4f}**. "
            f"The true slope is {TRUE_SLOPE}.{so_far}",
            slope=slopes[latest],
            std_error=std_errors[latest],
            mean=slopes[:drawn].mean(),
            **spread,
        )

    return drawing.driven_by(
        draw,
        n=steps(_SIZE_LABEL, [10, 25, 100, 400, 1000], 10),
        drawn=slider("Samples drawn", 1, SAMPLES, SAMPLES),
        restart=button("Start again", lambda _: {"drawn": 1}),
        another=button("Draw one more", lambda v: {"drawn": v["drawn"] % SAMPLES + 1}),
    )


@live_figure
def tails_of_t() -> Drawing:
    x, y = words_and_ratings("ten_reviews")
    ours = Refits(with_intercept(x), y)
    df, edge, refits = ours.df_resid, 5.0, 10_000
    unrelated = Refits(ours.design, np.random.default_rng(3).standard_normal((len(x), refits)))
    chance_ts = unrelated.coefficients[1] / unrelated.std_errors[1]
    counts, edges = np.histogram(chance_ts, np.linspace(-edge, edge, 51))

    def expected(t: Column) -> Column:
        density = (1 + t**2 / df) ** (-(df + 1) / 2) / (np.sqrt(df) * beta(0.5, df / 2))
        return density * refits * (edges[1] - edges[0])

    drawing = Drawing(
        "The t values of 10,000 samples from a world with no slope form a curve round zero. The "
        "two tails beyond our own t are shaded: their share of the whole is the p-value."
    )
    (pile,) = drawing.panels
    pile.frame(xlim=(-edge, edge), ylim=(-40, 900), ylabel="Samples", xticks=range(-4, 5))
    pile.frame(xlabel="t (standard errors from zero)")
    pile.frame(title="10,000 samples of ten reviews, when the true slope is zero")
    pile.boxes(edges[:-1] + 0.01, 0, edges[1:] - 0.01, counts, DATA, label="simulated")
    along = np.linspace(-edge, edge, 201)
    pile.line(along, expected(along), DATA, linewidth=1.5, label="t distribution")

    def draw(t: float) -> Readout:
        tail = np.linspace(abs(t), edge, 50)
        pile.band(tail, 0, expected(tail), RESIDUAL, alpha=0.7, label="at least as far from zero")
        pile.band(-tail, 0, expected(tail), RESIDUAL, alpha=0.7)
        pile.line([t, t], [0, 450], YOURS, label="our t")
        pile.line([-t, -t], [0, 450], YOURS, linestyle=":", linewidth=1.5)
        pile.grip(t, 450, lambda to, _: {"t": to})
        beyond, p = int(np.sum(np.abs(chance_ts) >= abs(t))), 2 * stdtr(df, -abs(t))
        return Readout(
            f"With no true slope, **{beyond:,}** of {refits:,} samples gave a t at least "
            f"{abs(t):.2f} from zero.\nThe two tails of the curve give p = **{p:.4f}**.",
            share=beyond / refits,
            p=p,
        )

    our_t = round(ours.coefficients[1] / ours.std_errors[1], 2)
    return drawing.driven_by(draw, t=slider("Our sample's t", -4.5, 4.5, our_t, 0.02))


@live_figure
def hundred_intervals() -> Drawing:
    places = np.arange(1, 101)
    drawing = Drawing(
        "Confidence intervals from 100 samples, side by side. Most cross the level line of the "
        "true slope. The few that miss it are marked with crosses.",
        height=3.6,
    )
    (panel,) = drawing.panels
    panel.frame(xlim=(0, 101), ylim=(-0.17, 0.09), yticks=[-0.15, -0.1, -0.05, 0, 0.05])
    panel.frame(xlabel="Sample", ylabel=_SLOPE_LABEL)
    panel.straight(0, 0, BASELINE, linewidth=1.2, label="no slope")

    def draw(n: int, noise: float, level: int, batch: int) -> Readout:
        wobbles, std_errors, _ = _fits_to_noise(SAMPLES, n)
        slopes = TRUE_SLOPE + noise * wobbles
        margins = stdtrit(n - 2, upper_quantile(level / 100)) * noise * std_errors
        caught = np.abs(slopes - TRUE_SLOPE) <= margins
        middle, margin, hit = (a.reshape(-1, 100)[batch % 10] for a in (slopes, margins, caught))
        low, high, miss = middle - margin, middle + margin, ~hit
        panel.straight(TRUE_SLOPE, 0, TRUTH, linewidth=1.8, label="true slope")
        panel.segments(
            places[hit],
            low[hit],
            places[hit],
            high[hit],
            INTERVAL,
            linestyle="-",
            label="catches it",
        )
        panel.segments(places[miss], low[miss], places[miss], high[miss], RESIDUAL, linewidth=2.5)
        panel.points(places[miss], middle[miss], RESIDUAL, 8, label="misses it")
        return Readout(
            f"**{hit.sum()}** of these 100 intervals catch the true slope, and "
            f"**{caught.mean():.1%}** of all {SAMPLES:,}.\n"
            f"Their average width is **{2 * margins.mean():.3f}** stars per word.",
            caught=int(hit.sum()),
            coverage=caught.mean(),
            width=2 * margins.mean(),
        )

    return drawing.driven_by(
        draw,
        n=steps(_SIZE_LABEL, [50, 100, 200, 400], 50),
        noise=slider("Noise (stars)", 0.1, 0.7, round(TRUE_NOISE, 2), 0.02),
        level=steps("Level (%)", [50, 80, 90, 95, 99], 95),
        batch=button("Next 100 samples"),
    )


@live_figure
def tiny_effect() -> Drawing:
    sizes = [1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000]
    wobbles, std_errors, lifts = TRUE_NOISE * np.hstack([_fits_to_noise(1, n) for n in sizes])
    margins, places = stdtrit(np.array(sizes) - 2, 0.975) * std_errors, np.log10(sizes)
    x, errors = (each[0, :300] for each in lengths_and_errors())
    height = 3.0
    drawing = Drawing(
        "A cloud of reviews whose fitted line looks flat. Beside it, the slope's interval narrows "
        "as the sample grows to a million, until it no longer reaches zero.",
        widths=(2, 3),
    )
    data, growth = drawing.panels
    frame_reviews(data, title="The first 300 reviews")
    growth.frame(xlim=(2.7, 6.35), ylim=(-0.007, 0.0105), yticks=[-0.005, 0, 0.005, 0.01])
    growth.frame(xticks=[3, 4, 5, 6], xticklabels=["1,000", "10,000", "100,000", "1 million"])
    growth.frame(xlabel="Reviews so far", ylabel=_SLOPE_LABEL, title="The slope, magnified")
    growth.straight(0, 0, BASELINE, linewidth=1.5, label="no slope")

    def draw(n: int, truth: float) -> Readout:
        now, slopes = sizes.index(n), truth + wobbles
        slope, t = slopes[now], slopes[now] / std_errors[now]
        p, r2 = 2 * stdtr(n - 2, -abs(t)), t**2 / (t**2 + n - 2)
        data.points(x, height + truth * x + TRUE_NOISE * errors, size=3)
        data.straight(height + lifts[now], slope, label="fit to all so far")
        growth.straight(truth, 0, TRUTH, linewidth=1.5, label="true slope")
        at, low, high = (a[: now + 1] for a in (places, slopes - margins, slopes + margins))
        growth.segments(
            at, low, at, high, INTERVAL, linestyle="-", linewidth=5, label="95% interval"
        )
        growth.points(at, slopes[: now + 1], FIT, 3)
        verdict = "significant" if p < 0.05 else "not significant"
        return Readout(
            f"With {n:,} reviews, p = **{p:.2g}**: {verdict} at 5%.\nTen more words go with "
            f"**{10 * slope:+z.3f} stars**, and R² is {r2:.5f}.",
            slope=slope,
            p=p,
            r2=r2,
            low=low[-1],
            high=high[-1],
        )

    return drawing.driven_by(
        draw,
        n=steps("Reviews so far", sizes, sizes[-1]),
        truth=slider("True slope (stars per word)", -0.003, 0, -0.001, 0.001),
    )
