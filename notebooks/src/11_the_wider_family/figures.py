"""The wider family: families and links, and overdispersed counts."""

from functools import cache

import numpy as np
from scipy.special import expit, ndtri

from course_lib.live.controls import choice, slider, steps
from course_lib.live.drawing import Drawing, Readout
from course_lib.live.figure import live_figure
from course_lib.live.style import BASELINE, INTERVAL, RESIDUAL, TRUTH

from ..shared.reviews import Column

_INVERSE_LINKS = {"log": np.exp, "identity": np.asarray, "logit": expit}
# Each family's usual link, the range that its mean must stay within, and what it makes.
_FAMILIES = {
    "Poisson": ("log", 0, np.inf, "counts, with variance equal to the mean"),
    "normal": ("identity", -np.inf, np.inf, "any number, with the same variance everywhere"),
    "binomial": ("logit", 0, 1, "0 or 1, varying most at a mean of a half"),
    "negative binomial": ("log", 0, np.inf, "counts, with variance above the mean"),
    "gamma": ("log", 0, np.inf, "positive amounts, with spread in proportion to the mean"),
}
_INTERCEPT, _CASES = 0.5, 250


@live_figure
def family_and_link() -> Drawing:
    rng, x = np.random.default_rng(11), np.linspace(-3, 3, _CASES)
    normal, uniform = rng.normal(size=_CASES), rng.random(_CASES)
    luck = rng.gamma(3, 1 / 3, _CASES)
    # Counting the arrivals before time t gives a Poisson count that grows smoothly with t.
    arrivals = rng.exponential(size=(_CASES, 200)).cumsum(axis=1)
    makers = {
        "Poisson": lambda mean: (arrivals < mean[:, None]).sum(axis=1),
        "normal": lambda mean: mean + normal,
        "binomial": lambda mean: uniform < mean,
        "negative binomial": lambda mean: (arrivals < (mean * luck)[:, None]).sum(axis=1),
        "gamma": lambda mean: mean * luck,
    }
    drawing = Drawing(
        "A straight weighted sum and, beside it, the mean that a link makes of it, with data "
        "scattered round that mean as the chosen family prescribes.",
        widths=(1, 2),
    )
    straight, data = drawing.panels
    straight.frame(xlim=(-3, 3), ylim=(-3, 4), xlabel="Feature", ylabel="Weighted sum")
    straight.frame(title="Always a line")
    data.frame(xlim=(-3.1, 3.1), xlabel="Feature", ylabel="Target")
    data.frame(title="The link bends it; the family scatters the data")

    def world(family: str, link: str, slope: float) -> tuple[Column, Column]:
        """The means, and a target for each; missing where the family has no such mean."""
        mean = _INVERSE_LINKS[link](_INTERCEPT + slope * x)
        _, low, high, _ = _FAMILIES[family]
        return mean, np.where((low <= mean) & (mean <= high), makers[family](mean), np.nan)

    @cache
    def limits(family: str, link: str) -> tuple[float, float]:
        everything = [world(family, link, slope) for slope in np.linspace(-0.8, 0.8, 17)]
        low, high = float(np.nanmin(everything)), float(np.nanmax(everything))
        return low - 0.05 * (high - low), high + 0.05 * (high - low)

    def draw(family: str, link: str, slope: float) -> Readout:
        mean, target = world(family, link, slope)
        impossible = np.isnan(target)
        data.frame(ylim=limits(family, link))
        straight.straight(_INTERCEPT, slope, BASELINE, label="weighted sum")
        data.points(x, target, size=4.5, label="one case")
        data.line(x, np.where(impossible, np.nan, mean), TRUTH, linewidth=3, label="mean")
        data.line(
            x, np.where(impossible, mean, np.nan), RESIDUAL, linewidth=3, label="impossible mean"
        )
        step = {
            "identity": f"adds **{slope:.2f}** to the mean",
            "log": f"multiplies the mean by **{np.exp(slope):.2f}**",
            "logit": f"multiplies mean / (1 − mean) by **{np.exp(slope):.2f}**",
        }[link]
        trouble = f" For **{impossible.sum()}** of {_CASES} cases, that mean is impossible."
        return Readout(
            f"The {family} family makes {_FAMILIES[family][3]}.\n"
            f"One more unit {step}.{trouble if impossible.any() else ''}",
            impossible=int(impossible.sum()),
            highest_mean=mean.max(),
        )

    return drawing.driven_by(
        draw,
        family=choice("Family", list(_FAMILIES), lambda v: {"link": _FAMILIES[v["family"]][0]}),
        link=choice("Link", list(_INVERSE_LINKS)),
        slope=slider("Slope", -0.8, 0.8, 0.7, 0.1),
    )


