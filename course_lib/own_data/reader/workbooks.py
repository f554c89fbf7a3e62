"""Reads one sheet of a workbook into cells."""

import datetime
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from course_lib.errors import CourseError
from course_lib.own_data.reader.grid import Grid, as_blocks, as_cells, check_shape, check_size
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, listed, quoted

# A sheet, and the corners of its merged cells.
_Loaded = tuple[CalamineSheet, list[tuple[tuple[int, int], tuple[int, int]]]]

_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)><[^/]')


def read_workbook(path: Path, options: Options, report: Report) -> Grid:
    try:
        if zipfile.is_zipfile(path):
            _check_unpacked_size(path)
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        sheet, merges = _choose_sheet(workbook, options.sheet, report)
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise CourseError(
            f"{quoted(path.name)} is not a workbook that can be opened: it may be damaged, locked "
            "with a password, or a zip archive or document. Save the table as .xlsx or CSV."
        ) from error

    rows = sheet.to_python(skip_empty_area=False)
    return Grid(
        path,
        as_cells(as_blocks((list(map(_as_text, row)) for row in rows), report)),
        {"sheet_name": sheet.name, "engine": "calamine"},
        exact_columns={
            i for row in rows for i, cell in enumerate(row) if isinstance(cell, float) and cell % 1
        },
        merges=[(left, top + 1, end + 1) for (top, left), (end, _) in merges if end > top],
    )


def _check_unpacked_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        check_size(
            sum(part.file_size for part in archive.infolist()), f"Unpacked, {quoted(path.name)}"
        )
        # A sheet is loaded as a full rectangle, so one far-off cell can exhaust the memory.
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                letters, last_row = set(), 0
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    letters.add(cell[1])
                    last_row = int(cell[2])
                check_shape(last_row, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _choose_sheet(workbook: CalamineWorkbook, name: str | None, report: Report) -> _Loaded:
    if name is not None:
        if str(name) not in workbook.sheet_names:
            raise CourseError(
                f"There is no sheet called {name!r}. Pass one of these as sheet=: "
                f"{listed(map(repr, workbook.sheet_names), 20)}."
            )
        return _load(workbook, str(name))
    visible = {
        about.name: _load(workbook, about.name)
        for about in workbook.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    }
    heights = {name: sheet.height for name, (sheet, _) in visible.items() if sheet.height}
    if not heights:
        raise CourseError("Every visible sheet of the workbook is empty. Check that it was saved.")
    longest = max(heights, key=heights.__getitem__)
    if len(heights) > 1:
        raise CourseError(
            f"The workbook has several sheets: {listed(map(repr, heights), 20)}. "
            f"Choose one, as in sheet={longest!r}."
        )
    if len(workbook.sheet_names) > 1:
        report.note("Read the only visible sheet with data", quoted(longest))
    return visible[longest]


def _load(workbook: CalamineWorkbook, name: str) -> _Loaded:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except TypeError:  # Older releases have no such keyword, and always load them.
        sheet = workbook.get_sheet_by_name(name)
    except CalamineError:  # Merged cells cannot be had from an .ods file.
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges or []


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    if type(cell) is datetime.date:
        return f"{cell} 00:00:00"
    return str(cell)
