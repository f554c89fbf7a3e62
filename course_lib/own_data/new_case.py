"""A prediction for one new case, and whether the table holds any like it."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy import special, stats

from course_lib.errors import CourseError
from course_lib.models.prediction import design_at, predict
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.page import Page
from course_lib.own_data.ties import find_ties
from course_lib.own_data.wording import cell, named, percent, precision_for, rounded, typed
from course_lib.words import as_typed, listed

USUAL_SHARE = 0.99


def _typical_case(analysis: Analysis) -> dict[Any, Any]:
    """A real row from near the middle of the table, in values that can be typed."""
    place = analysis.shuffled[_remoteness(analysis, analysis.sample).argmin()]
    return {f.name: typed(analysis.rows[f.name].iloc[place]) for f in analysis.features}


def checked_case(analysis: Analysis, case: Any) -> tuple[dict[Any, Any], np.ndarray]:
    """The case, and its row of the design matrix."""
    require_analysis(analysis)
    names = [feature.name for feature in analysis.features]
    case = case.to_dict() if isinstance(case, pd.Series) else case
    if not isinstance(case, Mapping):
        problem = "Give the case as a dictionary."
    elif absent := [name for name in names if name not in case]:
        problem = f"The case has no value for {listed(absent, 12, as_typed)}."
    elif extra := [name for name in case if name not in names]:
        problem = f"The model does not use {listed(extra, 12, as_typed)}."
    elif unusable := [name for name in names if np.ndim(case[name]) or pd.isna(case[name])]:
        problem = f"The case needs exactly one value for {listed(unusable, 12, as_typed)}."
    else:
        # A TRUE/FALSE column with a blank is read as text.
        case = dict(case) | {
            f.name: str(case[f.name])
            for f in analysis.labels
            if isinstance(case[f.name], bool | np.bool_) and str(case[f.name]) in f.levels
        }
        (row,) = design_at(analysis.fitted, pd.DataFrame([dict(case)]))
        _check_ties(analysis, row)
        return dict(case), row
    raise CourseError(
        f"{problem} Copy this one from your table, and change its values:\n"
        f"case = {_typical_case(analysis)!r}"
    )


def _check_ties(analysis: Analysis, row: np.ndarray) -> None:
    for tie in find_ties(analysis):
        place, due = tie.feature.place, tie.value_at(analysis.sample, row[None]).item()
        if abs(row[place] - due) > (slack := 1e-3 * analysis.sample[:, place].std()):
            raise CourseError(
                f"In your table, {tie.feature.name!r} can be calculated from "
                f"{listed(as_typed(source.name) for source in tie.sources)}. For this case it "
                f"would be {cell(due if abs(due) > slack / 1000 else 0)}, not {cell(row[place])}. "
                "Change the case so that they agree."
            )


def predict_case(analysis: Analysis, case: Mapping[Any, Any]) -> Page:
    """`case` has a value for each feature, such as {"water": 12, "soil": "clay"}."""
    case, row = checked_case(analysis, case)
    result = (
        _intervals(analysis, row) if analysis.inference else predict(analysis.model, case).iloc[0]
    )
    result = np.exp(result) if analysis.logged else result
    outside = list(_outside_ranges(analysis, row, case))
    cautions = outside or list(_unusual_combinations(analysis, row, case))
    page = Page(prediction=result, extrapolates=bool(cautions))
    if analysis.logistic:
        fit, low, high = map(percent, result)
        words = f"The probability that {analysis.event_words} is {fit}"
        page.verdict("Prediction", f"{words} (95% interval: {low} to {high}).")
    else:
        fine = precision_for(result["fit"], result["fit"] - result["mean_low"])
        unit = analysis.unit(analysis.target)
        fit, *ends = (rounded(v, min(fine, v) if analysis.logged else fine) for v in result)
        centre = "typical value" if analysis.logged else "mean"
        page.verdict(
            "Prediction",
            f"{named(analysis.target)} is predicted to be {fit}{unit}. The 95% interval for this "
            f"one case is {ends[2]} to {ends[3]}{unit}; for the {centre} of all such cases it is "
            f"{ends[0]} to {ends[1]}{unit}.",
        )
    if analysis.logged:
        page.say(
            "Turning a log back gives a typical value (the geometric mean), not the mean. The mean "
            "of such cases is higher, so do not multiply this up to a total."
        )
    if words := _whose(analysis):
        page.say(words)
    if not cautions:
        return page.say("The case is within the range of the data.")
    words = " ".join([*cautions, "The intervals assume that the pattern still holds out there."])
    topic = "extrapolation" if outside else "several features"
    return page.verdict("This is extrapolation", words, caution=True, topic=topic)


def _intervals(analysis: Analysis, row: np.ndarray) -> pd.Series:
    """As `cl.predict` gives, but with this case's own degrees of freedom and spread."""
    assert analysis.inference
    covariance, (df,) = analysis.inference.errors(row[None])
    params = analysis.inference.params
    centre, error = row @ params, np.sqrt(row @ covariance @ row)
    ends = centre + error * stats.t.ppf([0.5, 0.025, 0.975], df)
    if analysis.logistic:
        return pd.Series(special.expit(ends), ["fit", "mean_low", "mean_high"])
    near = _rows_like(analysis, row)
    design = analysis.design[near]
    misses = analysis.observed[near] - design @ params
    # The fit leans towards its own rows, so their residuals lack the variance of their predictions.
    variance = np.mean(misses**2 + (design @ covariance * design).sum(axis=1))
    cases = min(near.sum(), *(groups.max() + 1 for groups in analysis.inference.clusterings))
    reach = np.hypot(np.sqrt(variance) * stats.t.ppf(0.975, cases - 1), ends[2] - centre)
    names = ["fit", "mean_low", "mean_high", "obs_low", "obs_high"]
    return pd.Series([*ends, centre - reach, centre + reach], names)


