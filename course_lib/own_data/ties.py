"""Features that were calculated from other features: squares, cubes, logs and products.

Such a feature cannot be held equal while its source differs, nor be chosen freely for a new case.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from course_lib.own_data.analysis import Analysis
from course_lib.own_data.regression import Feature

MOST_PAIRED_COLUMNS = 60
_SCREENING_ROWS = 200

Recipe = Callable[..., list[np.ndarray]]
_FROM_ONE: list[Recipe] = [
    lambda x: [x**2],
    lambda x: [np.log(x)],
    lambda x: [x**3],
    lambda x: [x, x**2],
]
_FROM_TWO: list[Recipe] = [lambda a, b: [a * b], lambda a, b: [a, b, a * b]]


class Tie(NamedTuple):
    """`columns` are the places in the design matrix that `recipe` takes."""

    feature: Feature
    sources: list[Feature]
    columns: list[int]
    recipe: Recipe

    def value_at(self, design: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """What the feature must be in `rows`, by the rule that it follows in `design`."""
        seen, new = (_terms(self.recipe, part[:, self.columns]) for part in (design, rows))
        return _fitted_at(seen, design[:, self.feature.span], new)[:, 0]


def find_ties(analysis: Analysis) -> list[Tie]:
    few = analysis.sample[:_SCREENING_ROWS]
    made = few[:, [feature.place for feature in analysis.quantities]]
    ties: dict[int, Tie] = {}
    for columns, recipe in _candidates(analysis):
        terms = _terms(recipe, few[:, columns])
        if not np.isfinite(terms).all():
            continue
        for which in np.flatnonzero(_exact(made, _fitted_at(terms, made, terms))):
            feature = analysis.quantities[which]
            if feature.place in (*columns, *ties):
                continue
            tie = Tie(feature, list(map(analysis.feature_at, columns)), columns, recipe)
            if _holds_throughout(tie, analysis.sample):
                ties[feature.place] = tie
    return list(ties.values())


def _candidates(analysis: Analysis) -> Iterator[tuple[list[int], Recipe]]:
    for recipe in _FROM_ONE:
        yield from (([feature.place], recipe) for feature in analysis.quantities)
    places = sorted(place for feature in analysis.features for place in feature.places)
    if analysis.quantities and len(places) < MOST_PAIRED_COLUMNS:
        for recipe in _FROM_TWO:
            yield from ((list(pair), recipe) for pair in combinations(places, 2))


def _holds_throughout(tie: Tie, design: np.ndarray) -> bool:
    sources = design[:, tie.columns]
    terms = _terms(tie.recipe, sources)
    return bool(
        np.isfinite(terms).all()
        and _exact(design[:, tie.feature.place], tie.value_at(design, design))
        # With no more distinct cases than coefficients, any rule would fit.
        and len(np.unique(sources, axis=0)) > terms.shape[1] + 1
    )


def _terms(recipe: Recipe, sources: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        return np.column_stack(recipe(*sources.T))


def _fitted_at(terms: np.ndarray, targets: np.ndarray, new: np.ndarray) -> np.ndarray:
    centre, size, level = terms.mean(axis=0), np.ptp(terms, axis=0), targets.mean(axis=0)
    size[size == 0] = 1
    weights = np.linalg.lstsq((terms - centre) / size, targets - level)[0]
    return level + (new - centre) / size @ weights


def _exact(values: np.ndarray, fitted: np.ndarray) -> np.ndarray:
    return abs(values - fitted).max(axis=0) <= 1e-8 * np.ptp(values, axis=0)
