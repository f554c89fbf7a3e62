"""Finds the rows that sum up other rows, and so are not cases."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np
import pandas as pd

from course_lib.own_data.reader.cells import (
    all_start_as_numbers,
    as_rows,
    is_value,
    is_word,
    stripped,
)
from course_lib.own_data.reader.numbers import possible_readings

_TOTAL = r"(?i)((.* |sub-?)?totals?:?|total \(.*\)|sum:?|summe|gesamt|somme|totale|totaal)"
_SUM = rf"{_TOTAL}|total\b.*"
_SUM_OR_MEAN = (
    rf"{_SUM}|(grand |overall )?(mean|average|avg|moyenne|mittelwert|promedio)( \(.*\))?:?"
)
# The rest of these may also be a person, a state or a grade.
_SUMMARY = (
    rf"{_SUM_OR_MEAN}|(all|overall|median|min(imum)?|max(imum)?|n|count"
    r"|sd|std|std?\.? ?dev\.?|standard deviation):?"
)
_STATISTICS = (np.sum, np.mean, np.median, np.min, np.max, partial(np.std, ddof=1), len)


def find_totals(body: pd.DataFrame, blank: pd.Index) -> tuple[dict[int, str], dict[int, str]]:
    """The rows that are surely summaries and those that may be, each with its label."""
    ending = _Ending(body)
    closing = ending.labelled_summaries()
    # One row called Max that holds the largest value may yet be a person.
    named = len(closing) > 1 or any(re.fullmatch(_SUM_OR_MEAN, text) for text in closing.values())
    adds_up = named and all(ending.agrees(number, min(closing)) for number in closing)
    sure = closing if adds_up else {}
    possible = (closing or ending.other_summaries(blank)) | _subtotals(body)
    return sure, {number: label for number, label in possible.items() if number not in sure}


def _subtotals(body: pd.DataFrame) -> dict[int, str]:
    """Rows anywhere in the table that are called a total."""
    label_columns = [i for i, cell in stripped(body.iloc[0]).items() if is_word(cell)]
    found: dict[int, str] = {}
    for column in {0, *label_columns[:2]}:
        cells = body[column]
        if not all_start_as_numbers(cells):
            distinct = pd.Series(cells.unique())
            labels = stripped(distinct)
            # "Clay total" is a subtotal, but a sentence that ends in the word is not.
            totals = distinct[labels.str.fullmatch(_TOTAL) & (labels.str.count(" ") < 3)]
            if len(totals):
                found |= cells[cells.isin(totals)].to_dict()
    return found


class _Ending:
    """The table's last rows, to be checked against the columns above them."""

    def __init__(self, body: pd.DataFrame) -> None:
        self.body = body
        self.rows = as_rows(body.tail(8))
        self.readings = cache(lambda column: possible_readings(stripped(body[column])))

    def labelled_summaries(self) -> dict[int, str]:
        """Closing rows such as Mean and SD, from the first that its name or numbers give away."""
        labels = self._closing_labels(lambda label: re.fullmatch(_SUMMARY, label))
        for first, label in labels.items():
            if re.fullmatch(_SUM_OR_MEAN, label) or self.agrees(first, first):
                return {number: labels[number] for number in labels if number >= first}
        return {}

    def other_summaries(self, blank: pd.Index) -> dict[int, str]:
        """Closing rows with any label or none, from one that is all sums or means."""
        labels = self._closing_labels(lambda label: True)
        for first in labels:
            cells = self._values(first)
            # An ordinary case may well equal the means to a few figures, but not to many.
            may_be_means = first - 1 in blank or any(_decimals(cell) > 2 for cell in cells.values())
            statistics = (np.sum, np.mean) if may_be_means else (np.sum,)
            if (
                cells
                and first in self.body.index[4:][-3:]
                and all(self._equals(statistics, first, i, first, nonzero=3) for i in cells)
            ):
                unlabelled = "the sum or mean of the rows above"
                return {n: label or unlabelled for n, label in labels.items() if n >= first}
        return {}

    def agrees(self, number: int, end: int) -> bool:
        """Whether most numbers in a labelled row sum up their columns, above row `end`."""
        label = next(filter(is_word, self.rows[number]))
        statistics = (np.sum,) if re.fullmatch(_SUM, label) else _STATISTICS
        matches = [self._equals(statistics, number, i, end) for i in self._values(number)]
        return bool(matches) and sum(matches) >= len(matches) / 2

    def _closing_labels(self, wanted: Callable[[str], object]) -> dict[int, str]:
        """Each row's first word, back to one that is unwanted or is a level of its column."""
        labels = {}
        for number, row in reversed(self.rows.items()):
            label = next(filter(is_word, row), "")
            cells = self.body[row.index(label) if label else 0]
            if not wanted(label) or (label and (cells == cells[number]).sum() > 1):
                break
            labels[number] = label
        return dict(reversed(labels.items()))

    def _values(self, number: int) -> dict[int, str]:
        return {column: cell for column, cell in enumerate(self.rows[number]) if is_value(cell)}

    def _equals(
        self, statistics: Sequence[Callable], number: int, column: int, end: int, nonzero: int = 0
    ) -> bool:
        """Whether a cell is a statistic of its column above row `end`, to the places it shows."""
        rounding = 0.51 * 10.0 ** -_decimals(self.rows[number][column])
        for values in self.readings(column):
            above = values.loc[: end - 1].to_numpy()
            usable = len(above) > 1 and np.count_nonzero(above) >= nonzero
            if usable and number in values.index and np.isfinite(above).all():
                results = [statistic(above) for statistic in statistics]
                if np.isclose(results, values[number], 1e-6, rounding).any():
                    return True
        return False


def _decimals(cell: str) -> int:
    return len(re.sub(r"^[^.,]*$|.*[.,]|\D", "", cell))
