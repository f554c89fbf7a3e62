"""Two libraries behind one face. Each is imported on use, as a browser has only openpyxl."""

import io
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from course_lib.own_data.reader import workbook_parts


class Sheet(NamedTuple):
    rows: list[list[Any]]  # A full rectangle from A1, with "" in empty and error cells.
    merges: list[tuple[int, int, int]]  # As in `Grid`.


class CalamineBook:
    name, limit = "calamine", ""

    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with path.open("rb") as file:
            self._book = CalamineWorkbook.from_filelike(file)
        self.names = self._book.sheet_names
        self.visible = [
            about.name
            for about in self._book.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
        ]

    @staticmethod
    def errors() -> tuple[type[Exception], ...]:
        from python_calamine import CalamineError

        return (CalamineError,)

    def load(self, name: str) -> Sheet:
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges or []
        except TypeError:  # Older releases have no such keyword, and always load them.
            sheet = self._book.get_sheet_by_name(name)
            merged = sheet.merged_cell_ranges or []
        except self.errors():  # Merged cells cannot be had from an .ods file.
            sheet, merged = self._book.get_sheet_by_name(name, load_merged_cells=False), []
        return Sheet(
            sheet.to_python(skip_empty_area=False) if sheet.height else [],
            [(left, top + 1, bottom + 1) for (top, left), (bottom, _) in merged],
        )


class OpenpyxlBook:
    name, limit = "openpyxl", " here, where .xls and .ods files cannot be"

    def __init__(self, path: Path) -> None:
        import openpyxl

        self._path = path
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not used.
            self._book = openpyxl.load_workbook(
                io.BytesIO(path.read_bytes()), read_only=True, data_only=True
            )
        self.names = self._book.sheetnames
        self.visible = [s.title for s in self._book.worksheets if s.sheet_state == "visible"]

    @staticmethod
    def errors() -> tuple[type[Exception], ...]:
        return (OSError,)

    def load(self, name: str) -> Sheet:
        sheet = self._book[name]
        sheet.reset_dimensions()  # The size that a file states is often wrong.
        with warnings.catch_warnings(action="ignore"):
            rows = [
                ["" if cell.value is None or cell.data_type == "e" else cell.value for cell in row]
                for row in sheet.rows
            ]
        for row in rows:
            while row and row[-1] == "":
                row.pop()
        while rows and not rows[-1]:
            rows.pop()
        width = max(map(len, rows), default=0)
        rectangle = [row + [""] * (width - len(row)) for row in rows]
        return Sheet(rectangle, workbook_parts.merges(self._path, name))
