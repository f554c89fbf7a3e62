"""What is worth a second look in a fit.

A pattern is reported only if it is both unlikely to be chance and large enough to matter. The
first rule keeps small sound tables quiet, and the second huge ones.
"""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import stats

from course_lib.own_data.analysis import Analysis
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.spread import FALSE_ALARMS, plainly_uneven
from course_lib.own_data.wording import named
from course_lib.words import listed


class Finding(NamedTuple):
    heading: str
    words: str
    topic: str = "assumptions"


def find(analysis: Analysis, residuals: Residuals) -> list[Finding]:
    if residuals.exact:
        words = "The features give the target exactly. Was one of them calculated from it?"
        return [Finding("A perfect fit", words, "overfitting")]
    patterns = [_influence, _curves]
    if not analysis.logistic:
        patterns += [_uneven_spread, _odd_shape]
    found = [finding for check in patterns for finding in check(analysis, residuals)]
    return [*_hanging_together(analysis), *found, *_overlap(analysis), *_thin_data(analysis)]


def _hanging_together(analysis: Analysis) -> Iterator[Finding]:
    structure = analysis.structure
    if structure.groups:
        yield Finding(
            "Rows in groups",
            f"{analysis.allowance} If the groups are kinds that you want to compare, and not "
            "people or sites, make that column a feature. The other checks here take each row "
            "on its own, so they may raise false alarms.",
            "grouped rows",
        )
    elif structure.timeline:
        yield Finding(
            "Rows in time",
            f"{analysis.allowance} The plots and the other checks are of the ordinary fit, in "
            "which a slow drift can pass for a curve.",
        )
    if structure.left_out:
        yield Finding(
            "A column left out",
            f"The residuals differ with {listed(structure.left_out, show=named)}, which the model "
            "does not use. A feature that goes with such a column takes some of its credit. Try "
            "it as a feature or, if it names people or sites, as the groups.",
            "several features",
        )


def _curves(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    """Would a squared term, of a feature or of the prediction, take up much of the residuals?"""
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
            f"The residuals bend along {listed(names) or 'the predictions'}, so the model runs too "
            "high in some places and too low in others. Try a square or an interaction."
            f"{_offer_log(analysis, 'straighten it')}",
            "curves",
        )


def _offer_log(analysis: Analysis, gain: str) -> str:
    possible = not (analysis.logistic or analysis.logged) and analysis.observed.min() > 0
    return f" A log of the target (log_target=True) may {gain}." if possible else ""


def _influence(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    def rows_where(flagged: np.ndarray, size: np.ndarray) -> str:
        places = np.flatnonzero(flagged)
        return analysis.request.rows(analysis.rows.index[places[np.argsort(-size[places])]])

    if (steering := residuals.cooks > 1).any():
        yield Finding(
            "Influence",
            f"The fit leans heavily on {rows_where(steering, residuals.cooks)} (Cook's "
            "distance above 1). Check the values, and fit with and without.",
        )
    df = analysis.ordinary.df_resid
    if analysis.logistic or df < 2:
        return
    # The limit for a residual judged against the other rows, on the scale of those that we have.
    limit = max(5, stats.t.isf(FALSE_ALARMS / 2 / len(analysis.rows), df - 1))
    sizes = abs(residuals.standardised)
    if (far := (sizes > limit * np.sqrt(df / (df - 1 + limit**2))) & ~steering).any():
        yield Finding(
            "Outliers",
            f"The residual is far larger in {rows_where(far, sizes)} than in the rest. Look "
            "for a typing slip or a change of units; do not delete a true value.",
        )


def _uneven_spread(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    if plain := plainly_uneven(residuals):
        spread, ratio = plain
        times = f"{ratio:.1f}" if ratio < 100 else "over 100"
        allowed = "allow" if analysis.spread else "do not allow"
        yield Finding(
            "Uneven spread",
            f"The residuals are {times} times as wide at some values of {spread.words} as at "
            f"others. The intervals on this page {allowed} for that."
            f"{_offer_log(analysis, 'even it out')}",
        )
    elif analysis.spread and not analysis.structure.clusterings:
        yield Finding("Uneven spread", analysis.allowance)


def _odd_shape(analysis: Analysis, residuals: Residuals) -> Iterator[Finding]:
    misses = residuals.standardised[residuals.sampled[:5000]]
    if len(misses) < 8 or stats.shapiro(misses).pvalue >= FALSE_ALARMS:
        return
    if (skewed := abs(stats.skew(misses)) > 0.8) or stats.kurtosis(misses) > 2:
        yield Finding(
            "Residuals that are not normal",
            f"The residuals {'are lopsided' if skewed else 'have long tails'}. With many rows "
            "this hardly affects the coefficients' intervals, but the interval for one new case "
            "relies on a bell shape. A conformal interval does not.",
            "intervals",
        )


def _overlap(analysis: Analysis) -> Iterator[Finding]:
    # Below the intercept's row, R holds the centred columns' lengths and angles.
    # A product always overlaps its own features, which does no harm, so it is left out.
    places = [place for feature in analysis.features for place in feature.places]
    centred = np.linalg.qr(analysis.fitted.r[1:, places], mode="r")
    inflation = (np.linalg.inv(centred / np.linalg.norm(centred, axis=0)) ** 2).sum(axis=1)
    high = list(compress(places, inflation > 10))
    if names := [named(f.name) for f in analysis.quantities if f.place in high]:
        yield Finding(
            "Features that overlap",
            f"The other features account for over 90% of the variation in {listed(names)}. That "
            "widens the intervals of the slopes concerned, and does little harm to predictions.",
            "several features",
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
            "overfitting",
        )
    for feature in analysis.labels:
        counts = analysis.rows[feature.name].value_counts(sort=False)
        if len(rare := counts.index[counts < 5]):
            yield Finding(
                "Rare levels",
                f"In {named(feature.name)}, fewer than five rows have {listed(map(named, rare))}. "
                "Comparisons with such a level are rough. Consider merging it with a similar one.",
                "categories",
            )
    if analysis.interaction and all(feature.levels for feature in analysis.interaction.pair):
        pair = [feature.name for feature in analysis.interaction.pair]
        counts = analysis.rows[pair].value_counts(sort=False)
        if rare := [f"{named(a)} with {named(b)}" for a, b in counts.index[counts < 5]]:
            yield Finding(
                "Rare combinations",
                f"Fewer than five rows have {listed(rare)}. The interaction gives each combination "
                "an estimate of its own, so those are rough.",
                "curves",
            )
    if (lost := 1 - used / analysis.table.given_rows) > 0.1:
        yield Finding(
            "Many rows dropped",
            f"Blanks removed {lost:.0%} of the rows. If those differ from the rest, the model "
            "describes only the kind of case that gets fully recorded.",
            "missing values",
        )
