"""A first look at a table: how each column was read."""

import pandas as pd

from course_lib.own_data.analysis import require_table
from course_lib.own_data.page import Page
from course_lib.own_data.wording import cell, listed, named

MOST_COLUMNS = 100
FIRST_ROWS = 3


def preview(data: pd.DataFrame) -> Page:
    """Each column's kind, blanks and values, and the first few rows."""
    require_table(data)
    shown = data.iloc[:, :MOST_COLUMNS]
    cut = f" Here are the first {MOST_COLUMNS}." if data.shape[1] > MOST_COLUMNS else ""
    columns = [
        (name, *_contents(column.dropna()), f"{column.isna().sum():,}")
        for name, column in shown.items()
    ]
    first = shown.head(FIRST_ROWS).itertuples(index=False)
    return (
        Page()
        .say(f"{len(data):,} rows and {data.shape[1]:,} columns.{cut}")
        .table(["Column", "Read as", "Values", "Blanks"], columns)
        .say("The first rows:")
        .table(list(shown.columns), ([cell(value) for value in row] for row in first))
    )


def _contents(column: pd.Series) -> tuple[str, str]:
    if column.empty:
        return "empty", ""
    if kind := {"i": "numbers", "u": "numbers", "f": "numbers", "M": "dates", "m": "durations"}.get(
        column.dtype.kind
    ):
        return kind, f"{cell(column.min())} to {cell(column.max())}"
    counts = column.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    counts = counts[counts > 0]
    commonest = [f"{named(cell(level))} ({count:,})" for level, count in counts.head(4).items()]
    others = [f"{len(counts) - 4:,} more"] * (len(counts) > 4)
    return "labels", listed(commonest + others)
