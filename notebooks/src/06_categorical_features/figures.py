"""Categorical features: the reference level, the F ratio, and raw against adjusted means."""

from functools import cache

import numpy as np
from scipy.special import fdtrc, fdtri

from course_lib.data.catalogue import load
from course_lib.live.controls import button, choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, INTERVAL, TRUTH, YOURS
from course_lib.models.simulation import Refits, with_intercept

from ..shared.reviews import Column, frame_reviews

SEASONS = ("Autumn", "Spring", "Summer", "Winter")
_PLACES = np.arange(len(SEASONS))
_SEASON_AXIS = {"xlim": (-0.6, 3.6), "xticks": _PLACES, "xticklabels": SEASONS}
_SAMPLES, _MOST_PER_SEASON, _LARGEST_F = 2000, 80, 12
# Dashes would hide where a short interval ends.
_BAR = INTERVAL._replace(linestyle="-")


@live_figure
def reference_level() -> Drawing:
    reviews = load("reviews")
    one_hot = reviews["season"].to_numpy(str)[:, None] == np.array(SEASONS)
    ratings = reviews["rating"].to_numpy(float)
    drawing = Drawing(
        "Each season's predicted rating, drawn as a step up or down from the reference season. "
        "Beside them are those steps, the coefficients, with their confidence intervals.",
        widths=(1, 1),
    )
    means, gaps = drawing.panels
    means.frame(**_SEASON_AXIS, ylim=(2.8, 3.4), ylabel="Rating (stars)", title="Predictions")
    gaps.frame(**_SEASON_AXIS, ylim=(-0.5, 0.5), ylabel="Gap from the reference (stars)")
    gaps.frame(title="Coefficients")
    gaps.straight(0, 0, BASELINE)

    def draw(reference: str) -> Readout:
        others = np.delete(_PLACES, SEASONS.index(reference))
        fit = Refits(with_intercept(one_hot[:, others]), ratings)
        intercept, coefficients = fit.coefficients[0], fit.coefficients[1:]
        predictions = fit.predict(with_intercept(np.eye(len(SEASONS))[:, others]))
        low, high = fit.intervals()
        means.straight(intercept, 0, BASELINE, label="intercept")
        means.segments(others, intercept, others, predictions[others], YOURS, linewidth=5)
        means.points(_PLACES, predictions, FIT, 11, label="prediction")
        gaps.segments(others, low[1:], others, high[1:], _BAR, linewidth=3, label="95% interval")
        gaps.points(others, coefficients, YOURS, 12, label="coefficient")
        gaps.text(SEASONS.index(reference), 0.06, "reference")
        terms = " ".join(
            f"{'−' if gap < 0 else '+'} {abs(gap):.3f} × {SEASONS[place]}"
            for place, gap in zip(others, coefficients, strict=True)
        )
        significant = int((fit.p_values[1:] < 0.05).sum())
        sse = fit.residuals @ fit.residuals
        return Readout(
            f"Predicted stars = **{intercept:.3f}** {terms}\n"
            f"Gaps with p < 0.05: **{significant} of 3**. SSE = {sse:.2f}.",
            coefficients=fit.coefficients,
            predictions=predictions,
            significant=significant,
            sse=sse,
        )

    return drawing.driven_by(draw, reference=choice("Reference level", SEASONS))


@cache
def _noise() -> Column:
    """Samples × seasons × reviews."""
    return np.random.default_rng(6).standard_normal((_SAMPLES, len(SEASONS), _MOST_PER_SEASON))


@cache
def _noise_summaries(size: int) -> tuple[Column, Column]:
    """Each sample's group means and within-group mean square, which are all that F needs."""
    noise = _noise()[..., :size]
    return noise.mean(axis=2), noise.var(axis=2, ddof=1).mean(axis=1)


