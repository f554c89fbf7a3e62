"""How the rows hang together: in groups, in time, or not at all.

Residuals that hang together mislead most where a feature does so too. There, slight evidence is
enough to allow for it. Elsewhere it takes more, so that sound tables keep their narrow intervals.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import stats

from course_lib.own_data import clues
from course_lib.own_data.headers import names_a_kind, names_a_quantity, names_a_time, names_a_unit
from course_lib.own_data.request import question
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.table import is_ordered
from course_lib.own_data.timeline import (
    MOST_STRETCHES,
    Timeline,
    read_times,
    room_for_stretches,
    stretches,
)
from course_lib.own_data.wording import named

FEW_GROUPS, MANY_GROUPS = 5, 10
# The chances of a false alarm that are accepted.
SLIGHT, FAIR, STRONG, CERTAIN = 0.2, 0.05, 0.01, 0.001


@dataclass
class Structure:
    """`groups` numbers each row's group, for up to two columns; folds follow the first.

    `series` numbers each row's series, if its residuals carry over from one time to the next. They
    are told apart by the column `series_by`. `left_out` are columns that the residuals follow.
    """

    groups: dict[Any, np.ndarray] = field(default_factory=dict)
    timeline: Timeline | None = None
    series: np.ndarray | None = None
    series_by: Any = None
    left_out: list[Any] = field(default_factory=list)
    timelines: list[Timeline] = field(default_factory=list)
    groupings: dict[Any, np.ndarray] = field(default_factory=dict)  # Of the sampled rows.
    most_stretches: int = MOST_STRETCHES

    @property
    def fewest_stretches(self) -> int:
        """What is new at each time is nearly independent already, so short stretches will do."""
        return 6 if self.series is None else 12

    @property
    def clusterings(self) -> list[np.ndarray]:
        limits = self.fewest_stretches, self.most_stretches
        in_time = [stretches(self.timeline.times, *limits)] if self.timeline else []
        return [*self.groups.values(), *in_time]


class Suspect(NamedTuple):
    """A column by which the rows may hang together, with its groups in the sampled rows."""

    name: Any
    groups: np.ndarray
    sums: Any
    z: float
    found: bool
    features_follow: bool
    timeline: Timeline | None = None


def numbered(column: pd.Series) -> np.ndarray:
    """Rows with a blank might be anyone's, so they form one group."""
    return pd.factorize(column, use_na_sentinel=False)[0]


def find_structure(residuals: Residuals) -> Structure:
    regression = residuals.regression
    request, rows = regression.request, regression.table.rows
    search = _Search(residuals)
    structure = Structure(timelines=search.timelines, groupings=search.groupings)
    told = [
        Suspect(name, search.groups_of(name), None, 0, True, True)
        for name in request.names("groups")
    ]
    if (name := request.options.get("time", False)) is not False:
        if not (line := read_times(rows[name], vouched=True)):
            raise question(
                f"{named(name)} cannot be put in order of time: that takes at least three "
                "different dates or numbers.",
                {"To go on without it": request.line(time=None)},
            )
        told.append(Suspect(name, stretches(line.times)[search.rows], None, 0, True, True, line))
    for suspect in search.choose(told):
        if suspect.timeline:
            structure.timeline = suspect.timeline
        else:
            structure.groups[suspect.name] = numbered(rows[suspect.name])
    structure.left_out = [] if structure.clusterings else search.left_out
    if (line := structure.timeline) and not regression.logistic:
        if line.distinct > len(rows) / 2:
            structure.series = np.zeros(len(rows), int)
        elif not structure.groups and (units := search.panel_units(line)):
            structure.series_by, structure.series = units[0], numbered(rows[units[0]])
    if line and structure.series is None and not structure.groups:
        room = room_for_stretches(line.ranks, residuals.raw)
        # A yes or no shows little of the memory that lies behind it.
        structure.most_stretches = min(room, 4) if regression.logistic else room
    return structure


