"""Keeps the rows that are data, and leaves out blanks, footnotes, totals and repeated headings."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import (
    all_start_as_numbers,
    as_rows,
    is_ruled_line,
    is_value,
    is_word,
    stripped,
)
from course_lib.own_data.reader.grid import HEAD_ROWS, Grid
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, listed, quoted
from course_lib.own_data.reader.totals import find_totals

_FOOTNOTE = re.compile(r"(sources?|notes?)\b.*\S|[*#†©`]|\(.*\)$", re.IGNORECASE)


def data_rows(grid: Grid, header: int, options: Options, report: Report) -> pd.DataFrame:
    body, names = grid.cells.iloc[header:], grid.row(header)
    blank = _rows_equal_to(body, [""] * len(names))
    body = _without(body, [*blank, *options.skip_rows])
    if any(names) and len(repeats := _rows_equal_to(body, names)):
        report.note("Left out rows that repeat the column names", listed(repeats))
        body = _without(body, repeats)
    if len(body) and is_ruled_line(grid.row(body.index[0])):
        report.note("Left out a row of dashes below the names", f"row {body.index[0]}")
        body = body.iloc[1:]
    body = _without(body, _footnotes(body, blank, report))
    if options.totals != "keep" and len(body) > 2:
        body = _without(body, _totals(body, blank, options, report))
    if body.empty:
        raise CourseError("The file has no rows of data below its column names. Check the export.")
    _check_row_lengths(body, grid.cells.loc[header or body.index[0]], options)
    return _with_merges_filled(body, grid, header, report)


def _without(body: pd.DataFrame, rows: Collection[int]) -> pd.DataFrame:
    return body[~body.index.isin(list(rows))] if len(rows) else body


def _check_row_lengths(body: pd.DataFrame, header: pd.Series, options: Options) -> None:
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
    tail = as_rows(body.tail(HEAD_ROWS))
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


def _totals(body: pd.DataFrame, blank: pd.Index, options: Options, report: Report) -> list[int]:
    sure, doubtful = find_totals(body, blank)
    if doubtful and options.totals is None:
        first, *rest = sorted(doubtful)
        others = f" So may: {listed(rest)}." if rest else ""
        raise CourseError(
            f"Row {first} may be a total, not a case: it holds {quoted(doubtful[first])}.{others} "
            "Pass totals='drop' to leave such rows out, or totals='keep' if they are data."
        )
    for number, label in sorted((sure | doubtful).items()):
        report.note("Left out summary rows", f"{quoted(label)} (row {number})")
    return [*sure, *doubtful]


def _with_merges_filled(
    body: pd.DataFrame, grid: Grid, header: int, report: Report
) -> pd.DataFrame:
    """Done last, or a case whose cells all span two rows would count twice."""
    body, merges = body.copy(deep=False), list(grid.merged_values(header, body.index))
    for column in {i for i, *_ in merges}:
        report.note("Repeated the value of merged cells in each of their rows")
        cells = body[column].to_numpy(object)
        for i, first, last, text in merges:
            if i == column:
                cells[first : last + 1] = text
        body[column] = pd.array(cells, dtype=body[column].dtype)
    return body
