"""Reads one sheet of a workbook into cells."""

import datetime
import zipfile
import zlib
from importlib.util import find_spec
from pathlib import Path
from xml.etree.ElementTree import ParseError

from course_lib.errors import CourseError
from course_lib.own_data.reader import workbook_parts
from course_lib.own_data.reader.grid import Grid, as_blocks, as_cells
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError
from course_lib.own_data.reader.report import Report, quoted
from course_lib.own_data.reader.workbook_engines import CalamineBook, OpenpyxlBook, Sheet
from course_lib.words import listed

_DAMAGE = (zipfile.BadZipFile, zlib.error, RuntimeError, KeyError, ParseError)


def read_workbook(path: Path, options: Options, report: Report) -> Grid:
    # Calamine is far quicker and knows more formats, but a browser does not have it.
    engine = CalamineBook if find_spec("python_calamine") else OpenpyxlBook
    errors: tuple[type[Exception], ...] = (*_DAMAGE, *engine.errors())
    try:
        workbook_parts.check_unpacked_size(path)
        book = engine(path)
        name, sheet = _choose_sheet(book, options.sheet, report)
        hidden = workbook_parts.hidden_rows(path, name)
    except errors as error:
        raise CourseError(
            f"{quoted(path.name)} is not a workbook that can be opened{engine.limit}: it may be "
            "damaged, locked with a password, or a zip archive or document. Save the table as "
            ".xlsx or CSV."
        ) from error

    rows = sheet.rows
    return Grid(
        path,
        as_cells(as_blocks((list(map(_as_text, row)) for row in rows), report)),
        {"sheet_name": name, "engine": engine.name},
        exact_columns={
            i for row in rows for i, cell in enumerate(row) if isinstance(cell, float) and cell % 1
        },
        merges=[(left, top, bottom) for left, top, bottom in sheet.merges if bottom > top],
        hidden=hidden,
    )


def _choose_sheet(
    book: CalamineBook | OpenpyxlBook, wanted: str | None, report: Report
) -> tuple[str, Sheet]:
    if wanted is not None and str(wanted) in book.names:
        return str(wanted), book.load(str(wanted))
    sheets = {name: sheet for name in book.visible if (sheet := book.load(name)).rows}
    if not sheets:
        raise CourseError("Every visible sheet of the workbook is empty. Check that it was saved.")
    longest_first = sorted(sheets, key=lambda name: -len(sheets[name].rows))
    if wanted is not None or len(sheets) > 1:
        unknown = f"There is no sheet called {wanted!r}. " if wanted is not None else ""
        raise QuestionError(
            f"{unknown}The sheets with data are {', '.join(map(repr, sheets))}.",
            {f"for {quoted(name)}": {"sheet": name} for name in longest_first[:3]},
        )
    if len(book.names) > 1:
        report.note("Read the only visible sheet with data", listed(sheets, show=quoted))
    return sheets.popitem()


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    if type(cell) is datetime.date:
        return f"{cell} 00:00:00"
    return str(cell)