def spread_axis(analysis: Analysis) -> tuple[slice | None, int]:
    """The design's columns along which the spread changes, and how many rows show it there."""
    rows = len(analysis.rows)
    enough = min(max(round(rows ** (2 / 3)), 10), rows)
    if not (analysis.spread and (feature := analysis.spread.along)):
        return None, enough
    few_values = feature.levels or analysis.rows[feature.name].nunique() == 2
    return feature.span, 3 if few_values else enough


def _rows_like(analysis: Analysis, row: np.ndarray) -> np.ndarray:
    if not analysis.spread:
        return np.ones(len(analysis.rows), bool)
    span, enough = spread_axis(analysis)
    apart = analysis.design - row
    distance = (
        abs(apart[:, span]).sum(axis=1) if span else abs(apart @ analysis.model.params.values)
    )
    return distance <= np.sort(distance)[enough - 1] * (1 + 1e-9)


def _whose(analysis: Analysis) -> str:
    """Which kind of new case the intervals are for."""
    structure, words = analysis.structure, []
    if new := [name for name in structure.groups if name not in analysis.request.features]:
        words.append(f"This is for a new {listed(new, show=named)}, not one in the table.")
    elif structure.timeline:
        words.append("This makes no use of the latest residuals, as a short-term forecast could.")
    if analysis.spread:
        words.append(f"The spread is that of the rows most like it in {analysis.spread.words}.")
    return " ".join(words)


def _outside_ranges(analysis: Analysis, row: np.ndarray, case: dict[Any, Any]) -> Iterator[str]:
    for feature in analysis.quantities:
        seen, column = analysis.design[:, feature.place], analysis.rows[feature.name]
        if not seen.min() <= row[feature.place] <= seen.max():
            yield (
                f"{named(feature.name)} is {cell(case[feature.name])}, and the data run from "
                f"{cell(column.min())} to {cell(column.max())}."
            )


def _unusual_combinations(
    analysis: Analysis, row: np.ndarray, case: dict[Any, Any]
) -> Iterator[str]:
    matches = {f.name: (analysis.rows[f.name] == case[f.name]).to_numpy() for f in analysis.labels}
    for pair in combinations(matches, 2):
        if not (matches[pair[0]] & matches[pair[1]]).any():
            both = listed(f"{named(name)} is {named(case[name])}" for name in pair)
            yield f"There is no row in which {both}."
            return
    if len(analysis.features) > 1:
        seen = _remoteness(analysis, analysis.sample)
        limit = np.quantile(seen, USUAL_SHARE, method="higher")
        if _remoteness(analysis, row) > limit * (1 + 1e-6):
            yield (
                "Each value is within its own range, but the combination is more unusual than "
                f"that of {USUAL_SHARE:.0%} of the rows."
            )


def _remoteness(analysis: Analysis, rows: np.ndarray) -> np.ndarray:
    """The part of leverage that is due to the numeric features, given the labels.

    Whole leverage would let one rare level set the limit for every case. patsy puts the numeric
    columns and their products last, so their part is the end of the rotated row.
    """
    first = min((feature.place for feature in analysis.quantities), default=rows.shape[-1])
    return ((rows @ np.linalg.inv(analysis.fitted.r)[:, first:]) ** 2).sum(axis=-1)
