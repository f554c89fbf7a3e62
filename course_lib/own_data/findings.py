"""What is worth a second look in a fit.

A pattern is reported only if it is both unlikely to be chance and large enough to matter. The
first rule keeps small sound tables quiet, and the second huge ones.
"""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from course_lib.own_data.analysis import Analysis
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.wording import cell, listed, named

FALSE_ALARMS = 0.005  # For each kind of pattern, shared among the features.
ASSUMPTIONS = "09_assumptions"


class Finding(NamedTuple):
    heading: str
    words: str
    lesson: str = ASSUMPTIONS


def find(analysis: Analysis, residuals: Residuals) -> list[Finding]:
    if residuals.exact:
        words = "The features give the target exactly. Was one of them calculated from it?"
        return [Finding("A perfect fit", words, "08_explain_or_predict")]
    patterns = [_influence, _curves]
    if not analysis.logistic:
        patterns += [_uneven_spread, _odd_shape]
    found = [finding for check in patterns for finding in check(analysis, residuals)]
    return [*found, *_overlap(analysis), *_thin_data(analysis)]


def _curves(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    """Would a squared term, of a feature or of the prediction, take up much of the misses?"""
    rows = analysis.shuffled
    design, weights = analysis.sample, residuals.weights[rows, None]
    df = len(rows) - design.shape[1] - 1
    if df < 3:
        return
    along = np.column_stack(
        [*(design[:, f.span] for f in analysis.quantities), design @ analysis.fitted.params]
    )
    squares = (along - along.mean(axis=0)) ** 2 * weights
    basis = np.linalg.qr(design * weights)[0]
    both = np.column_stack([squares, residuals.raw[rows, None] / weights])
    *extras, misses = (both - basis @ (basis.T @ both)).T

    def bends(extra: np.ndarray, square: np.ndarray) -> bool:
        if (length := np.linalg.norm(extra)) <= 1e-6 * np.linalg.norm(square):
            return False  # The square of a two-valued feature is nothing new.
        extra = extra / length
        gain = extra @ misses
        if analysis.logistic:
            # The wider of two errors, as either alone is too hopeful where events are rare.
            error = max(1, np.linalg.norm(extra * misses))
            shift = np.sqrt(np.mean((gain * extra * weights[:, 0]) ** 2))
            large = shift > 0.1 * np.mean(weights**2)
        else:
            slack = np.maximum(residuals.slack[rows] - extra**2, 1e-3)
            left = misses - gain * extra
            error = max(np.linalg.norm(extra * left / slack), np.sqrt(left @ left / df))
            large = gain**2 > 0.02 * (misses @ misses)
        return large and abs(gain) > error * stats.t.isf(FALSE_ALARMS / 2 / len(extras), df)

    bent = list(map(bends, extras, squares.T))
    names = [named(feature.name) for feature in compress(analysis.quantities, bent)]
    if any(bent):
        yield Finding(
            "A curve",
            f"The misses bend along {listed(names) or 'the predictions'}, so the model runs too "
            "high in some places and too low in others. Try a log, a square or an interaction.",
            "07_curves_and_interactions",
        )


def _influence(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    def rows_where(flagged: np.ndarray, size: np.ndarray) -> str:
        places = np.flatnonzero(flagged)
        labels = analysis.rows.index[places[np.argsort(-size[places])]]
        return f"{'row' if len(labels) == 1 else 'rows'} labelled {listed(map(cell, labels))}"

    if (steering := residuals.cooks > 1).any():
        yield Finding(
            "Influence",
            f"The fit leans heavily on the {rows_where(steering, residuals.cooks)} (Cook's "
            "distance above 1). Check the values with data.loc[label], and fit with and without.",
        )
    df = analysis.model.df_resid
    if analysis.logistic or df < 2:
        return
    # The limit for a residual judged against the other rows, on the scale of those that we have.
    limit = max(5, stats.t.isf(FALSE_ALARMS / 2 / len(analysis.rows), df - 1))
    sizes = abs(residuals.standardised)
    if (far := (sizes > limit * np.sqrt(df / (df - 1 + limit**2))) & ~steering).any():
        yield Finding(
            "Outliers",
            f"The model misses the {rows_where(far, sizes)} by far more than the rest. Look with "
            "data.loc[label] for a typing slip or a change of units; do not delete a true value.",
        )


def _uneven_spread(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    rows = residuals.sampled
    misses = pd.Series(residuals.standardised[rows])

    def thirds(values: np.ndarray) -> np.ndarray:
        # Tied values share a rank, so a feature with few values still makes groups.
        return np.floor(3 * (stats.rankdata(values[rows]) - 0.5) / len(rows))

    groupings = {"the prediction": thirds(residuals.predicted)}
    for feature in analysis.quantities:
        groupings[named(feature.name)] = thirds(analysis.design[:, feature.place])
    for feature in analysis.labels:
        groupings[named(feature.name)] = pd.factorize(analysis.rows[feature.name].iloc[rows])[0]
    ratios = {}
    for name, groups in groupings.items():
        parts = [part for _, part in misses.groupby(groups) if len(part) >= 8]
        spreads = [(part - part.median()).abs().mean() for part in parts]
        large = len(parts) > 1 and max(spreads) > 1.5 * min(spreads) + 1e-9
        if large and stats.levene(*parts).pvalue < FALSE_ALARMS / len(groupings):
            ratios[name] = max(spreads) / max(min(spreads), 1e-12)
    if ratios:
        worst = max(ratios, key=lambda name: round(ratios[name], 6))
        times = f"{ratios[worst]:.1f}" if ratios[worst] < 100 else "over 100"
        yield Finding(
            "Uneven spread",
            f"The misses are {times} times as wide at some values of {worst} as at others, so the "
            "intervals on this page may be too narrow or too wide. A log of the target may mend "
            "it. Robust (HC3) errors mend the coefficients' intervals, but not those for a case.",
        )


def _odd_shape(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    misses = residuals.standardised[residuals.sampled[:5000]]
    if len(misses) < 8 or stats.shapiro(misses).pvalue >= FALSE_ALARMS:
        return
    if (skewed := abs(stats.skew(misses)) > 0.8) or stats.kurtosis(misses) > 2:
        yield Finding(
            "Misses that are not normal",
            f"The residuals {'are lopsided' if skewed else 'have long tails'}. With many rows "
            "this hardly affects the coefficients' intervals, but the interval for one new case "
            "relies on a bell shape. A conformal interval does not.",
            "04_intervals",
        )


def _overlap(analysis: Analysis) -> Iterator[Finding]:
    # Below the intercept's row, R holds the centred columns' lengths and angles.
    centred = analysis.fitted.r[1:, 1:]
    inflation = (np.linalg.inv(centred / np.linalg.norm(centred, axis=0)) ** 2).sum(axis=1)
    if names := [named(f.name) for f in analysis.quantities if inflation[f.place - 1] > 10]:
        yield Finding(
            "Features that overlap",
            f"The other features account for over 90% of the variation in {listed(names)}. That "
            "widens the intervals of the slopes concerned, and does little harm to predictions.",
            "05_multiple_features",
        )


def _thin_data(analysis: Analysis) -> Iterator[Finding]:
    used, slopes = len(analysis.rows), analysis.design.shape[1] - 1
    events = int(analysis.observed.sum()) if analysis.logistic else 0
    evidence = min(events, used - events) if analysis.logistic else used
    if evidence < (10 if analysis.logistic else 5) * slopes:
        yield Finding(
            "Few rows",
            f"Rows{' with the rarer outcome' * analysis.logistic}: {evidence:,}. Slopes to "
            f"estimate: {slopes:,}. The fit may be following noise, and these checks can see "
            "little. Use fewer features.",
            "08_explain_or_predict",
        )
    for feature in analysis.labels:
        counts = analysis.rows[feature.name].value_counts(sort=False)
        if len(rare := counts.index[counts < 5]):
            yield Finding(
                "Rare levels",
                f"In {named(feature.name)}, fewer than five rows have {listed(map(named, rare))}. "
                "Comparisons with such a level are rough. Consider merging it with a similar one.",
                "06_categorical_features",
            )
    if (lost := 1 - used / analysis.given_rows) > 0.1:
        yield Finding(
            "Many rows dropped",
            f"Blanks removed {lost:.0%} of the rows. If those differ from the rest, the model "
            "describes only the kind of case that gets fully recorded.",
        )
