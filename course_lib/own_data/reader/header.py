"""Finds the row of column names, below any titles, and names the columns from it."""

import re
import unicodedata
from statistics import median_high

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import (
    Rows,
    as_rows,
    is_ruled_line,
    is_value,
    is_word,
    stripped,
)
from course_lib.own_data.reader.grid import HEAD_ROWS, Grid
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, quoted


def find_header(grid: Grid, options: Options, report: Report) -> int:
    """The number of the row with the names, or 0 if there is none."""
    if options.header is None:
        return 0
    if options.header != "auto":
        if int(options.header) > len(grid.cells):
            raise CourseError(f"header={options.header}, but there are {len(grid.cells)} rows.")
        return int(options.header)

    head = as_rows(grid.cells.head(HEAD_ROWS))
    rows = {n: row for n, row in head.items() if any(row) and n not in options.skip_rows}
    if not rows:
        raise CourseError(
            "The file is empty, or starts with hundreds of empty rows. Check that it was saved, "
            "or give the row of column names as header=."
        )
    header = _first_full_row(rows)
    below = {n: row for n, row in rows.items() if n > header and not is_ruled_line(row)}
    if below:
        if grid.separator and not options.separator:
            _check_separator(rows[header], next(iter(below.values())))
        _check_names_then_data(header, rows[header], below)
    for number, row in rows.items():
        if number < header:
            first_cell = quoted(next(filter(None, row)))
            report.note(f"Took the names from row {header}, and left out above it", first_cell)
    return header


def _first_full_row(rows: Rows) -> int:
    filled = {number: sum(map(bool, row)) for number, row in rows.items()}
    usual = median_high(filled.values())
    # Titles and footnotes can outnumber the rows of a very short table.
    if sum(count > usual for count in filled.values()) > 2 and usual <= 2:
        usual = median_high(count for count in filled.values() if count > usual)
    for number, row in rows.items():
        unnamed_index = not row[0] and filled[number] == usual - 1
        is_comment = row[0].startswith("# ") and filled[number] != usual
        if not is_comment and (unnamed_index or filled[number] >= max(min(usual, 3), usual * 0.6)):
            return number
    return next(iter(rows))


def _check_separator(names: list[str], first: list[str]) -> None:
    marks = [mark for mark in ";\t|" if mark in names[0] and mark in first[0]]
    words = first[0].split()
    if len(names) == 1 and len(names[0].split()) == len(words) > 1 and is_value(words[-1]):
        marks.append(" ")
    if marks:
        raise CourseError(
            f"The columns did not come apart: the first would be called {quoted(names[0])}. "
            f"Pass separator={marks[0]!r}, or separator=',' if that name is right."
        )


def _check_names_then_data(header: int, names: list[str], below: Rows) -> None:
    numeric = [
        i
        for i, cells in enumerate(zip(*below.values(), strict=True))
        if sum(map(is_value, cells)) > sum(map(is_word, cells))
    ]
    number, first = next(iter(below.items()))
    above, under = [names[i] for i in numeric], [first[i] for i in numeric]
    if any(map(is_value, above)) and not any(map(is_word, above)):
        years_across = len(above) > 1 and _all_years(above) and not _all_years(under)
        if not years_across:
            raise CourseError(
                f"Row {header} looks like data, not column names: it holds "
                f"{quoted(next(filter(is_value, above)))}. Pass header=None if the columns have "
                f"no names, or the row that holds them, as in header={header}."
            )
    if any(map(is_word, under)) and not any(map(is_value, first)):
        raise CourseError(
            f"Rows {header} and {number} both look like headings: row {number} holds "
            f"{quoted(next(filter(is_word, under)))} above numbers. Pass skip_rows=[{number}] if "
            f"it holds units, or header={number} if it holds the names. If it is data, pass "
            f"header={header}."
        )


def _all_years(cells: list[str]) -> bool:
    return all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)


def name_columns(header: list[str], body: pd.DataFrame, report: Report) -> dict[int, str]:
    """A unique name for each column in use, by position. Odd spaces become plain ones."""
    typed = {
        i: unicodedata.normalize("NFC", re.sub(r"\s*[^\S ]\s*", " ", name))
        for i, name in enumerate(header)
        if name or (stripped(body[i]) != "").any()
    }
    names: dict[int, str] = {}
    reserved, used = set(typed.values()), set()
    for i, original in typed.items():
        name = stem = original or f"column_{i + 1}"
        copy = 1
        while name in used or (name != original and name in reserved):
            copy += 1
            name = f"{stem}_{copy}"
        if name != original:
            report.note(f"Named {'repeated' if original else 'unnamed'} columns", quoted(name))
        names[i] = name
        used.add(name)
    return names
