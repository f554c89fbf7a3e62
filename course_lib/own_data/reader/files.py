"""Opens a path, and tells a workbook from delimited text by its contents."""

from pathlib import Path

from course_lib.errors import CourseError
from course_lib.own_data.reader.grid import Grid, check_size
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, quoted
from course_lib.own_data.reader.text_files import read_text
from course_lib.own_data.reader.workbooks import read_workbook
from course_lib.words import listed

ANNOUNCED_BYTES = 20_000_000
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TABLE_SUFFIXES = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".sav", ".dta"}


def first_bytes(path: Path) -> bytes:
    """Enough to tell the format, from a file that is there and is not too large."""
    try:
        if not path.is_file():
            raise _no_file_error(path)
        size = path.stat().st_size
        check_size(size, quoted(path.name))
        if size >= ANNOUNCED_BYTES:
            print(f"Reading {quoted(path.name)} ({size / 1e6:,.0f} MB)…", flush=True)
        with path.open("rb") as file:
            return file.read(16)
    except OSError as error:
        raise CourseError(
            f"Could not open {quoted(path.name)} ({error.strerror}). If another program has it "
            "open, close it there and try again."
        ) from error


def read_grid(start: bytes, options: Options, report: Report) -> Grid:
    read = read_workbook if start.startswith(_WORKBOOK_STARTS) else read_text
    return read(options.path, options, report)


def _no_file_error(path: Path) -> CourseError:
    folder = path if path.is_dir() else path.parent
    tables = sorted(p.name for p in folder.glob("*") if p.suffix.lower() in _TABLE_SUFFIXES)
    return CourseError(
        f"There is no file at {str(path)!r}. "
        + (f"Tables in that folder: {listed(tables, show=quoted)}. " if tables else "")
        + f"Give the path to one on this computer, in full or starting from {Path.cwd()}"
    )
