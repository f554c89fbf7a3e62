"""A CSV file that a person has saved from a spreadsheet, kept cell for cell."""

import csv
import io
import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from course_lib.errors import CourseError


@dataclass
class Sheet:
    """The first row is the header, and no row is shorter than it."""

    rows: list[list[str]]
    separator: str = ","
    encoding: str = "utf-8-sig"

    def column(self, *titles: str) -> int | None:
        """The place of the first of these titles that it has, in any case."""
        header = [cell.strip().casefold() for cell in self.rows[0]]
        return next((header.index(title) for title in titles if title in header), None)

    def cell(self, row: list[str], *titles: str) -> str:
        return "" if (place := self.column(*titles)) is None else row[place].strip()

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows(self.rows)
        return text.getvalue().encode(self.encoding, "replace")


def read_sheet(path: Path) -> Sheet:
    if not path.is_file():
        raise CourseError(f"There is no file {path}. Check its name.")
    content = path.read_bytes()
    text = UnicodeDammit(content or b"\n", user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    rows: list[list[str]] = []
    with suppress(csv.Error):
        lines = io.StringIO(text.lstrip("\r\n"), newline="")
        rows = list(filter(None, csv.reader(lines, delimiter=separator, strict=True)))
    if not rows or "\0" in text:
        raise CourseError(f'{path} cannot be read as a CSV file. Save it as "CSV UTF-8".')
    rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    is_plain = content.startswith(text[:20].encode())
    return Sheet(rows, separator.replace("\t", ","), "utf-8" if is_plain else "utf-8-sig")


def as_number(cell: str) -> float | None:
    """With a decimal point or a decimal comma."""
    with suppress(ValueError):
        if math.isfinite(number := float(cell.replace(",", "."))):
            return number
    return None
