"""Keeps the rows that are data, and leaves out blanks, footnotes, totals and repeated headings."""

import re

import numpy as np
import pandas as pd

from course_lib.data.reader.grid import (
    HEAD_ROWS,
    all_start_as_numbers,
    is_value,
    is_word,
    row_texts,
    stripped,
    without,
)
from course_lib.data.reader.options import Options
from course_lib.data.reader.report import Report, listed, quoted
from course_lib.data.reader.totals import without_totals
from course_lib.errors import CourseError

_FOOTNOTE = re.compile(r"(sources?|notes?)\b.*\S|[*#†©`]|\(.*\)$", re.IGNORECASE)


def data_rows(
    body: pd.DataFrame, names: list[str], options: Options, report: Report
) -> pd.DataFrame:
    """`body` is everything below the header, and `names` is the header's cells."""
    blank = _rows_equal_to(body, [""] * body.shape[1])
    body = without(body, [*blank, *options.skip_rows])
    if any(names):
        repeats = _rows_equal_to(body, names)
        body = without(body, repeats)
        if len(repeats):
            report.note("Left out rows that repeat the column names", listed(repeats))
    for number, row in row_texts(body.head(1)).items():
        if not "".join(row).strip("-–—= "):
            report.note("Left out a row of dashes below the names", f"row {number}")
            body = body.iloc[1:]
    body = without(body, _footnotes(body, blank, report))
    if options.totals != "keep" and len(body) > 2:
        body = without_totals(body, blank, options, report)
    if body.empty:
        raise CourseError("The file has no rows of data below its column names. Check the export.")
    return body


def check_row_lengths(body: pd.DataFrame, header: pd.Series, options: Options) -> None:
    """A row of the wrong length may have its values under the wrong names."""
    width = int(header.notna().sum())
    hint = "If the names or the separator were misjudged, pass header= or separator=."
    for column in body.columns[width:]:
        extra = stripped(body[column]).loc[lambda cells: cells != ""]
        if len(extra):
            raise CourseError(
                f"Row {extra.index[0]} has more cells than the {width} names in row {header.name}: "
                f"{quoted(extra.iloc[0])} is left over. Put quotes round any value with a "
                f"separator in it, add the missing name, or pass skip_rows=[{extra.index[0]}]. "
                + hint
            )
    named = np.flatnonzero(stripped(header) != "")
    short = body.index[body[named[-1]].isna()] if len(named) else []
    if len(short) and not options.pad_rows:
        raise CourseError(
            f"Row {listed(short)} has fewer cells than the {named[-1] + 1} names in row "
            f"{header.name}, so it is unclear which value is absent. Correct the file, or pass "
            f"pad_rows=True if it is the last ones, or skip_rows=[{short[0]}]. {hint}"
        )


def _rows_equal_to(body: pd.DataFrame, cells: list[str]) -> pd.Index:
    for column, cell in enumerate(cells):
        if body.empty or (not "+" <= cell < ":" and all_start_as_numbers(body[column])):
            return body.index[:0]
        same = stripped(body[column]) == cell
        body = body if same.all() else body[same]
    return body.index


def _footnotes(body: pd.DataFrame, blank: pd.Index, report: Report) -> list[int]:
    """Closing rows of one cell that is plainly no data, whatever lies in the column above it."""
    tail = row_texts(body.tail(HEAD_ROWS))
    full = [number for number, row in tail.items() if sum(map(bool, row)) > 1]
    if not full:
        return []
    notes: list[int] = []
    for number in (number for number in tail if number > full[-1]):
        column, text = next((i, cell) for i, cell in enumerate(tail[number]) if cell)
        under_numbers = is_value(tail[full[-1]][column]) and len(text.split()) > 2
        set_apart = number - 1 in blank or pd.isna(body.at[number, 1])
        if is_word(text) and (notes or under_numbers or set_apart or _FOOTNOTE.match(text)):
            notes.append(number)
            report.note("Left out notes below the table", f"{quoted(text)} (row {number})")
    return notes
