"""Reads a table as people save it, says what it assumed, and asks where it cannot tell."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa

from course_lib.own_data.reader.files import first_bytes, read_grid
from course_lib.own_data.reader.header import find_header, heading_cells, name_columns
from course_lib.own_data.reader.labelled_files import SPSS_START, STATA_START, read_labelled
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.origin import record_rows
from course_lib.own_data.reader.pandas_code import pandas_code
from course_lib.own_data.reader.question import QuestionError
from course_lib.own_data.reader.report import Report
from course_lib.own_data.reader.rows import data_rows
from course_lib.own_data.reader.values import read_columns


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: int | Iterable[int] | str | None = "auto",
    row_names: bool = False,
    skip_rows: Iterable[int] = (),
    hidden_rows: str | None = None,
    totals: str | None = None,
    pad_rows: bool = False,
    decimal: str | None = None,
    decimal_marks: Mapping[str, str] | None = None,
    day_first: bool | None = None,
    year_first: bool = False,
    latest_year: Mapping[str, int] | None = None,
    dates: Iterable[str] = (),
    durations: Mapping[str, str] | None = None,
    missing: Iterable[Any] | Mapping[str, Any] = (),
    text: Iterable[str] = (),
    numeric: Iterable[str] = (),
    merge_labels: bool = False,
) -> pd.DataFrame:
    """Your CSV, Excel, SPSS or Stata file as a DataFrame, with its column names as typed.

    Start with the path alone. If the file can be read in two ways, the error gives a line to
    paste for each. Rows count from 1, as in a spreadsheet.

    sheet          the sheet's name, in a workbook with several
    separator      the character between cells, such as ";"
    encoding       the text's encoding, such as "cp1251"
    header         the row with the column names, rows to join such as [1, 2], or None
    row_names      True if each row starts with a name that has no heading, as R writes
    skip_rows      rows to leave out, such as [2] for a row of units
    hidden_rows    "drop" or "keep" a sheet's filtered and hidden rows
    totals         "drop" or "keep" rows that look like totals
    pad_rows       True if short rows lack only their last values
    decimal        "." or ",": the decimal mark, where 1.200 could be read either way
    decimal_marks  for a column with both marks, those that are decimal: {"area": ".,"}
    day_first      True if 01/02/2024 is in February, False if in January
    year_first     True if 24/01/02 is in 2024
    latest_year    the last year that two digits can mean: with {"born": 1999}, 30 is 1930
    dates          columns of numbers that are dates, such as a spreadsheet's 45322
    durations      whether 5:30 is "h:mm" or "m:ss": {"lap": "m:ss"}
    missing        more marks for no value: {"age": [999]}, or ["refused"] for every column
    text           columns to keep as typed
    numeric        columns that are true numbers, despite leading zeros, labels or a 999
    merge_labels   True if "Clay" and "clay" are one group

    What was assumed is printed and kept in `.attrs["notes"]`. Plain pandas code that gives the
    same table is in `.attrs["pandas_code"]`.
    """
    options = Options(**locals())  # At this point, just the arguments.
    report = Report()
    try:
        table = _read(options, report)
    except QuestionError as question:
        question.advise(options)
        raise
    pa.default_memory_pool().release_unused()  # The cells' text, before a fit needs the room.
    table.attrs["notes"] = report.notes
    table.attrs["numeric"] = options.numeric  # So that no later step asks about their 999 again.
    report.print_notes()
    return table


def _read(options: Options, report: Report) -> pd.DataFrame:
    start = first_bytes(options.path)
    if SPSS_START.match(start) or STATA_START.match(start):
        table = read_labelled(start, options, report)
        record_rows(table, table.index + 1)
        return table
    grid = read_grid(start, options, report)
    header = find_header(grid, options, report)
    body = data_rows(grid, header, options, report)
    names = name_columns(heading_cells(grid, header), body, report)
    columns = read_columns(body, names, grid, options, report)
    # Copying costs time, but pandas warns of a wide table that is left in many pieces.
    table = pd.DataFrame(
        {name: column.values.array for name, column in columns.items()}, copy=len(columns) > 50
    )
    table.attrs["pandas_code"] = pandas_code(grid, header[-1], body.index, names, columns)
    record_rows(table, body.index)
    return table
