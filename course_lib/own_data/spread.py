"""Whether a linear model's residuals are wider in some places than in others."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse, stats

from course_lib.own_data import clues
from course_lib.own_data.regression import Feature
from course_lib.own_data.residuals import Residuals
from course_lib.own_data.wording import named

FALSE_ALARMS = 0.005  # For each kind of pattern, shared among the features.


class Spread(NamedTuple):
    """It changes along a feature or, if that is None, along the prediction."""

    along: Feature | None

    @property
    def words(self) -> str:
        return named(self.along.name) if self.along else "the prediction"


def find_spread(residuals: Residuals, grouped: bool) -> Spread | None:
    """Errors for `grouped` rows allow for any spread, so only a plain one matters there."""
    regression = residuals.regression
    told = regression.request.options.get("spread")
    if regression.logistic or residuals.exact or told == "even":
        return None
    if plain := plainly_uneven(residuals):
        return plain[0]
    if not grouped and (feature := _understated(residuals)):
        return Spread(feature)
    return Spread(None) if told else None


def plainly_uneven(residuals: Residuals) -> tuple[Spread, float] | None:
    """Where the spread differs clearly and by most, and by what ratio."""
    regression, rows = residuals.regression, residuals.sampled
    misses = pd.Series(residuals.standardised[rows])

    def thirds(values: np.ndarray) -> np.ndarray:
        # Tied values share a rank, so a feature with few values still makes groups.
        return np.floor(3 * (stats.rankdata(values[rows]) - 0.5) / len(rows))

    groupings = {Spread(f): thirds(regression.design[:, f.place]) for f in regression.quantities}
    for feature in regression.labels:
        groupings[Spread(feature)] = pd.factorize(regression.rows[feature.name].iloc[rows])[0]
    groupings[Spread(None)] = thirds(residuals.predicted)
    ratios = {}
    for spread, groups in groupings.items():
        parts = [part.to_numpy() for _, part in misses.groupby(groups) if len(part) >= 8]
        widths = [abs(part - np.median(part)).mean() for part in parts]
        large = len(parts) > 1 and max(widths) > 1.5 * min(widths) + 1e-9
        if large and stats.levene(*parts).pvalue < FALSE_ALARMS / len(groupings):
            ratios[spread] = max(widths) / max(min(widths), 1e-12)
    return max(ratios.items(), key=lambda pair: round(pair[1], 6), default=None)


def _understated(residuals: Residuals) -> Feature | None:
    """The feature, if any, whose slope leans on rows with larger residuals than the rest."""
    basis, misses, pulls = residuals.sample_fit
    weights = pulls[:, 1:] ** 2 / (pulls[:, 1:] ** 2).sum(axis=0)
    slack = np.maximum(1 - (basis**2).sum(axis=1), 1e-8)
    ratios = (misses**2 / slack) @ weights * slack.sum() / (misses @ misses)
    for place in np.argsort(-ratios)[:3]:
        sums = sparse.csr_array(sparse.diags(np.sqrt(weights[:, place])))
        z = clues.surprise(misses, basis, sums)
        # Uneven spread misleads most where a few rows carry the slope.
        chance = 0.08 if (weights[:, place] ** 2).sum() > 5 / len(misses) else 0.02
        if ratios[place] > 1.15 and clues.beyond(z, chance / len(ratios)):
            return residuals.regression.feature_at(place + 1)
    return None
