"""The comparisons of cases that a model makes, as weighted sums of its coefficients."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from course_lib.models.comparison import anova
from course_lib.own_data.analysis import Analysis
from course_lib.own_data.regression import Feature
from course_lib.own_data.ties import find_ties
from course_lib.own_data.wording import p_words


class Step(NamedTuple):
    """From the reference to another level of a label, or `size` units along a quantity."""

    feature: Feature
    place: int
    size: float

    @property
    def level(self) -> Any:
        return self.feature.levels[1 + self.place - self.feature.place]


class Setting(NamedTuple):
    """A value of a feature, and that feature's columns of the design for it."""

    feature: Feature
    value: Any
    columns: np.ndarray


class Comparison(NamedTuple):
    """A step; in an interaction, `at` one value of the partner, or `across` a step of the partner.

    `extrapolates` says that no rows show both ends of the step at that value.
    """

    step: Step
    contrast: np.ndarray
    at: Setting | None = None
    across: Step | None = None
    extrapolates: bool = False


class Test(NamedTuple):
    """`statistic` is the name and degrees of freedom, such as "F(2, 327)"."""

    statistic: str
    value: float
    p_value: float

    @property
    def words(self) -> str:
        return f"{self.statistic} = {self.value:.2f}, {p_words(self.p_value)}"


def comparisons(analysis: Analysis) -> list[Comparison]:
    """The interaction's come first. A feature that others were calculated from has none."""
    tied = {feature for tie in find_ties(analysis) for feature in (tie.feature, *tie.sources)}
    pair = analysis.interaction.pair if analysis.interaction else ()
    found = [one for f in pair if f not in tied for one in _conditional(analysis, f)]
    each = np.eye(analysis.design.shape[1])
    if (interaction := analysis.interaction) and not tied & set(pair):
        both = product(steps(analysis, interaction.second), steps(analysis, interaction.first))
        for place, (across, step) in zip(interaction.places, both, strict=True):
            found.append(Comparison(step, step.size * across.size * each[place], across=across))
    for feature in analysis.features:
        if feature not in tied and feature not in pair:
            found += [Comparison(s, s.size * each[s.place]) for s in steps(analysis, feature)]
    return found


def estimated(analysis: Analysis, found: list[Comparison]) -> pd.DataFrame:
    """`estimate conf_low conf_high p_value`, in the target's units, per cent or odds ratios."""
    ends = ["estimate", "conf_low", "conf_high"]
    contrasts = np.reshape([one.contrast for one in found], (-1, analysis.design.shape[1]))
    table = analysis.estimates(contrasts)[[*ends, "p_value"]].copy()
    with np.errstate(over="ignore"):
        if analysis.logistic:
            table[ends] = np.exp(table[ends])
        elif analysis.logged:
            table[ends] = 100 * np.expm1(table[ends])
    return table


def steps(analysis: Analysis, feature: Feature) -> list[Step]:
    size = 1 if feature.levels else _natural_step(analysis.design[:, feature.place])
    return [Step(feature, place, size) for place in feature.places]


def _natural_step(values: np.ndarray) -> float:
    """A round difference that real cases show, since 1 may be tiny or beyond the whole range."""
    if np.isin(values, [values.min(), values.max()]).all():
        return float(np.ptp(values))
    step = 10.0 ** np.floor(np.log10(2 * values.std()))
    return float(max(step, 1) if (values % 1 == 0).all() else step)


def settings(analysis: Analysis, feature: Feature) -> list[Setting]:
    """Each level of a label. For a quantity, its quartiles, or all its values if they are few."""
    if feature.levels:
        dummies = np.eye(len(feature.levels))[:, 1:]
        return [Setting(feature, *both) for both in zip(feature.levels, dummies, strict=True)]
    values, column = analysis.design[:, feature.place], analysis.rows[feature.name]
    chosen = np.unique(values)
    if len(chosen) > 3:
        quartiles = np.quantile(values, [0.25, 0.5, 0.75], method="inverted_cdf")
        if column.dtype.kind not in "mM":
            quartiles = quartiles.round(1 - int(np.floor(np.log10(values.std()))))
        chosen = np.unique(quartiles) if np.ptp(quartiles) else chosen[[0, -1]]
    dated = column.dtype.kind in "mM"
    return [
        Setting(feature, column.iloc[(values == x).argmax()] if dated else x, np.array([x]))
        for x in chosen
    ]


def rows_at(analysis: Analysis, setting: Setting) -> np.ndarray:
    return (analysis.design[:, setting.feature.span] == setting.columns).all(axis=1)


def _conditional(analysis: Analysis, feature: Feature) -> Iterator[Comparison]:
    assert analysis.interaction
    partner = analysis.interaction.partner(feature)
    seen = []
    if feature.levels and not partner.levels:
        levels = settings(analysis, feature)
        seen = [analysis.design[rows_at(analysis, level), partner.place] for level in levels]
    for setting, (k, step) in product(
        settings(analysis, partner), enumerate(steps(analysis, feature), 1)
    ):
        row = np.zeros(analysis.design.shape[1])
        row[partner.span] = setting.columns
        beyond = any(not x.min() <= setting.columns[0] <= x.max() for x in seen[: k + 1 : k])
        contrast = step.size * analysis.contrast(step.place, row)
        yield Comparison(step, contrast, at=setting, extrapolates=beyond)


def interaction_test(analysis: Analysis) -> Test | None:
    """Of all its coefficients at once. None if the rows, or their groups, are too few."""
    if not analysis.interaction or analysis.residuals.exact:
        return None
    span, model = analysis.interaction.span, analysis.model
    count = span.stop - span.start
    if analysis.inference:
        # Hotelling's correction: a covariance from few groups makes a plain Wald test too eager.
        df = model.df_coefficients[span].min()
        if (left := df - count + 1) < 1:
            return None
        sizes, errors = np.asarray(model.tvalues)[span], np.asarray(model.bse)[span]
        correlation = np.asarray(model.cov_params())[span, span] / np.outer(errors, errors)
        f = sizes @ np.linalg.pinv(correlation) @ sizes / count * left / df
        return Test(f"F({count}, {left:.1f})", f, stats.f.sf(f, count, left))
    if analysis.logistic and count == 1:  # Wald's, so that it agrees with the one interval.
        z, p = model.tvalues.iloc[span.start], model.pvalues.iloc[span.start]
        return Test("Wald χ²(1)", z**2, p)
    term = next(name for name, at in analysis.fitted.spec.term_name_slices.items() if at == span)
    row = anova(model).loc[term]
    if analysis.logistic:
        return Test(f"likelihood-ratio χ²({count})", row["chi_sq"], row["p_value"])
    return Test(f"F({count}, {model.df_resid:.0f})", row["F"], row["p_value"])
