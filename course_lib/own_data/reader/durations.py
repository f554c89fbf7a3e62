"""Lengths of time, such as 1:05:30. A time of day is the time since midnight."""

import pandas as pd

from course_lib.own_data.reader.cells import all_match, are_levels, replace_all
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, stray_cells_error
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted

_SHORT = r"\d{1,4}:[0-5]\d(?:\.\d+)?"
_FULL = r"(?:\d{1,4} days?,? )?\d{1,5}:[0-5]\d:[0-5]\d(?:\.\d+)?"
_CLOCK = r"(?:0?[1-9]|1[0-2]):[0-5]\d(?::[0-5]\d)? ?[AaPp][Mm]"
_HOURS, _MINUTES, _SECONDS = (
    rf"\d+ ?(?:{unit})" for unit in ("h|hrs?|hours?", "m|mins?|minutes?", "s|secs?|seconds?")
)
_SPELT = rf"(?:{_HOURS} ?)?(?:{_MINUTES} ?)?(?:{_SECONDS})?"
# Forms that leave no doubt, and the replacements after which pandas reads them.
_PLAIN_FORMS = {
    _CLOCK: {
        r"^(\d+:\d\d) ?([AaPp])": r"\1:00\2",
        "^12:": "0:",
        r"^(\d+):(\d\d):(\d\d) ?[Aa].$": r"\1h \2m \3s",
        r"^(\d+):(\d\d):(\d\d) ?[Pp].$": r"12h \1h \2m \3s",
    },
    _SPELT: {"([hms])[a-z]+": r"\1"},
}
_COMPLETION = {"h:mm": r"\1:00", "m:ss": r"0:\1"}


def read_durations(cells: pd.Series, options: Options, report: Report) -> Reading | None:
    """None if the cells are not lengths of time."""
    name, form = str(cells.name), options.durations.get(cells.name)
    for shape, respelling in _PLAIN_FORMS.items():
        if all_match(cells, shape) and not are_levels(cells, most=10):
            return _as_durations(cells, respelling, report)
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
    return _as_durations(cells, {f"^({_SHORT})$": _COMPLETION[form]} if form else {}, report)


def _as_durations(cells: pd.Series, respelling: dict[str, str], report: Report) -> Reading:
    cells, steps = replace_all(cells, respelling)
    report.note("Read as lengths of time", quoted(str(cells.name)))
    return Reading(pd.to_timedelta(cells), steps=[*steps, ".pipe(pd.to_timedelta)"])
