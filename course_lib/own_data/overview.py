"""A first look at a table: how each column was read. It needs neither statsmodels nor scipy."""

from typing import Any

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data import thumbnails
from course_lib.own_data.page import Page
from course_lib.own_data.wording import cell, named
from course_lib.words import listed

MOST_COLUMNS, MOST_CHARTS, FIRST_ROWS = 100, 12, 3
_KINDS = {"i": "numbers", "u": "numbers", "f": "numbers", "M": "dates", "m": "durations"}


def require_table(data: Any) -> None:
    if not isinstance(data, pd.DataFrame):
        raise CourseError('This needs a table. Make one first: data = cl.read_table("file.csv").')


def preview(data: pd.DataFrame) -> Page:
    """Charts of the first columns; each column's kind, values and blanks; and the first rows."""
    require_table(data)
    shown, charts, lines = data.iloc[:, :MOST_COLUMNS], [], []
    for place, (name, column) in enumerate(shown.items()):
        kind, values = _contents(column.dropna())
        lines.append((name, kind, _in_words(kind, values), f"{column.isna().sum():,}"))
        if place < MOST_CHARTS:
            charts.append((name, kind, values))
    page, size = Page(), f"{len(data):,} rows and {data.shape[1]:,} columns."
    if charts:
        page.picture(
            thumbnails.draw(charts),
            f"A small chart for {listed((named(name) for name, *_ in charts), MOST_CHARTS)}: "
            "histograms of numbers and dates, and bars for the commonest labels. The table that "
            "follows gives their ranges and counts.",
        )
    if data.shape[1] > MOST_CHARTS:
        listing = f", and the table the first {MOST_COLUMNS}" * (data.shape[1] > MOST_COLUMNS)
        size += f" The charts show the first {MOST_CHARTS}{listing}."
    first = shown.head(FIRST_ROWS).itertuples(index=False)
    return (
        page.say(size)
        .table(["Column", "Read as", "Values", "Blanks"], lines)
        .say("The first rows:")
        .table(list(shown.columns), ([cell(value) for value in row] for row in first))
    )


def _contents(column: pd.Series) -> tuple[str, pd.Series]:
    """Its kind, and its values or, for labels, their counts with the commonest first."""
    if kind := "empty" if column.empty else _KINDS.get(column.dtype.kind):
        return kind, column
    counts = column.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    return "labels", counts[counts > 0]


def _in_words(kind: str, values: pd.Series) -> str:
    if kind != "labels":
        return "" if values.empty else f"{cell(values.min())} to {cell(values.max())}"
    commonest = [f"{named(cell(level))} ({count:,})" for level, count in values.head(4).items()]
    return listed(commonest + [f"{len(values) - 4:,} more"] * (len(values) > 4))
