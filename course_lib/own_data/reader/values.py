"""Decides what each column holds: numbers, dates, durations, codes or labels."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from course_lib.own_data.reader import labels, missing, numbers
from course_lib.own_data.reader.cells import HEAD_ROWS, MISSING_AMONG_VALUES, stripped
from course_lib.own_data.reader.date_numbers import are_run_together, as_dates
from course_lib.own_data.reader.dates import read_dates
from course_lib.own_data.reader.durations import read_durations
from course_lib.own_data.reader.grid import Grid
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError, ask_together, stray_cells_error
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted


def read_columns(
    body: pd.DataFrame, names: dict[int, str], grid: Grid, options: Options, report: Report
) -> dict[str, Reading]:
    options.check_columns(names.values())
    cells = {i: body[i].rename(name) for i, name in names.items()}

    def read_if_clean(i: int) -> Reading | None:
        if names[i] in options.text or names[i] in options.decimal_marks:
            return None
        if are_run_together(cells[i], options):
            return None
        column = numbers.read_plain(cells[i], i in grid.exact_columns)
        return None if column is None or _are_codes(cells[i], options) else column

    def read(i: int, decimal: str | None) -> Reading | QuestionError:
        try:
            exact = i in grid.exact_columns
            column = clean[i] or read_column(cells[i], exact, decimal, options, report)
            return with_gaps(_without_codes(column, options, report), cells[i])
        except QuestionError as question:
            return question

    clean = dict(zip(names, _on_all_cores(read_if_clean, names), strict=True))
    results = {}
    for i in names:
        report.progress(f"Checking column {i + 1} of {body.shape[1]}")
        results[i] = read(i, options.decimal)

    # The separator or the other columns may show which decimal mark the file uses.
    known = (*clean.values(), *results.values())
    shown = {column.decimal for column in known if isinstance(column, Reading) and column.decimal}
    for i, doubt in results.items():
        if isinstance(doubt, numbers.AmbiguousMarkError):
            by_separator = grid.separator in (",", " ") and doubt.mark == "."
            mark, *rivals = (shown | {"."} if by_separator else shown) or {""}
            if mark and not rivals and not (mark == doubt.mark and doubt.looks_grouped):
                results[i] = read(i, mark)
                if not by_separator:
                    note = f"Took {mark!r} as the decimal mark, as in other columns"
                    report.note(note, quoted(names[i]))

    ask_together([result for result in results.values() if isinstance(result, QuestionError)])
    columns = {names[i]: result for i, result in results.items() if isinstance(result, Reading)}
    missing.report_missing(columns, grid.separator is None, options, report)
    return columns


def _on_all_cores(
    read: Callable[[int], Reading | None], columns: Iterable[int]
) -> list[Reading | None]:
    """Most of a long read is spent here, and pyarrow lets the columns share the cores."""
    if sys.platform == "emscripten":  # A browser has no threads.
        return list(map(read, columns))
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(read, columns))


def read_column(
    raw: pd.Series, exact: bool, decimal: str | None, options: Options, report: Report
) -> Reading:
    """The values of the cells that are not missing, where they are not all plain numbers."""
    name, cells = str(raw.name), raw.fillna("")
    # A long column of labels has few distinct ones, and they alone need inspecting.
    distinct = cells if _has_digits(cells.head(HEAD_ROWS)) else pd.Series(cells.unique())
    if padded := not stripped(distinct).equals(distinct):
        cells = stripped(cells)

    def without(marks: set[str]) -> pd.Series:
        absent = cells.isin(marks | set(options.missing_in(name)))
        return cells[~absent] if absent.any() else cells

    column = None
    if name in options.text:
        column = labels.as_typed(without({""}))
    elif name in options.numeric or _has_digits(distinct):
        present = without(MISSING_AMONG_VALUES)
        tidied = padded or len(present) < len(cells)
        column = _read_digits(present, exact, tidied, decimal, options, report)
    if column is None:
        present = without(missing.missing_among_labels(cells))
        column = labels.read_labels(present, len(present) == len(cells), options, report)
    return replace(column, values=column.values.rename(name), padded=padded)


def _read_digits(
    cells: pd.Series,
    exact: bool,
    tidied: bool,
    decimal: str | None,
    options: Options,
    report: Report,
) -> Reading | None:
    """Codes, numbers, dates or durations, or None. Only `tidied` cells can have become plain."""
    name, marks = str(cells.name), options.decimal_marks.get(cells.name)
    if cells.empty:
        return None
    if are_run_together(cells, options) and (dates := read_dates(cells, options, report)):
        return dates
    if _are_codes(cells, options):
        report.note("Kept codes as text (numeric= makes them numbers)", quoted(name))
        return labels.as_typed(cells)
    plain = numbers.read_plain(cells, exact) if tidied and marks is None else None
    if column := plain or numbers.read_numbers(cells, exact, decimal, marks, report):
        return column
    if name in options.numeric:
        raise stray_cells_error(cells[~cells.str.fullmatch(r"-?\d+([.,]\d+)?")], "numbers")
    return read_dates(cells, options, report) or read_durations(cells, options, report)


def _are_codes(cells: pd.Series, options: Options) -> bool:
    return cells.name not in options.numeric and numbers.are_codes(cells)


def _has_digits(cells: pd.Series) -> bool:
    return bool(cells.str.contains("[0-9]").any())


def _without_codes(column: Reading, options: Options, report: Report) -> Reading:
    """Numbers may stand for no value, or for dates."""
    if column.values.dtype.kind not in "if":
        return column
    column = replace(column, values=missing.without_given_codes(column.values, options))
    if column.values.name in options.numeric or column.values.empty:
        return column
    if dates := as_dates(column, options, report):
        return replace(dates, padded=column.padded)
    missing.ask_about_codes(column.values)
    return column


def with_gaps(column: Reading, cells: pd.Series) -> Reading:
    """Gives the column a row for every cell, and records the marks that stood in the gaps."""
    if len(column.values) < len(cells):
        column.missing = sorted(stripped(cells.drop(column.values.index)).unique())
        column.values = column.values.reindex(cells.index)
    return column