@live_figure
def group_means_and_f() -> Drawing:
    pattern = np.array([-0.2, 0.1, 0.5, -0.5])
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, (len(SEASONS), _MOST_PER_SEASON))
    edges = np.linspace(0, _LARGEST_F, 37)
    drawing = Drawing(
        "Simulated ratings in four seasons, with each season's mean. Beside them, this sample's "
        "F is marked against its null distribution, from samples in which seasons do not differ.",
        widths=(1, 1),
        height=3.6,
    )
    data, null = drawing.panels
    data.frame(**_SEASON_AXIS, ylim=(0, 6), yticks=[1, 2, 3, 4, 5], ylabel="Rating (stars)")
    data.frame(title="One sample")
    null.frame(xlim=(0, _LARGEST_F), ylim=(0, 560), xlabel="F", ylabel="Samples")
    null.frame(title=f"F in {_SAMPLES:,} samples with no true gap")

    def draw(gap: float, noise: float, size: int, sample: int) -> Readout:
        sample, truth = sample % _SAMPLES, 3 + gap * pattern
        noise_means, noise_within = _noise_summaries(size)
        means = truth + noise * noise_means
        between, within = size * means.var(axis=1, ddof=1), noise**2 * noise_within
        ratios, df = between / within, (len(SEASONS) - 1, len(SEASONS) * (size - 1))
        by_chance = size * noise_means.var(axis=1, ddof=1) / noise_within
        critical = fdtri(*df, 0.95)
        f, detected = ratios[sample], np.mean(ratios > critical)
        p_value, shown = fdtrc(*df, f), means[sample]
        ratings = truth[:, None] + noise * _noise()[sample, :, :size]
        across = _PLACES[:, None] + jitter[:, :size]
        data.points(across.ravel(), ratings.ravel(), size=4, label="review")
        data.straight(shown.mean(), 0, BASELINE, label="overall mean")
        ends = _PLACES - 0.38, shown, _PLACES + 0.38, shown
        data.segments(*ends, FIT, linewidth=3.5, label="season's mean")
        null.boxes(edges[:-1], 0, edges[1:], np.histogram(by_chance, edges)[0], DATA, alpha=0.6)
        null.vertical(critical, INTERVAL, linewidth=1.5, label="p = 0.05")
        null.points(min(f, _LARGEST_F), 25, YOURS, 15, clip_on=False, label="this sample's F")
        return Readout(
            f"F = between ÷ within = {between[sample]:.3f} ÷ {within[sample]:.3f} = **{f:.2f}**"
            f"{' (off the chart)' if f > _LARGEST_F else ''}, and "
            f"{'p < 0.001' if p_value < 0.001 else f'p = {p_value:.3f}'}.\n"
            f"Of {_SAMPLES:,} samples at these settings, **{detected:.0%}** give p < 0.05.",
            f=f,
            p_value=p_value,
            detected=detected,
            mean_f=ratios.mean(),
        )

    return drawing.driven_by(
        draw,
        gap=slider("True gap, summer − winter (stars)", 0, 1.2, 0.6, 0.02),
        noise=slider("Noise (stars)", 0.2, 0.7, 0.55, 0.01),
        size=steps("Reviews a season", [5, 10, 20, 40, _MOST_PER_SEASON], 20),
        sample=button("Another sample"),
    )


@live_figure
def raw_and_adjusted_means() -> Drawing:
    rng, count, per_word = np.random.default_rng(9), 300, -0.04
    usual_words, noise = rng.uniform(8, 22, count), rng.normal(0, 0.3, count)
    names, roles, sides = ("summer", "winter"), GROUPS[:2], np.array([-0.12, 0.12])
    drawing = Drawing(
        "Short summer reviews and long winter reviews, with two parallel lines. The raw means lie "
        "far apart; the adjusted means, read off both lines at the same length, lie close.",
        widths=(3, 2),
        height=3.6,
    )
    data, summary = drawing.panels
    stars = {"ylim": (1.4, 4.6), "yticks": [2, 3, 4]}
    frame_reviews(data, xlim=(0, 30), **stars)
    summary.frame(xlim=(-0.5, 1.5), xticks=[0, 1], xticklabels=["Raw", "Adjusted"])
    summary.frame(ylim=(2.4, 3.6), ylabel="Mean rating (stars)", title="Means and 95% intervals")

    def draw(imbalance: float, effect: float, share: int) -> Readout:
        summer = np.arange(count) < count * share // 100
        side = summer - 0.5
        words = usual_words - imbalance * side
        ratings = 3 + per_word * (words - 15) + effect * side + noise
        alone, at_alone = Refits(with_intercept(summer), ratings), with_intercept([1, 0])
        both = Refits(with_intercept(summer, words), ratings)
        at_both = with_intercept([1, 0], [words.mean()] * 2)
        raw, adjusted = alone.predict(at_alone), both.predict(at_both)
        intercept, lift, slope = both.coefficients
        for name, role, rows in zip(names, roles, (summer, ~summer), strict=True):
            data.points(words[rows], ratings[rows], role, 3.5, alpha=0.45)
            data.straight(intercept + lift * (name == "summer"), slope, role, label=name)
        data.vertical(words.mean(), BASELINE, linewidth=1.2, label="mean length")
        own_lengths = [words[summer].mean(), words[~summer].mean()]
        data.points(own_lengths, raw, BASELINE, 11, label="raw")
        data.points(words.mean(), adjusted, FIT, 10, label="adjusted")
        low, high = np.hstack([alone.mean_intervals(at_alone), both.mean_intervals(at_both)])
        places = np.r_[sides, 1 + sides]
        summary.segments(places, low, places, high, _BAR, linewidth=2.5)
        for index, role in enumerate(roles):
            summary.points(places[index::2], [raw[index], adjusted[index]], role, 7)
        true_means = 3 + per_word * (words.mean() - 15) + effect * np.array([0.5, -0.5])
        summary.segments(0.7, true_means, 1.3, true_means, TRUTH, label="truth")
        return Readout(
            f"Summer − winter: raw gap **{raw[0] - raw[1]:+.2f}**, adjusted gap **{lift:+.2f}**, "
            f"true effect {effect:+.2f} stars.\n"
            f"The adjusted means are for reviews of {words.mean():.1f} words, the mean length.",
            raw=raw,
            adjusted=adjusted,
            low=low,
            high=high,
            words=words,
            ratings=ratings,
            summer=summer,
        )

    return drawing.driven_by(
        draw,
        imbalance=slider("Extra words in winter", -12, 12, 10, 0.5),
        effect=slider("True effect of summer (stars)", 0, 0.4, 0.2, 0.01),
        share=slider("Summer's share of reviews (%)", 20, 80, 50),
    )