class _Search:
    def __init__(self, residuals: Residuals) -> None:
        self.regression = regression = residuals.regression
        self.request, self.table = regression.request, regression.table.rows
        self.rows = regression.shuffled
        self.basis, self.misses, self.pulls = residuals.sample_fit
        self.level = clues.level_basis(len(self.rows))
        self.left_out: list[Any] = []
        usable = len(self.rows) - self.basis.shape[1] >= 4 and not residuals.exact
        others = [name for name in self.table if name != regression.target and usable]
        lines = (read_times(self.table[name]) for name in others)
        self.timelines = [line for line in lines if line and not self._ranks_target(line)]
        self.timelines.sort(key=lambda line: (not names_a_time(line.name), -line.distinct))
        self.long = [line for line in self.timelines if line.distinct >= MANY_GROUPS]
        taken = [f.name for f in regression.quantities] + [line.name for line in self.long]
        self.groupings = {
            name: groups
            for name in others
            if name not in taken
            and _may_be_groups(self.table[name])
            and 2 <= (groups := self.groups_of(name)).max() + 1 <= 0.95 * len(groups)
            and not self._is_coarser_time(name)
        }

    def groups_of(self, name: Any) -> np.ndarray:
        return numbered(self.table[name].iloc[self.rows])

    def _ranks_target(self, line: Timeline) -> bool:
        """A table that was sorted by its target, and then numbered."""
        if names_a_time(line.name) or self.table[line.name].dtype.kind not in "iuf":
            return False
        steps = np.diff(self.regression.observed[np.argsort(line.times)])
        return bool((steps >= 0).all() or (steps <= 0).all())

    def _is_coarser_time(self, name: Any) -> bool:
        short = [line for line in self.timelines if line.name == name]
        return any(clues.lies_in(line.ranks, one.times) for line in self.long for one in short)

    def panel_units(self, line: Timeline) -> list[Any]:
        """The columns whose values each have one row at each of several shared times."""
        ranks = line.ranks[self.rows]
        return [
            name
            for name, groups in self.groupings.items()
            if line.distinct <= len(self.table) / 2
            and pd.Index(groups.astype(np.int64) * len(self.table) + ranks).is_unique
        ]

    def choose(self, told: list[Suspect]) -> list[Suspect]:
        """The clearest way in which rows hang together, and any other that cuts across it."""
        suspects = []
        if "groups" not in self.request.options:
            panels = [name for line in self.timelines for name in self.panel_units(line)]
            suspects += [self._by_group(name, name in panels) for name in self.groupings]
        if "time" not in self.request.options:
            suspects += map(self._by_time, self.long)
        ranked = sorted(filter(None, suspects), key=lambda suspect: -suspect.z)
        chosen = told or [suspect for suspect in ranked if suspect.found][:1]
        if len(chosen) != 1:
            return chosen
        first = chosen[0]
        if not (told or first.timeline):
            for wider in sorted(ranked, key=lambda suspect: -suspect.groups.max()):
                if not wider.timeline and self._binds(first.groups, wider):
                    first = wider
        return [first, *[other for other in ranked if self._crosses(first, other)][:1]]

    def _by_group(self, name: Any, panel: bool) -> Suspect | None:
        groups, column = self.groupings[name], self.table[name]
        count, sums, is_unit = groups.max() + 1, clues.group_sums(groups), names_a_unit(name)
        basis, level, is_scale = self.basis, self.level, False
        numeric = column.dtype.kind in "iuf"
        if numeric and not (is_unit or panel):
            # An age or a score that was left out also repeats, but residuals follow it smoothly.
            sizes = np.bincount(groups)
            is_scale = count < MANY_GROUPS and sizes.max() > 4 * sizes.min() and column.min() <= 1
            trend = stats.zscore(column.iloc[self.rows].astype(float).fillna(column.median()))
            trend = np.vander(trend, 2 if count < MANY_GROUPS else 3)
            if (
                count < FEW_GROUPS
                or names_a_quantity(name)
                or _explains(sums @ trend, sums @ self.misses)
            ):
                return None
            basis, level = clues.with_columns(basis, trend), clues.with_columns(level, trend)
        places = self.regression.places_of([f for f in self.regression.features if f.name != name])
        design = self.regression.sample[:, places]
        follow = clues.beyond(clues.surprise(design, level, sums), CERTAIN)
        fixed = follow and any(clues.lies_in(groups, feature) for feature in design.T)
        is_feature = name in self.request.features
        z = 0.0 if is_feature else float(clues.surprise(self.misses, basis, sums))
        slopes = clues.agreement(self.pulls[:, places] * self.misses[:, None], groups)
        if fixed or panel or (follow and count >= MANY_GROUPS and (is_unit or not numeric)):
            chance = SLIGHT
        elif is_unit or (follow and not numeric):
            chance = FAIR
        else:
            chance = (FAIR if count >= MANY_GROUPS or follow else STRONG) / len(self.groupings)
        differ = clues.beyond(slopes, chance if is_feature else chance / 2)
        found = differ or clues.beyond(z, chance if follow else chance / 2)
        # A few values are more often kinds, such as species, than a sample of people or sites.
        if is_scale and not fixed:
            return None
        if count < FEW_GROUPS:
            sampled = (fixed or is_unit) and count > 2 and not (panel or is_feature)
        elif count < MANY_GROUPS and names_a_kind(name):
            sampled = fixed
        else:
            sampled = count >= 8 or is_unit or panel or ((follow or differ) and not is_feature)
        if not sampled:
            large = ((sums @ self.misses) ** 2).sum() > 0.02 * (self.misses @ self.misses)
            if large and clues.beyond(z, STRONG / 2 / len(self.groupings)):
                self.left_out.append(name)
            return None
        return Suspect(name, groups, sums, float(slopes.max(initial=z)), found, follow)

    def _by_time(self, line: Timeline) -> Suspect | None:
        ranks = np.unique(line.times[self.rows], return_inverse=True)[1]
        sums = clues.neighbour_sums(ranks)
        units = [n for n in self.panel_units(line) if self.groupings[n].max() < FEW_GROUPS - 1]
        if units:  # A few long series, side by side.
            sums = clues.neighbour_sums(np.lexsort([ranks, self.groupings[units[0]]]).argsort())
        design = self.regression.sample[:, 1:]
        follow = clues.beyond(clues.surprise(design, self.level, sums), STRONG)
        z = float(clues.surprise(self.misses, self.basis, sums))
        one_by_one = bool(units) or line.distinct > len(self.table) / 2
        chance = (2 * FAIR if one_by_one else FAIR) if follow else STRONG / len(self.long)
        found = clues.beyond(z, chance)
        if not (follow or one_by_one or self.table[line.name].dtype.kind == "M"):
            self.left_out += [line.name] * found  # Such as the year in which a house was built.
            return None
        return Suspect(line.name, stretches(line.times)[self.rows], sums, z, found, follow, line)

    def _binds(self, groups: np.ndarray, wider: Suspect) -> bool:
        """Whether whole groups, such as classes, are alike within wider ones, such as schools."""
        if wider.groups.max() >= groups.max() or not clues.lies_in(groups, wider.groups):
            return False
        means = clues.membership(groups) / np.bincount(groups)[:, None]
        outer = np.rint(means @ wider.groups).astype(int)
        sums, level = clues.group_sums(outer), clues.level_basis(len(outer))
        design = means @ self.regression.sample[:, 1:]
        shared = np.array([clues.lies_in(wider.groups, x) for x in self.regression.sample.T[1:]])
        follow = shared.any() or clues.beyond(clues.surprise(design, level, sums), STRONG)
        basis = clues.with_columns(level, design[:, shared] / np.ptp(design[:, shared], axis=0))
        z = clues.surprise(means @ self.misses, basis, sums)
        return clues.beyond(z, SLIGHT if follow else STRONG)

    def _crosses(self, first: Suspect, other: Suspect) -> bool:
        """Whether residuals follow `other` within the first's groups, and a feature does too."""
        nested = clues.lies_in(first.groups, other.groups) or clues.lies_in(
            other.groups, first.groups
        )
        if nested or not other.features_follow or (first.timeline and other.timeline):
            return False
        each = clues.group_sums(first.groups)
        both = np.column_stack([self.basis, self.misses])
        both = both - each.T @ (each @ both)
        basis = clues.with_columns(self.level, both[:, :-1])
        return clues.beyond(clues.surprise(both[:, -1], basis, other.sums), FAIR)


def _may_be_groups(column: pd.Series) -> bool:
    if column.dtype.kind == "f":
        return all(part.equals(part.round()) for part in (column.iloc[:100], column))
    return not is_ordered(column) and infer_dtype(column) not in ("mixed", "empty")


def _explains(columns: np.ndarray, values: np.ndarray) -> bool:
    """Whether the columns but the last, which is the intercept, clearly predict the values."""
    full, null = (
        ((values - part @ np.linalg.lstsq(part, values)[0]) ** 2).sum()
        for part in (columns, columns[:, -1:])
    )
    terms, df = columns.shape[1] - 1, len(values) - columns.shape[1]
    return bool((null - full) / terms > full / df * stats.f.isf(STRONG, terms, df))
