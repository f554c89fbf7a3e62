"""Keeps the rows that are data, and leaves out blanks, footnotes, totals and repeated headings."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import (
    HEAD_ROWS,
    all_start_as_numbers,
    as_rows,
    is_ruled_line,
    is_value,
    is_word,
    stripped,
)
from course_lib.own_data.reader.grid import Grid
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, skipping
from course_lib.own_data.reader.report import Report, quoted
from course_lib.own_data.reader.totals import find_totals
from course_lib.words import listed

_FOOTNOTE = re.compile(r"(sources?|notes?)\b.*\S|[*#†©`]|\(.*\)$", re.IGNORECASE)


def data_rows(grid: Grid, header_rows: list[int], options: Options, report: Report) -> pd.DataFrame:
    header = header_rows[-1]
    body, names = grid.cells.iloc[header:], grid.row(header)
    blank = _rows_equal_to(body, [""] * len(names))
    body = _without(body, [*blank, *options.skip_rows])
    body = _without(body, _hidden(body.index.intersection(grid.hidden), options, report))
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
    headings = (grid.cells.loc[number or body.index[0]] for number in header_rows)
    _check_row_lengths(body, max(headings, key=pd.Series.count), options)
    return _with_merges_filled(body, grid, header, report)


def _without(body: pd.DataFrame, rows: Collection[int]) -> pd.DataFrame:
    return body[~body.index.isin(list(rows))] if len(rows) else body


def _hidden(rows: pd.Index, options: Options, report: Report) -> list[int]:
    """A filter may mark cases that were ruled out, or just the last thing that was looked at."""
    if rows.empty or options.hidden_rows == "keep":
        return []
    if options.hidden_rows is None:
        raise QuestionError(
            f"The sheet has rows that are filtered out or hidden: {listed(rows)}.",
            {
                "to read only those that show": {"hidden_rows": "drop"},
                "to read them all": {"hidden_rows": "keep"},
            },
        )
    report.note("Left out hidden rows", listed(rows))
    return rows.tolist()


def _check_row_lengths(body: pd.DataFrame, header: pd.Series, options: Options) -> None:
    """A row of the wrong length may have its values under the wrong names."""
    width = int(header.notna().sum())
    hint = "If the names or the separator were misjudged, say so with header or separator."
    extra = {i: stripped(body[i]) for i in body.columns[width:]}
    long = body.index[np.any([cells != "" for cells in extra.values()], axis=0)] if extra else []
    if len(long):
        left_over = next(filter(None, (cells[long[0]] for cells in extra.values())))
        # R writes no heading over its row names.
        one_more = len(extra) == 1 and body[width].notna().all() and body[0].is_unique
        named_rows = {"if each row starts with its own name": {"row_names": True}}
        raise QuestionError(
            f"Row {long[0]} has more cells than the {width} names in row {header.name}: "
            f"{quoted(left_over)} is left over. In the file, put quotes round any value with a "
            f"separator in it, or add the missing name. {hint}",
            (named_rows if one_more and header.name == 1 and not options.row_names else {})
            | (skipping(pd.Index(long)) if len(long) < len(body) else {}),
        )
    named = np.flatnonzero(stripped(header) != "")
    short = body.index[body[named[-1]].isna()] if len(named) else []
    if len(short) and not options.pad_rows:
        raise QuestionError(
            f"Row {listed(short)} has fewer cells than the {named[-1] + 1} names in row "
            f"{header.name}, so it is unclear which value is absent. {hint}",
            {"if it is the last ones": {"pad_rows": True}}
            | (skipping(pd.Index(short)) if len(short) < len(body) else {}),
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
        raise QuestionError(
            f"Row {first} may be a total, not a case: it holds {quoted(doubtful[first])}.{others}",
            {"to leave such rows out": {"totals": "drop"}, "if they are data": {"totals": "keep"}},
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
