"""Decides what each column holds, and which of its cells are missing."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa

from course_lib.data.reader import labels, numbers
from course_lib.data.reader.column import Column
from course_lib.data.reader.dates import read_dates
from course_lib.data.reader.grid import HEAD_ROWS, MISSING_AMONG_VALUES, PADDING, Grid, stripped
from course_lib.data.reader.options import Options
from course_lib.data.reader.report import Report, listed, quoted, stray_cells_error
from course_lib.errors import CourseError

_MISSING_CODES = (-99, -999, -9999, -99999, -99.9, -99.99, -999.9)


def read_columns(
    body: pd.DataFrame, names: dict[int, str], grid: Grid, options: Options, report: Report
) -> dict[str, Column]:
    for name in options.text + options.numeric:
        if name not in names.values():
            known = listed(map(quoted, names.values()), 20)
            raise CourseError(f"There is no column {quoted(name)}. The columns are {known}.")

    def read(i: int, decimal: str | None) -> Column:
        report.progress(f"Checking column {i + 1} of {body.shape[1]}")
        cells = body[i].rename(names[i])
        return _read_column(cells, plain[i], decimal, i in grid.exact_columns, options, report)

    def try_plain(i: int) -> pd.Series | None:
        return None if names[i] in options.text else numbers.plain_numbers(body[i])

    # Most of a long read is spent here, and pyarrow lets the columns share the cores.
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        plain = dict(zip(names, pool.map(try_plain, names), strict=True))

    columns, unsettled = {}, {}
    for i in names:
        try:
            columns[i] = read(i, options.decimal)
        except numbers.AmbiguousMarkError as error:
            unsettled[i] = error
    # The other columns may show which decimal mark the file uses.
    shown = {column.decimal for column in columns.values() if column.decimal}
    for i, doubt in unsettled.items():
        marks = shown | {"."} if grid.separator in (",", " ") and doubt.mark == "." else shown
        if len(marks) != 1:
            raise doubt
        (mark,) = marks
        columns[i] = read(i, mark)
        if grid.separator not in (",", " ") or doubt.mark == ",":
            report.note(f"Took {mark!r} as the decimal mark, as in other columns", quoted(names[i]))

    by_name = {name: columns[i] for i, name in names.items()}
    _report_missing(by_name, grid, options, report)
    return by_name


def _read_column(
    raw: pd.Series,
    values: pd.Series | None,
    decimal: str | None,
    exact: bool,
    options: Options,
    report: Report,
) -> Column:
    """`values` is the column as numbers, if every cell is plainly one."""
    name = str(raw.name)
    cells, padded = raw.fillna(""), False
    # A long column of labels has few distinct ones, and they alone need inspecting.
    distinct = cells if _has_digits(cells.head(HEAD_ROWS)) else pd.Series(cells.unique())
    if values is None and not stripped(distinct).equals(distinct):
        cells, padded = stripped(cells), True

    def without(marks: set[str]) -> pd.Series:
        absent = cells.isin(marks | set(options.missing))
        return cells[~absent] if absent.any() else cells

    column = None
    if name in options.text:
        column = labels.as_typed(without({""}))
    elif values is not None and not options.missing:
        column = _read_values(cells, values, decimal, exact, options, report)
    elif name in options.numeric or _has_digits(distinct):
        present = without(MISSING_AMONG_VALUES)
        if len(present):
            values = numbers.plain_numbers(present)
            column = _read_values(present, values, decimal, exact, options, report)
    if column is None:
        present = without(labels.missing_labels(cells))
        if len(present):
            complete = len(present) == len(cells)
            column = labels.read_labels(present, complete, options.merge_labels, report)
        else:
            report.note("Found no values at all in", quoted(name))
            column = Column(pd.Series([], dtype=float), steps=[".astype(float)"])

    if len(column.values) < len(cells):
        column.missing = sorted(cells.drop(column.values.index).unique())
        column.values = column.values.reindex(cells.index)
    if padded:
        _add_stripping(column, raw)
    return column


def _read_values(
    cells: pd.Series,
    plain: pd.Series | None,
    decimal: str | None,
    exact: bool,
    options: Options,
    report: Report,
) -> Column | None:
    """Codes, numbers or dates. None if the cells are none of these."""
    name = str(cells.name)
    if name not in options.numeric and numbers.are_codes(cells):
        report.note("Kept codes as text (numeric= makes them numbers)", quoted(name))
        return labels.as_typed(cells)
    if column := numbers.read_numbers(cells, plain, decimal, exact, report):
        _settle_missing_codes(column, cells, options)
        return column
    if name in options.numeric:
        raise stray_cells_error(cells[~cells.str.fullmatch(r"-?\d+([.,]\d+)?")], "numbers")
    return read_dates(cells, options.day_first, report)


def _has_digits(cells: pd.Series) -> bool:
    return bool(cells.str.contains("[0-9]").any())


def _settle_missing_codes(column: Column, cells: pd.Series, options: Options) -> None:
    """Applies numbers given as `missing`, however spelled, and asks about a lone -999."""
    name = str(cells.name)
    if options.missing:
        given = pd.to_numeric(pd.Series(options.missing), errors="coerce").dropna()
        column.values = column.values[~column.values.isin(given)]
    values = column.values
    lowest = values.min()
    if lowest in _MISSING_CODES and name not in options.numeric:
        others = values[values != lowest]
        if len(others) and lowest < others.min() - np.ptp(others) and others.min() > lowest / 2:
            raise CourseError(
                f"Column {quoted(name)} holds {lowest:g} (row {values.idxmin()}), far below its "
                f"other values. Pass missing=[{lowest:g}] if it means no value, or "
                f"numeric={[name]!r} if it is real."
            )


def _add_stripping(column: Column, raw: pd.Series) -> None:
    if column.steps is None:
        column.steps = [".pipe(pd.to_numeric)"] if column.values.dtype.kind in "if" else []
    unusual = raw.str.contains("[" + "".join(c for c in PADDING if not c.isspace()) + "]").any()
    column.strip = f".str.strip({PADDING!r})" if unusual else ".str.strip()"


def _report_missing(
    columns: dict[str, Column], grid: Grid, options: Options, report: Report
) -> None:
    na_is_missing = any("NA" in column.missing for column in columns.values())
    for name, column in columns.items():
        marks = [quoted(mark) for mark in column.missing if mark]
        if "" in column.missing and (marks or grid.separator is None):
            marks.append("empty cells" if grid.separator else "empty or error cells")
        if marks:
            count = column.values.isna().sum()
            report.note(f"Read {listed(marks)} as missing", f"{count:,} in {quoted(name)}")
        is_label = column.values.dtype.kind == "O" and name not in options.text
        if is_label and (column.values == "NA").any():
            if na_is_missing:
                raise CourseError(
                    f"'NA' means missing elsewhere in this file, but in column {quoted(name)} it "
                    f"may be a code. Pass text={[name]!r} if it is, or missing=['NA'] if not."
                )
            report.note("Kept 'NA' as a code (missing=['NA'] if it is not)", quoted(name))
