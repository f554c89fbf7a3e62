"""Lengths of time, such as 1:05:30. A time of day is the time since midnight."""

import pandas as pd

from course_lib.own_data.reader.cells import are_levels, replace_all
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, stray_cells_error
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted

_SHORT = r"\d{1,4}:[0-5]\d(?:\.\d+)?"
_FULL = r"(?:\d{1,4} days?,? )?\d{1,5}:[0-5]\d:[0-5]\d(?:\.\d+)?"
_COMPLETION = {"h:mm": r"\1:00", "m:ss": r"0:\1"}


def read_durations(cells: pd.Series, options: Options, report: Report) -> Reading | None:
    """None if the cells are not lengths of time."""
    name, form = str(cells.name), options.durations.get(cells.name)
    short = cells[cells.str.fullmatch(_SHORT)]
    fits = cells.str.fullmatch(f"(?:{_SHORT}|{_FULL})")
    # A few values that recur are slots in a timetable, or ratios.
    if fits.mean() <= 0.5 or (len(short) and form is None and are_levels(cells, most=10)):
        return None
    if not fits.all():
        raise stray_cells_error(cells[~fits], f"times such as {quoted(cells[fits].iloc[0])}")
    if short.str.contains(".", regex=False).any():
        form = "m:ss"  # Only seconds have fractions.
    if len(short) and form is None:
        raise QuestionError(
            f"In column {quoted(name)}, {quoted(short.iloc[0])} (row {short.index[0]}) can be read "
            "in two ways.",
            {
                "for hours and minutes": {"durations": {name: "h:mm"}},
                "for minutes and seconds": {"durations": {name: "m:ss"}},
                "to keep the cells as typed": {"text": [name]},
            },
        )
    cells, steps = replace_all(cells, {f"^({_SHORT})$": _COMPLETION[form]} if form else {})
    report.note("Read as lengths of time", quoted(name))
    return Reading(pd.to_timedelta(cells), steps=[*steps, ".pipe(pd.to_timedelta)"])
