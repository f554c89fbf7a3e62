"""Decides what each column holds: numbers, dates, codes or labels."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from course_lib.errors import CourseError
from course_lib.own_data.reader import labels, missing, numbers
from course_lib.own_data.reader.cells import stripped
from course_lib.own_data.reader.column import Column
from course_lib.own_data.reader.dates import read_dates
from course_lib.own_data.reader.grid import HEAD_ROWS, Grid
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, listed, quoted, stray_cells_error


def read_columns(
    body: pd.DataFrame, names: dict[int, str], grid: Grid, options: Options, report: Report
) -> dict[str, Column]:
    for name in options.text + options.numeric:
        if name not in names.values():
            known = listed(map(quoted, names.values()), 20)
            raise CourseError(f"There is no column {quoted(name)}. The columns are {known}.")
    cells = {i: body[i].rename(name) for i, name in names.items()}

    def read_if_clean(i: int) -> Column | None:
        if options.missing or names[i] in options.text:
            return None
        column = numbers.read_plain(cells[i], i in grid.exact_columns)
        return None if column is None or numbers.are_codes(cells[i]) else column

    def read(i: int, decimal: str | None) -> Column:
        exact = i in grid.exact_columns
        return _read_column(cells[i], exact, replace(options, decimal=decimal), report)

    # Most of a long read is spent here, and pyarrow lets the columns share the cores.
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        clean = dict(zip(names, pool.map(read_if_clean, names), strict=True))
    columns, unsettled = {}, {}
    for i in names:
        report.progress(f"Checking column {i + 1} of {body.shape[1]}")
        try:
            columns[i] = clean[i] or read(i, options.decimal)
        except numbers.AmbiguousMarkError as doubt:
            unsettled[i] = doubt

    # The separator or the other columns may show which decimal mark the file uses.
    shown = {column.decimal for column in columns.values() if column.decimal}
    for i, error in unsettled.items():
        by_separator = grid.separator in (",", " ") and error.mark == "."
        marks = shown | {"."} if by_separator else shown
        if len(marks) != 1:
            raise error
        (mark,) = marks
        columns[i] = read(i, mark)
        if not by_separator:
            report.note(f"Took {mark!r} as the decimal mark, as in other columns", quoted(names[i]))

    by_name = {name: _with_gaps(columns[i], cells[i], options) for i, name in names.items()}
    missing.report_missing(by_name, grid.separator is None, options, report)
    return by_name


def _read_column(raw: pd.Series, exact: bool, options: Options, report: Report) -> Column:
    """The values of the cells that are not missing."""
    name, cells = str(raw.name), raw.fillna("")
    # A long column of labels has few distinct ones, and they alone need inspecting.
    distinct = cells if _has_digits(cells.head(HEAD_ROWS)) else pd.Series(cells.unique())
    if padded := not stripped(distinct).equals(distinct):
        cells = stripped(cells)

    def without(marks: set[str]) -> pd.Series:
        absent = cells.isin(marks | set(options.missing))
        return cells[~absent] if absent.any() else cells

    column = None
    if name in options.text:
        column = labels.as_typed(without({""}))
    elif name in options.numeric or _has_digits(distinct):
        column = _read_digits(without(missing.MISSING_AMONG_VALUES), exact, options, report)
    if column is None:
        present = without(missing.missing_among_labels(cells))
        column = labels.read_labels(present, len(present) == len(cells), options, report)
    return replace(column, padded=padded)


def _read_digits(cells: pd.Series, exact: bool, options: Options, report: Report) -> Column | None:
    """Codes, numbers or dates. None if the cells are none of these."""
    name = str(cells.name)
    if cells.empty:
        return None
    if name not in options.numeric and numbers.are_codes(cells):
        report.note("Kept codes as text (numeric= makes them numbers)", quoted(name))
        return labels.as_typed(cells)
    if column := numbers.read_numbers(cells, exact, options.decimal, report):
        return column
    if name in options.numeric:
        raise stray_cells_error(cells[~cells.str.fullmatch(r"-?\d+([.,]\d+)?")], "numbers")
    return read_dates(cells, options.day_first, report)


def _has_digits(cells: pd.Series) -> bool:
    return bool(cells.str.contains("[0-9]").any())


def _with_gaps(column: Column, cells: pd.Series, options: Options) -> Column:
    """Gives the column a row for every cell, and records the marks that stood in the gaps."""
    if column.values.dtype.kind in "if":
        column.values = missing.without_placeholders(column.values, options)
    if len(column.values) < len(cells):
        column.missing = sorted(stripped(cells.drop(column.values.index)).unique())
        column.values = column.values.reindex(cells.index)
    return column
