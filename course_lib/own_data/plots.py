"""Three diagnostic plots, which take the same time to draw however long the table is."""

from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import ndtri

from course_lib.live.style import BASELINE, DATA, FIT, GROUPS, RESIDUAL, STYLE
from course_lib.own_data.analysis import Analysis
from course_lib.own_data.lettering import fitting
from course_lib.own_data.residuals import Residuals

MOST_POINTS = 2_000
_GUIDE: dict[str, Any] = {"color": BASELINE.color, "linestyle": ":", "linewidth": 1.2}


def draw(analysis: Analysis, residuals: Residuals) -> Figure:
    with matplotlib.rc_context({**STYLE, "font.size": 11, "legend.fontsize": 10}):
        figure = Figure((9, 3.1), dpi=200)
        first, second, third = figure.subplots(1, 3)
        if analysis.logistic:
            _calibration(first, analysis, residuals)
            _outcomes(second, analysis, residuals)
        else:
            _residuals(first, analysis, residuals)
            _quantiles(second, residuals)
        _influence(third, analysis, residuals)
        for ax in figure.axes:
            ax.locator_params(nbins=4)
    return figure


def _dots(ax: Axes, x: np.ndarray, y: np.ndarray) -> None:
    ax.plot(x, y, "o", color=DATA.color, ms=4, mew=0, alpha=0.8 if len(x) < 100 else 0.35)


def _binned(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Means of both within up to ten groups along x. Ties stay together, whatever their order."""
    edges = np.quantile(
        x, np.linspace(0, 1, np.clip(len(x) // 20, 3, 10) + 1)[1:-1], method="lower"
    )
    groups = np.searchsorted(edges + 1e-9 * np.ptp(x), x)
    counts = np.bincount(groups)
    return np.array([np.bincount(groups, v)[counts > 0] / counts[counts > 0] for v in (x, y)])


def _residuals(ax: Axes, analysis: Analysis, residuals: Residuals) -> None:
    shown, misses = analysis.shuffled[:MOST_POINTS], residuals.raw * residuals.free
    unit = "log scale" if analysis.logged else analysis.unit(analysis.target).strip()
    in_units = f" ({unit})" if unit else ""
    _dots(ax, residuals.predicted[shown], misses[shown])
    ax.axhline(0, **_GUIDE)
    ax.plot(*_binned(residuals.predicted, misses), color=RESIDUAL.color)
    ax.set_title("Residuals and their mean")
    beside = in_units * bool(analysis.unit_beside(analysis.target))
    target = f"log of {analysis.target}" if analysis.logged else f"{analysis.target}{beside}"
    label = fitting(f"Predicted {target}", 11, 250) or "Predicted target"
    ax.set_xlabel(label, parse_math=False)
    ax.set_ylabel(fitting(f"Residual{in_units}", 11, 220) or "Residual", parse_math=False)


def _quantiles(ax: Axes, residuals: Residuals) -> None:
    ordered = np.sort(residuals.standardised[residuals.free])
    ranks = np.linspace(0, len(ordered) - 1, min(len(ordered), MOST_POINTS)).round().astype(int)
    _dots(ax, ndtri((ranks + 0.5) / len(ordered)), ordered[ranks])
    ax.axline((0, 0), slope=1, **_GUIDE)
    ax.set(title="Q-Q plot", xlabel="Normal quantile", ylabel="Standardised residual")


def _calibration(ax: Axes, analysis: Analysis, residuals: Residuals) -> None:
    ax.plot(*_binned(residuals.predicted, analysis.observed), "o-", color=FIT.color)
    ax.axline((0, 0), slope=1, **_GUIDE)
    ax.set(title="Calibration", xlabel="Predicted probability", ylabel="Share with the event")


def _outcomes(ax: Axes, analysis: Analysis, residuals: Residuals) -> None:
    edges = np.linspace(0, residuals.predicted.max(), 21)
    for outcome, (label, role) in enumerate(zip(["no event", "event"], GROUPS, strict=False)):
        counts = np.histogram(residuals.predicted[analysis.observed == outcome], edges)[0]
        look = {"color": role.color, "linestyle": role.linestyle, "linewidth": 2}
        ax.stairs(100 * counts / counts.sum(), edges, label=label, **look)  # type: ignore[arg-type]
    ax.set_ylim(0, 1.35 * ax.get_ylim()[1])
    ax.legend(loc="upper center", ncols=2, columnspacing=0.8, handlelength=1.4)
    ax.set(title="The two outcomes", xlabel="Predicted probability", ylabel="Share of each (%)")


def _influence(ax: Axes, analysis: Analysis, residuals: Residuals) -> None:
    # A random sample would miss the very rows that this plot is for.
    shown = np.union1d(analysis.shuffled[:MOST_POINTS], np.argsort(residuals.cooks)[-50:])
    _dots(ax, residuals.leverage[shown], residuals.cooks[shown])
    # On a scale of its own, the largest distance would always look alarming.
    top = max(1, residuals.cooks.max())
    ax.axhline(1, **_GUIDE)
    ax.set_ylim(-0.05 * top, 1.1 * top)
    ax.ticklabel_format(axis="x", scilimits=(-3, 3), useMathText=True)
    ax.set(title="Influence", xlabel="Leverage", ylabel="Cook's distance")
