"""Reads a column of text that is already in a table, as if it had come from a file."""

import inspect
from typing import Any

import pandas as pd

from course_lib.own_data.reader.grid import STORAGE
from course_lib.own_data.reader.options import Options, combined
from course_lib.own_data.reader.question import QuestionError
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report
from course_lib.own_data.reader.table import read_table
from course_lib.own_data.reader.values import read_column, with_gaps

_DEFAULTS = {name: p.default for name, p in inspect.signature(read_table).parameters.items()}
_MOST_QUESTIONS = 2


def readings_of(cells: pd.Series) -> dict[str, Reading]:
    """Each way to read them as numbers, dates or durations, under the case in which it is right."""
    texts = pd.Series(cells.unique(), name="column").astype(pd.StringDtype(STORAGE))
    return _readings(texts, {"path": ""}, [])


def _readings(cells: pd.Series, told: dict[str, Any], cases: list[str]) -> dict[str, Reading]:
    options = Options(**_DEFAULTS | told)
    try:
        reading = with_gaps(read_column(cells, False, options.decimal, options, Report()), cells)
    except QuestionError as doubt:
        found: dict[str, Reading] = {}
        for case, keywords in doubt.answers.items():
            if len(cases) < _MOST_QUESTIONS and not {"text", "skip_rows"} & set(keywords):
                if "decimal" in keywords:
                    case = f"if {keywords['decimal']!r} is the decimal mark"
                found |= _readings(cells, combined(told, keywords), [*cases, case])
        return found
    return {" and ".join(cases): reading} if reading.values.dtype.kind in "ifmM" else {}
