"""A prediction for one new case, and whether the table holds any like it."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.models.prediction import design_at, predict
from course_lib.models.terms import listing
from course_lib.own_data.analysis import Analysis, require_analysis
from course_lib.own_data.page import Page
from course_lib.own_data.ties import find_ties
from course_lib.own_data.wording import cell, listed, named, percent, precision_for, rounded

USUAL_SHARE = 0.99


def _typical_case(analysis: Analysis) -> dict[Any, Any]:
    """A real row from near the middle of the table, in values that can be typed."""
    place = analysis.shuffled[_remoteness(analysis, analysis.sample).argmin()]
    return {f.name: typed(analysis.rows[f.name].iloc[place]) for f in analysis.features}


def typed(value: Any) -> Any:
    """The value as a Python literal."""
    value = value.item() if isinstance(value, np.generic) else value
    return value if isinstance(value, str | int | float) else str(value)


def checked_case(analysis: Analysis, case: Any) -> tuple[dict[Any, Any], np.ndarray]:
    """The case, and its row of the design matrix."""
    require_analysis(analysis)
    names = [feature.name for feature in analysis.features]
    case = case.to_dict() if isinstance(case, pd.Series) else case
    if not isinstance(case, Mapping):
        problem = "Give the case as a dictionary."
    elif absent := [name for name in names if name not in case]:
        problem = f"The case has no value for {listing(absent)}."
    elif extra := [name for name in case if name not in names]:
        problem = f"The model does not use {listing(extra)}."
    elif unusable := [name for name in names if np.ndim(case[name]) or pd.isna(case[name])]:
        problem = f"The case needs exactly one value for {listing(unusable)}."
    else:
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
                f"{listing([source.name for source in tie.sources])}. For this case it would be "
                f"{cell(due if abs(due) > slack / 1000 else 0)}, not {cell(row[place])}. "
                "Change the case so that they agree."
            )


def predict_case(analysis: Analysis, case: Mapping[Any, Any]) -> Page:
    """`case` has a value for each feature, such as {"water": 12, "soil": "clay"}."""
    case, row = checked_case(analysis, case)
    result = predict(analysis.model, case).iloc[0]
    outside = list(_outside_ranges(analysis, row, case))
    cautions = outside or list(_unusual_combinations(analysis, row, case))
    page = Page(prediction=result, extrapolates=bool(cautions))
    if analysis.logistic:
        fit, low, high = map(percent, result)
        words = f"The probability that {analysis.event_words} is {fit}"
        page.verdict("Prediction", f"{words} (95% interval: {low} to {high}).")
    else:
        fine = precision_for(result["fit"], result["mean_high"] - result["fit"])
        unit = analysis.unit(analysis.target)
        fit, *ends = (rounded(value, fine) for value in result)
        page.verdict(
            "Prediction",
            f"{named(analysis.target)} is predicted to be {fit}{unit}. The 95% interval for this "
            f"one case is {ends[2]} to {ends[3]}{unit}; for the mean of all such cases it is "
            f"{ends[0]} to {ends[1]}{unit}.",
        )
    if not cautions:
        return page.say("The case is within the range of the data.")
    words = " ".join([*cautions, "The intervals assume that the pattern still holds out there."])
    lesson = "02_prediction" if outside else "05_multiple_features"
    return page.verdict("This is extrapolation", words, caution=True, lesson=lesson)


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
    columns last, so their part is the end of the rotated row.
    """
    first = rows.shape[-1] - len(analysis.quantities)
    return ((rows @ np.linalg.inv(analysis.fitted.r)[:, first:]) ** 2).sum(axis=-1)
