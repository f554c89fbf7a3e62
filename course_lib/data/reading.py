"""Reads a table as people save it, says what it assumed, and asks where it cannot tell."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from course_lib.data.reader.files import read_grid
from course_lib.data.reader.grid import Grid, is_value, stripped
from course_lib.data.reader.header import find_header, name_columns
from course_lib.data.reader.options import Options
from course_lib.data.reader.report import Report
from course_lib.data.reader.rows import check_row_lengths, data_rows
from course_lib.data.reader.snippet import pandas_code
from course_lib.data.reader.values import read_columns
from course_lib.errors import CourseError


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
    if not isinstance(path, str | os.PathLike):
        raise CourseError('read_table takes the path to a file, as in read_table("plants.csv").')
    options = Options(
        sheet=sheet,
        separator=separator,
        encoding=encoding,
        header=header,
        skip_rows=skip_rows,
        totals=totals,
        pad_rows=pad_rows,
        decimal=decimal,
        day_first=day_first,
        missing=missing,
        text=text,
        numeric=numeric,
        merge_labels=merge_labels,
    )
    report = Report()
    # Windows' "Copy as path" puts quotation marks round it.
    table = _read(Path(os.path.expanduser(os.fspath(path).strip('"'))), options, report)
    pa.default_memory_pool().release_unused()  # The cells' text, before a fit needs the room.
    table.attrs["notes"] = report.notes
    report.print_notes()
    return table


def _read(path: Path, options: Options, report: Report) -> pd.DataFrame:
    grid = read_grid(path, options, report)
    header = find_header(grid, options, report)
    merges = _fill_merged_cells(grid, header)
    typed = stripped(grid.cells.loc[header]).tolist() if header else [""] * grid.cells.shape[1]
    body = data_rows(grid.cells.iloc[header:], typed, options, report)
    check_row_lengths(body, grid.cells.loc[header or body.index[0]], options)

    in_use = {i: name for i, name in enumerate(typed) if name or (stripped(body[i]) != "").any()}
    names = name_columns(in_use, report)
    columns = read_columns(body, names, grid, options, report)
    # Copying costs time, but pandas warns of a wide table that is left in many pieces.
    table = pd.DataFrame(
        {name: column.values.array for name, column in columns.items()}, copy=len(columns) > 50
    )

    # pandas would take a workbook's heading 2020 as a number, not a name.
    header_serves = (
        header > 0
        and list(names.values()) == grid.cells.loc[header].fillna("").tolist()
        and not any(map(is_value, typed))
    )
    skipped = np.ones(len(grid.cells), dtype=bool)
    skipped[body.index - 1] = False
    if header_serves:
        skipped[header - 1] = False
    fills = []
    for i, top, bottom in merges:
        first, last = body.index.slice_locs(top, bottom)
        if i in names and last - first > 1:
            report.note("Repeated the value of merged cells in each of their rows")
            fills.append((names[i], int(first), int(last) - 1))
    table.attrs["pandas_code"] = pandas_code(
        path,
        grid,
        columns,
        positions=None if header_serves else list(names),
        skipped=np.flatnonzero(skipped).tolist(),
        fills=fills,
    )
    return table


def _fill_merged_cells(grid: Grid, header: int) -> list[tuple[int, int, int]]:
    merges = [(i, top, end) for i, top, end in grid.merges if top > header and i in grid.cells]
    for i in {merge[0] for merge in merges}:
        cells = grid.cells[i].to_numpy(object)
        for column, top, bottom in merges:
            if column == i and top <= len(cells):
                cells[top:bottom] = cells[top - 1]
        grid.cells[i] = pd.array(cells, dtype=grid.cells[i].dtype)
    return merges
