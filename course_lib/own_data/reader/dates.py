"""Dates, in whichever one form fits the whole column."""

import re

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.column import Column
from course_lib.own_data.reader.report import Report, quoted, stray_cells_error

_ISO = r"\d{4}-\d\d?-\d\d?"
_DATE = (
    rf"(?:{_ISO}|\d{{4}}[/.]\d\d?[/.]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{{4}}|\d\d?/\d\d?/\d\d"
    r"|\d\d\.\d\d\.\d\d|\d\d?[ -][A-Za-z]{3,9}[ -]\d\d(?:\d\d)?|[A-Za-z]{3,9} \d\d?, \d{4})"
    r"(?:[ T]\d\d?:.*)?"
)
_SHAPES = (
    *("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d.%m.%Y", "%m.%d.%Y", "%d.%m.%y", "%m.%d.%y", "%Y/%m/%d", "%Y.%m.%d"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%d %b %y", "%b %d, %Y", "%B %d, %Y"),
)
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def read_dates(cells: pd.Series, day_first: bool | None, report: Report) -> Column | None:
    """None if the cells are not dates."""
    name = str(cells.name)
    shaped = cells[cells.str.fullmatch(_DATE)]
    if len(shaped) <= len(cells) / 2:
        return None
    zoned = bool(shaped.str.contains(r":\d\d(?:\.\d+)? ?(?:Z|[-+]\d\d(?::?\d\d)?)$").any())

    def parse(texts: pd.Series, form: str) -> pd.Series:
        return pd.to_datetime(texts, format=form, errors="coerce", utc=zoned)

    sample = shaped.iloc[:: len(shaped) // 5 + 1]
    forms = [shape + time for shape in _SHAPES for time in _TIMES]
    if any(re.match(_ISO, cell) for cell in sample):
        forms.insert(0, "ISO8601")
    readings = {form: parse(cells, form) for form in forms if parse(sample, form).notna().any()}
    most = max((dates.count() for dates in readings.values()), default=0)
    if most == 0:
        report.note("Kept as text, because the dates are in an unknown form", quoted(name))
        return None
    best = [form for form, dates in readings.items() if dates.count() == most]
    form = best[-1] if day_first is False else best[0]
    if most < len(cells):
        example = cells[readings[form].notna()].iloc[0]
        raise stray_cells_error(cells[readings[form].isna()], f"dates such as {quoted(example)}")

    differ = cells.index[readings[best[0]] != readings[best[-1]]]
    if len(differ) and day_first is None:
        row = differ[0]
        one, other = (f"{readings[f][row].day} {readings[f][row]:%B}" for f in (best[0], best[-1]))
        raise CourseError(
            f"In column {quoted(name)}, {quoted(cells[row])} (row {row}) could be {one} or "
            f"{other}. Pass day_first=True for the first reading or day_first=False for the second."
        )
    if form.startswith(("%d", "%m")):
        report.note(
            f"Read dates with the {'day' if form[1] == 'd' else 'month'} first", quoted(name)
        )
    if "%y" in form:
        report.note("Took two-digit years to lie between 1969 and 2068", quoted(name))
    if zoned:
        report.note("Converted times to UTC", quoted(name))
    step = f".pipe(pd.to_datetime, format={form!r}{', utc=True' * zoned})"
    return Column(readings[form], steps=[step])
