"""The model's predictions along its first feature, or its interaction, drawn for print."""

import io
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib import dates
from matplotlib.figure import Figure
from scipy.special import expit

from course_lib.live.style import DATA, FIT, GROUPS, RESIDUAL, STYLE, TRUTH, Role
from course_lib.own_data.comparisons import Setting, rows_at, settings
from course_lib.own_data.lettering import fitting
from course_lib.own_data.plots import MOST_POINTS
from course_lib.own_data.regression import SEED, Feature
from course_lib.own_data.sentences import Voice
from course_lib.own_data.ties import find_ties
from course_lib.words import listed

PRINT_DPI = 600
MOST_TICKS = 12
# Each differs in dash and marker too, for printing in grey.
_ROLES = (FIT, Role(RESIDUAL.color, "--", "s"), GROUPS[2], GROUPS[3], Role(TRUTH.color, "-", "v"))
_PRINT = {
    **STYLE,
    **dict.fromkeys(["font.size", "legend.fontsize", "xtick.labelsize", "ytick.labelsize"], 10),
    "text.parse_math": False,
    "pdf.fonttype": 42,  # Journals refuse matplotlib's usual Type 3.
    "svg.hashsalt": "fixed",
}


class Chart:
    """`along` is on the x axis, and `by` has a line for each value. Others are at their means."""

    def __init__(self, voice: Voice) -> None:
        self.voice, self.analysis = voice, voice.analysis
        analysis, self.ties = self.analysis, find_ties(voice.analysis)
        self.by: Feature | None = None
        if analysis.interaction:
            self.along, self.by = sorted(analysis.interaction.pair, key=lambda f: bool(f.levels))
        else:
            first = analysis.features[0]
            self.along = next((t.sources[0] for t in self.ties if t.feature is first), first)
        self.shown = [self.along, *filter(None, [self.by])]
        self.remarks: list[str] = []
        self.unlettered: list[str] = []
        with matplotlib.rc_context(_PRINT):
            self.figure = Figure((6.3, 3.9), dpi=150)
            self.ax = self.figure.subplots()
            self._draw()

    def files(self) -> dict[str, bytes]:
        """With no dates in them, so that the same figure gives the same bytes."""
        undated: dict[str, Any] = {"png": {}, "pdf": {"CreationDate": None}, "svg": {"Date": None}}
        files = {}
        with matplotlib.rc_context(_PRINT):
            for kind, metadata in undated.items():
                content = io.BytesIO()
                self.figure.savefig(content, format=kind, dpi=PRINT_DPI, metadata=metadata)
                files[f"figure.{kind}"] = content.getvalue()
        return files

    @property
    def caption(self) -> str:
        analysis, voice = self.analysis, self.voice
        subject = "typical " * analysis.logged + voice.quoted(analysis.target)
        subject = f"probability that {voice.event}," if analysis.logistic else subject
        marks = "bars" if self.along.levels else "bands"
        shown = listed(voice.quoted(feature.name) for feature in self.shown)
        words = [f"Predicted {subject} by {shown}, with 95% confidence {marks}."]
        made = {tie.feature for tie in self.ties}
        if others := set(analysis.features) - {*self.shown, *made}:
            mix = ", and categories at their shares of the sample" * any(f.levels for f in others)
            words.append(f"Other variables are held at their means{mix}.")
        if not analysis.logistic:
            some = f"a random {MOST_POINTS:,} of " * (len(analysis.rows) > MOST_POINTS)
            adjusted = ", adjusted to those values (partial residuals)" * bool(others)
            words.append(f"Points are {some}the observations{adjusted}.")
        return " ".join([*words, *self.remarks])

    def _held(self, rows: np.ndarray) -> np.ndarray:
        """These rows of the design, with the features that are not shown at their means."""
        analysis = self.analysis
        held = np.tile(analysis.design.mean(axis=0), (len(rows), 1))
        for feature in self.shown:
            held[:, feature.span] = rows[:, feature.span]
        for tie in self.ties:
            if tie.feature not in self.shown:
                held[:, tie.feature.place] = tie.value_at(analysis.sample, held)
        if analysis.interaction:
            held[:, analysis.interaction.span] = analysis.interaction.products(held)
        return held

    def _in_units(self, values: np.ndarray) -> np.ndarray:
        if self.analysis.logistic:
            return expit(values)
        return np.exp(values) if self.analysis.logged else values

    def _commonest(self, feature: Feature, most: int) -> list[Setting]:
        every = settings(self.analysis, feature)
        if len(every) <= most:
            return every
        counts = np.array([rows_at(self.analysis, setting).sum() for setting in every])
        name = self.voice.quoted(feature.name)
        self.remarks.append(f"Only the {most} commonest of {len(every):,} levels of {name} appear.")
        return [every[k] for k in np.sort(np.argsort(-counts, kind="stable")[:most])]

    def _lettered(self, words: str, otherwise: str, room: float) -> str:
        if not (fitted := fitting(words, 10, room)):
            self.unlettered.append(words)
        return fitted or otherwise

    def _draw(self) -> None:
        analysis, voice, ax = self.analysis, self.voice, self.ax
        ticks = self._commonest(self.along, MOST_TICKS) if self.along.levels else []
        lines: list[Any] = self._commonest(self.by, len(_ROLES)) if self.by else [None]
        shifts = (np.arange(len(lines)) - (len(lines) - 1) / 2) * 0.6 / len(lines)
        handles = []
        for setting, role, shift in zip(lines, cycle(_ROLES), shifts, strict=False):
            own = setting and (setting.feature.levels or len(lines) == self._distinct(setting))
            rows = rows_at(analysis, setting) if own else np.ones(len(analysis.rows), bool)
            if not analysis.logistic and (own or setting is lines[0]):
                self._points(rows, ticks, shift, role if own else DATA)
            handles.append(self._line(rows, ticks, shift, role, setting))
        if ticks:
            slanted = len(ticks) > 5
            room = 150 if slanted else 420 / len(ticks)
            names = [
                self._lettered(voice.bare(tick.value), f"Level {k}", room)
                for k, tick in enumerate(ticks, 1)
            ]
            slant: dict[str, Any] = {"rotation": 40, "ha": "right"} if slanted else {}
            ax.set_xticks(range(len(ticks)), names, **slant)
            ax.set_xlim(-0.5, len(ticks) - 0.5)
        xlabel = voice.with_unit(self.along.name)
        if analysis.rows[self.along.name].dtype.kind == "M":  # Both count days from 1970.
            ax.xaxis.set_major_locator(locator := dates.AutoDateLocator())
            ax.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
            xlabel = voice.bare(self.along.name)
        ylabel = voice.with_unit(analysis.target)
        if analysis.logistic:
            ylabel = f"Probability of {voice.bare(analysis.target)}: {voice.bare(analysis.event)}"
            ax.set_ylim(0, min(1, ax.get_ylim()[1]))
        ax.set_xlabel(self._lettered(xlabel, "Feature", 450))
        ax.set_ylabel(self._lettered(ylabel, "Target", 350))
        if self.by:
            names = [
                self._lettered(voice.value(setting, voice.bare), f"Level {k}", 140)
                for k, setting in enumerate(lines, 1)
            ]
            title = self._lettered(voice.bare(self.by.name), "Second feature", 170)
            self.figure.legend(handles, names, title=title, loc="outside right upper")

    def _distinct(self, setting: Setting) -> int:
        return self.analysis.rows[setting.feature.name].nunique()

    def _points(self, rows: np.ndarray, ticks: list[Setting], shift: float, role: Role) -> None:
        analysis = self.analysis
        chosen = analysis.shuffled[:MOST_POINTS]
        chosen = chosen[rows[chosen]]
        design = analysis.design[chosen]
        moved = (self._held(design) - design) @ np.asarray(analysis.model.params)
        x, y = design[:, self.along.place], self._in_units(analysis.observed[chosen] + moved)
        if ticks:
            at = [rows_at(analysis, tick)[chosen] for tick in ticks]
            x = np.select(at, list(np.arange(len(ticks), dtype=float)), np.nan) + shift
            x += np.random.default_rng(SEED).uniform(-0.08, 0.08, len(x))
        alpha = 0.5 if len(analysis.rows) < 100 else 0.3
        self.ax.plot(x, y, role.marker, color=role.color, ms=3, mew=0, alpha=alpha, zorder=1)

    def _line(
        self, rows: np.ndarray, ticks: list[Setting], shift: float, role: Role, at: Setting | None
    ) -> Any:
        """It spans only the values that its own rows have."""
        seen = self.analysis.design[rows, self.along.place]
        x = np.arange(len(ticks)) + shift if ticks else np.linspace(seen.min(), seen.max(), 30)
        design = np.zeros((len(x), self.analysis.design.shape[1]))
        design[:, self.along.span] = [tick.columns for tick in ticks] or x[:, None]
        if at:
            design[:, at.feature.span] = at.columns
        ends = self.analysis.estimates(self._held(design))[["estimate", "conf_low", "conf_high"]]
        fit, low, high = self._in_units(ends.to_numpy()).T
        if ticks:
            self.ax.errorbar(x, fit, [fit - low, high - fit], fmt="none", c="k", lw=1, capsize=5)
            return self.ax.plot(x, fit, role.marker, color=role.color, ms=5, mec="k", zorder=3)[0]
        self.ax.fill_between(x, low, high, color=role.color, alpha=0.18, linewidth=0)
        return self.ax.plot(x, fit, color=role.color, linestyle=role.linestyle, linewidth=1.8)[0]
