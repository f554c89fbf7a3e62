"""Dates that were saved as numbers: 20240131, or a spreadsheet's count of days."""

import re
from typing import Any

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import HEAD_ROWS, all_match
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, stray_cells_error
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted

_DATE_HEADING = re.compile(
    r"(?<!to )\b(dates?|dt|datetime|timestamp|dob|birth(day|date)|born|fecha|yyyymm(dd)?)\b|datum\b"
    r"|^(day|week|month|period|when|created|start|end|dato|data)$| (at|on)$"
)
_ID_HEADING = re.compile(r"\b(id|no|nr|number|code)\b")
# The range in which each kind is plausible, and how pandas reads it.
_KINDS: list[tuple[float, float, dict[str, Any]]] = [
    (1800_01_01, 2100_12_31, {"format": "%Y%m%d"}),
    (1900_01, 2100_12, {"format": "%Y%m"}),
    (7_000, 60_000, {"unit": "D", "origin": "1899-12-30"}),
    (6e8, 2.5e9, {"unit": "s"}),
    (6e11, 2.5e12, {"unit": "ms"}),
]


def are_run_together(cells: pd.Series, options: Options) -> bool:
    """Dates such as 31012024 and 240131, whose order is in doubt as if they had their slashes."""
    name = str(cells.name)
    if name in options.numeric or not (name in options.dates or _DATE_HEADING.search(_words(name))):
        return False
    day, month = "(?:0[1-9]|[12][0-9]|3[01])", "(?:0[1-9]|1[0-2])"
    either = f"(?:{day}{month}|{month}{day})"
    with_century = f"(?:{either}|[1-9]{day})(?:19|20)[0-9]{{2}}"
    forms = f"{with_century}|{either}[0-9]{{2}}|[0-9]{{2}}{month}{day}"
    return all_match(cells, forms) and not all_match(cells, f"(?:19|20)[0-9]{{2}}{month}")


def _words(heading: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", heading).lower().strip()


def as_dates(numbers: Reading, options: Options, report: Report) -> Reading | None:
    """None if the numbers are just numbers. Only 20240131 speaks for itself, with no heading."""
    values, name = numbers.values, str(numbers.values.name)
    words = _words(name)
    wanted, headed = name in options.dates, bool(_DATE_HEADING.search(words))
    kinds = _KINDS if wanted or headed else [] if _ID_HEADING.search(words) else _KINDS[:1]
    middle = values.head(HEAD_ROWS).median()
    for low, high, how in kinds:
        if not low <= middle <= high:
            continue
        if "format" in how:
            source, steps = values.astype(str).str.removesuffix(".0"), []
            source = source.where(values.between(low, high))
            if values.dtype.kind == "f":
                steps = [".str.removesuffix('.0')"]
        else:
            source = values.where(values.between(1, 2 * high))
            steps = numbers.steps or [".pipe(pd.to_numeric)"]
        dates = pd.to_datetime(source, errors="coerce", **how)
        share = dates.notna().mean()
        if not wanted and (share < (0.8 if headed else 1) or ("format" in how and numbers.steps)):
            return None
        if not wanted and how != _KINDS[0][2]:
            row = dates.first_valid_index()
            raise QuestionError(
                f"In column {quoted(name)}, {values[row]:.15g} (row {row}) may be a date that was "
                f"saved as a number: {dates[row].day} {dates[row]:%B %Y}.",
                {"if these are dates": {"dates": [name]}, "if not": {"numeric": [name]}},
            )
        if share < 1:
            raise stray_cells_error(values[dates.isna()].map("{:.15g}".format), "dates")
        report.note("Read numbers as dates (numeric= keeps them numbers)", quoted(name))
        keywords = ", ".join(f"{keyword}={value!r}" for keyword, value in how.items())
        return Reading(dates, steps=[*steps, f".pipe(pd.to_datetime, {keywords})"])
    if wanted:
        raise CourseError(
            f"The numbers in column {quoted(name)} are no dates of a known kind, such as 20240131 "
            "or a spreadsheet's 45322. Take it out of dates=."
        )
    return None