TRUE_RATES, PATIENTS, STUDIES = np.array([3.5, 2.1]), 150, 1000


def draw_visits(dispersion: int) -> Column:
    """Studies × two groups × patients, with variance `dispersion` times the mean."""
    rng, size, rates = np.random.default_rng(4), (STUDIES, 2, PATIENTS), TRUE_RATES[:, None]
    if dispersion == 1:
        return rng.poisson(rates, size).astype(float)
    return rng.negative_binomial(rates / (dispersion - 1), 1 / dispersion, size).astype(float)


def _rate_ratio_studies(dispersion: int) -> tuple[Column, Column, Column]:
    """Each study's log rate ratio, Poisson standard error and estimated dispersion."""
    visits = draw_visits(dispersion)
    means = visits.mean(axis=2)
    return (
        np.log(means[:, 1] / means[:, 0]),
        np.sqrt((1 / (PATIENTS * means)).sum(axis=1)),
        (visits.var(axis=2, ddof=1) / means).mean(axis=1),
    )


@live_figure
def overdispersed_intervals() -> Drawing:
    truth, shown = TRUE_RATES[1] / TRUE_RATES[0], np.arange(40)
    studies = {dispersion: _rate_ratio_studies(dispersion) for dispersion in (1, 2, 3, 5, 7, 10)}
    drawing = Drawing(
        "Intervals for a rate ratio from 40 simulated studies. With overdispersed counts, many of "
        "the Poisson intervals miss the true ratio, and few of the wider quasi-Poisson ones do.",
        widths=(1, 1),
    )
    titles = ["Poisson ignores the dispersion", "Quasi-Poisson allows for it"]
    for panel, title in zip(drawing.panels, titles, strict=True):
        panel.frame(xlim=(0, 41), ylim=(0.1, 1.7), title=title, ylabel="Rate ratio")
        panel.frame(xlabel=f"Study (the first 40 of {STUDIES:,})")
        panel.straight(truth, 0, TRUTH, label="true ratio")

    def draw(dispersion: int) -> Readout:
        estimate, error, estimated_dispersion = studies[dispersion]
        coverage, errors = [], [error, error * np.sqrt(estimated_dispersion)]
        for panel, spread in zip(drawing.panels, errors, strict=True):
            low, high = np.exp(estimate + np.outer([-1, 1], ndtri(0.975) * spread))
            covers = (low < truth) & (truth < high)
            coverage.append(covers.mean())
            for rows, role, width, label in [
                (shown[covers[shown]], INTERVAL._replace(linestyle="-"), 1.5, "95% interval"),
                (shown[~covers[shown]], RESIDUAL, 4, "one that misses"),
            ]:
                panel.segments(
                    rows + 1, low[rows], rows + 1, high[rows], role, linewidth=width, label=label
                )
        return Readout(
            f"In {STUDIES:,} studies of {2 * PATIENTS} patients, Poisson intervals catch the truth "
            f"**{coverage[0]:.1%}** of the time,\n"
            f"and quasi-Poisson intervals **{coverage[1]:.1%}**.",
            poisson=coverage[0],
            quasi=coverage[1],
        )

    return drawing.driven_by(
        draw, dispersion=steps("Dispersion (variance ÷ mean)", list(studies), 7)
    )
