"""Reads a table as people save it, says what it assumed, and asks where it cannot tell."""

import os
from collections.abc import Iterable

import pandas as pd
import pyarrow as pa

from course_lib.own_data.reader.files import read_grid
from course_lib.own_data.reader.header import find_header, name_columns
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.origin import record_rows
from course_lib.own_data.reader.pandas_code import pandas_code
from course_lib.own_data.reader.report import Report
from course_lib.own_data.reader.rows import data_rows
from course_lib.own_data.reader.values import read_columns


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    header: int | str | None = "auto",
    skip_rows: Iterable[int] = (),
    totals: str | None = None,
    pad_rows: bool = False,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[str | float] = (),
    text: Iterable[str] = (),
    numeric: Iterable[str] = (),
    merge_labels: bool = False,
) -> pd.DataFrame:
    """Your CSV, TSV or Excel file as a DataFrame, with its column names as typed.

    Start with the path alone. If the file can be read in two ways, the error names the keyword
    that settles it. Rows count from 1, as in a spreadsheet.

    sheet         the sheet's name, in a workbook with several
    separator     the character between cells, such as ";"
    encoding      the text's encoding, such as "cp1251"
    header        the row with the column names, or None if there is none
    skip_rows     rows to leave out, such as [2] for a row of units
    totals        "drop" or "keep" rows that look like totals
    pad_rows      True if short rows lack only their last values
    decimal       "." or ",": the decimal mark, where 1.200 could be read either way
    day_first     True if 01/02/2024 is in February, False if in January
    missing       more marks for a missing value, such as ["refused", -999]
    text          columns to keep as typed
    numeric       columns that are numbers, despite leading zeros or a -999
    merge_labels  True if "Clay" and "clay" are one group

    What was assumed is printed and kept in `.attrs["notes"]`. Plain pandas code that gives the
    same table is in `.attrs["pandas_code"]`.
    """
    options = Options(**locals())  # At this point, just the arguments.
    report = Report()
    table = _read(options, report)
    pa.default_memory_pool().release_unused()  # The cells' text, before a fit needs the room.
    table.attrs["notes"] = report.notes
    report.print_notes()
    return table


def _read(options: Options, report: Report) -> pd.DataFrame:
    grid = read_grid(options, report)
    header = find_header(grid, options, report)
    body = data_rows(grid, header, options, report)
    names = name_columns(grid.row(header), body, report)
    columns = read_columns(body, names, grid, options, report)
    # Copying costs time, but pandas warns of a wide table that is left in many pieces.
    table = pd.DataFrame(
        {name: column.values.array for name, column in columns.items()}, copy=len(columns) > 50
    )
    table.attrs["pandas_code"] = pandas_code(grid, header, body.index, names, columns)
    table.attrs["numeric"] = options.numeric  # So that no later step asks about their 999 again.
    record_rows(table, body.index)
    return table
