"""Columns that hold amounts in a form that cannot be fitted, and the lines that convert them."""

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import MISSING_AMONG_VALUES, are_levels
from course_lib.own_data.reader.one_column import readings_of
from course_lib.own_data.request import Request, question
from course_lib.own_data.wording import named
from course_lib.words import listed

_HELD = {"M": "dates", "m": "lengths of time"}


def ask_about_text(request: Request, column: pd.Series) -> None:
    """A table that did not come from `read_table` may hold 12,5 or 70 kg or 31/01/2024 as text."""
    name = column.name
    if column.nunique() <= (2 if name == request.target else 10):
        return
    cells = request.data[name].dropna().astype(str).str.strip() if name in request.data else column
    # A few dates that recur are occasions, and can be compared as labels.
    recur = name != request.target and are_levels(column, most=len(column))
    answers, held, words = {}, "numbers", []
    for case, reading in readings_of(cells).items():
        if recur and reading.values.dtype.kind in _HELD:
            return
        held = _HELD.get(reading.values.dtype.kind, held)
        words = [word for word in reading.missing if word not in MISSING_AMONG_VALUES]
        code = f"data[{name!r}].dropna().astype(str).str.strip()"
        if reading.missing:
            code += f".loc[lambda cells: ~cells.isin({reading.missing!r})]"
        code += "".join(reading.steps or [".pipe(pd.to_numeric)"])
        if not request.data.index.is_unique:  # Rows are matched by their labels.
            code = code.replace(".dropna()", ".reset_index(drop=True).dropna()", 1)
            code += ".reindex(range(len(data))).array"
        heading = f"To convert them{', ' * bool(case)}{case}"
        answers[heading] = f"import pandas as pd; {request.after(name, code)}"
    if answers:
        if recur:
            answers["If they are labels"] = request.adding("labels", name)
        rows = request.rows(cells.index[cells.isin(words)]) if words else ""
        also = f", and also {listed(words, show=named)} in {rows}" if words else ""
        raise question(f"{named(name)} holds {held} stored as text{also}.", answers)


def timed_target(request: Request, column: pd.Series) -> CourseError:
    """Dates and durations are predicted as a number of some unit."""
    name, code, since = column.name, f"data[{column.name!r}]", ""
    if column.dtype.kind == "M":
        since = f" since {column.min():%Y-%m-%d}"
        start = str(column.min().normalize())
        code, column = f"({code} - pd.Timestamp({start!r}))", column - pd.Timestamp(start)
    units = ("days", "hours", "minutes")
    usual = column.abs().median()
    unit = next((unit for unit in units if usual >= pd.Timedelta(3, unit)), "seconds")
    made = f"{name} ({unit}{since})"
    line = request.after(made, f"{code} / pd.Timedelta({unit}=1)", target=made)
    return question(
        f"The target {named(name)} holds dates or durations, and a model predicts a number.",
        {f"To predict it in {unit}{since}": f"import pandas as pd; {line}"},
    )
