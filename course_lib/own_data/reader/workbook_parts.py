"""What only the XML inside an .xlsx or .ods file tells quickly: its size and its hidden rows."""

import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from course_lib.own_data.reader.grid import check_shape, check_size
from course_lib.own_data.reader.report import quoted

_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)><[^/]')
_ROW = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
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


def hidden_rows(path: Path, sheet: str) -> list[int]:
    """The rows that a filter or a person has hidden."""
    if not zipfile.is_zipfile(path):
        return []
    with zipfile.ZipFile(path) as archive:
        if "content.xml" in archive.namelist():
            return _hidden_in_ods(archive.read("content.xml"), sheet)
        xml = _sheet_xml(archive, sheet)
    hidden, number = [], 0
    for attributes in _ROW.findall(xml) if re.search(rb'hidden="[1t]', xml) else []:
        stated = re.search(rb'\br="(\d+)"', attributes)
        number = int(stated[1]) if stated else number + 1
        if re.search(rb'hidden="[1t]', attributes):
            hidden.append(number)
    return hidden


def merges(path: Path, sheet: str) -> list[tuple[int, int, int]]:
    with zipfile.ZipFile(path) as archive:
        found = _MERGE.findall(_sheet_xml(archive, sheet))
    return [(_column_number(left) - 1, int(top), int(bottom)) for left, top, bottom in found]


def _sheet_xml(archive: zipfile.ZipFile, sheet: str) -> bytes:
    if "xl/workbook.xml" not in archive.namelist():
        return b""
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    about = next(s for s in book.iterfind(".//{*}sheet") if s.get("name") == sheet)
    link = next(value for key, value in about.items() if key.endswith("}id"))
    target = {item.get("Id"): item.get("Target", "") for item in links}[link]
    return archive.read(target[1:] if target.startswith("/") else f"xl/{target}")


def _hidden_in_ods(xml: bytes, sheet: str) -> list[int]:
    if b":visibility=" not in xml:
        return []
    tables = ElementTree.fromstring(xml).iter(f"{_ODS}table")
    table = next(table for table in tables if table.get(f"{_ODS}name") == sheet)
    hidden, number = list[int](), 1
    for row in table.iter(f"{_ODS}table-row"):
        repeats = int(row.get(f"{_ODS}number-rows-repeated", 1))
        if row.get(f"{_ODS}visibility", "visible") != "visible" and any(map(len, row)):
            hidden += range(number, number + repeats)
        number += repeats
    return hidden


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
