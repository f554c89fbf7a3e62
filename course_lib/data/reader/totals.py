"""Finds the rows that sum up other rows, and so are not cases."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib.data.reader.grid import (
    all_start_as_numbers,
    is_value,
    is_word,
    row_texts,
    stripped,
    without,
)
from course_lib.data.reader.numbers import possible_readings
from course_lib.data.reader.options import Options
from course_lib.data.reader.report import Report, listed, quoted
from course_lib.errors import CourseError

_TOTAL = r"(?i)((.* |sub-?)?totals?:?|total \(.*\)|sum:?|summe|gesamt|somme|totale|totaal)"
_SUMMARY = re.compile(rf"{_TOTAL}|total\b.*|(all|overall|mean|average|avg|median|sd|min|max):?")
_STATISTICS = (np.sum, np.mean, np.median, np.min, np.max, lambda values: np.std(values, ddof=1))


def without_totals(
    body: pd.DataFrame, blank: pd.Index, options: Options, report: Report
) -> pd.DataFrame:
    # A closing "Total" or "Mean" goes if the arithmetic shows that it is one.
    closing: dict[int, str] = {}
    for number, row in reversed(row_texts(body.tail(8)).items()):
        label = next(filter(is_word, row), "")
        if not _SUMMARY.fullmatch(label):
            break
        closing[number] = label
    above = without(body, closing)
    totals = {
        number: label
        for number, label in closing.items()
        if len(above) > 1 and _summarises(body.loc[number], above, label)
    }

    # One row called Max that holds the largest value may yet be a person.
    unproven = len(totals) == 1 and not re.match(f"{_TOTAL}|total|mean|av", min(totals.values()))
    totals, doubtful = ({}, totals) if unproven else (totals, {})
    doubtful |= _labelled_totals(without(body, totals))
    doubtful |= _unlabelled_summaries(body, blank)
    if doubtful and options.totals is None:
        others = f" So may: {listed(sorted(doubtful)[1:])}." if len(doubtful) > 1 else ""
        raise CourseError(
            f"Row {min(doubtful)} may be a total, not a case: it holds "
            f"{quoted(doubtful[min(doubtful)])}.{others} Pass totals='drop' to leave such rows "
            "out, or totals='keep' if they are data."
        )
    for number, label in sorted((totals | doubtful).items()):
        report.note("Left out summary rows", f"{quoted(label)} (row {number})")
    return without(body, totals | doubtful)


def _labelled_totals(body: pd.DataFrame) -> dict[int, str]:
    first_row = stripped(body.iloc[0])
    found: dict[int, str] = {}
    for column in {0, *[i for i, cell in first_row.items() if is_word(cell)][:2]}:
        if all_start_as_numbers(body[column]):
            continue
        distinct = pd.Series(body[column].unique())
        labels = stripped(distinct)
        # "Clay total" is a subtotal, but a sentence that ends in the word is not.
        totals = distinct[labels.str.fullmatch(_TOTAL) & (labels.str.count(" ") < 3)]
        if len(totals):
            found |= body[column][body[column].isin(totals)].to_dict()
    return dict(sorted(found.items()))


def _summarises(row: pd.Series, above: pd.DataFrame, label: str) -> bool:
    """Whether most numbers in a labelled row are the sum, mean or similar of their columns."""
    if any((above[i] == label).any() for i in row.index[stripped(row) == label]):
        return False  # "Average" is one of the column's levels.
    statistics = _STATISTICS[:1] if re.match(rf"{_TOTAL}|total", label) else _STATISTICS
    agrees = []
    for column, cell in stripped(row).items():
        if is_value(cell):
            cells = pd.concat(
                [stripped(above[column]), pd.Series([cell], dtype=above[column].dtype)]
            )
            readings = possible_readings(cells)
            agrees.append(any(_ends_on(statistics, values, cell) for values in readings))
    return bool(agrees and np.mean(agrees) >= 0.5)


def _unlabelled_summaries(body: pd.DataFrame, blank: pd.Index) -> dict[int, str]:
    """Closing rows of bare numbers, from one that is the sum or mean of every column it fills."""
    closing = row_texts(body.tail(min(3, max(0, len(body) - 4))))
    for place, (number, row) in enumerate(closing.items(), start=len(body) - len(closing)):
        below = [later for later in closing if later >= number]
        if any(is_word(cell) for later in below for cell in closing[later]):
            continue
        cells = {column: cell for column, cell in enumerate(row) if is_value(cell)}
        # An ordinary case may well equal the means to a few figures, but not to many.
        may_be_means = number - 1 in blank or any(_decimals(cell) > 2 for cell in cells.values())
        statistics = _STATISTICS[: 1 + may_be_means]
        if cells and all(
            any(
                np.count_nonzero(values) > 3 and _ends_on(statistics, values, cell)
                for values in possible_readings(stripped(body[column].iloc[: place + 1]))
            )
            for column, cell in cells.items()
        ):
            return dict.fromkeys(below, "the sum or mean of the rows above")
    return {}


def _decimals(cell: str) -> int:
    return len(re.sub(r"^[^.,]*$|.*[.,]|\D", "", cell))


def _ends_on(statistics: Sequence[Any], values: np.ndarray, last_cell: str) -> bool:
    """Whether the last value is a statistic of the others, to the places that it shows."""
    if len(values) < 3 or not np.isfinite(values).all():
        return False
    rounding = 0.51 * 10.0 ** -_decimals(last_cell)
    return any(np.isclose(each(values[:-1]), values[-1], 1e-6, rounding) for each in statistics)
