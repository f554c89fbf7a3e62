"""Splits a CSV, TSV or similar file into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
from bs4 import UnicodeDammit

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import HEAD_ROWS
from course_lib.own_data.reader.grid import TEXT, Grid, as_blocks, as_cells, check_shape
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, quoted

_SEPARATORS = "\t;|,"  # The first wins a tie.
_SAMPLE_BYTES = 100_000
_OTHER_FORMAT = re.compile(
    r'\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table)|(\[\s*)?\{\s*"|\[\s*\[)', re.IGNORECASE
)


def read_text(path: Path, options: Options, report: Report) -> Grid:
    content, encoding = _as_utf8(path, options.encoding)
    sample = content[:_SAMPLE_BYTES].decode(errors="ignore")
    is_binary = len(re.findall("[\0-\x08]", sample)) > len(sample) / 50 + 1
    if is_binary or _OTHER_FORMAT.match(sample):
        raise _not_text_error(path)
    if encoding == "cp1252" and not options.encoding:
        report.note("Read the text as Windows-1252; if letters look wrong, pass encoding=")
    separator = options.separator or _find_separator(sample)
    row_names = options.row_names or _has_quoted_row_names(sample, separator)
    if row_names:
        content = f'""{separator}'.encode() + content
    spaced = separator == " " or (b'"' in content and f'{separator} "'.encode() in content)

    pandas_options: dict[str, object] = {}
    if separator != ",":
        pandas_options["sep"] = separator
    if encoding != "utf-8":
        pandas_options["encoding"] = encoding
    if spaced:
        pandas_options["skipinitialspace"] = True
    if b"\r" in content and b"\r\n" not in content and re.match(r"[^\n]*\r", sample):
        pandas_options["lineterminator"] = "\r"

    blocks = None if spaced else _read_rectangle(content, separator, report)
    if blocks is None:
        blocks = as_blocks((cells for cells, _ in _records(content, separator, spaced)), report)
    cells = as_cells(blocks)
    if row_names and cells[0].tolist()[1:] == [str(n) for n in range(1, len(cells))]:
        report.note("Left out row names that only count the rows")
        cells[0] = cells[0].str[:0]
    return Grid(path, cells, pandas_options, separator)


def _has_quoted_row_names(sample: str, separator: str) -> bool:
    """As R's write.table leaves them: in quotes like the headings, with none of their own."""
    lines = sample.splitlines()[:HEAD_ROWS][:-1] or sample.splitlines()
    if len(lines) < 2 or not _is_all_quoted(lines[0], separator):
        return False
    names, *rows = csv.reader(lines, delimiter=separator)
    one_more = all(len(row) == len(names) + 1 for row in rows) and any(row[-1] for row in rows)
    distinct = len({row[0] for row in rows if row}) == len(rows)
    return one_more and distinct and all(line.startswith('"') for line in lines)


def _is_all_quoted(line: str, separator: str) -> bool:
    return re.fullmatch(rf'"[^"]*"({re.escape(separator)}"[^"]*")*', line) is not None


def _not_text_error(path: Path) -> CourseError:
    return CourseError(
        f"{quoted(path.name)} is not a table that can be read as text. Open it in the program "
        'that made it and save it as "CSV UTF-8" or .xlsx. If it is a CSV in a regional '
        'encoding, name that, as in encoding="cp1251".'
    )


def _as_utf8(path: Path, encoding: str | None) -> tuple[bytes, str]:
    """The file's text as UTF-8, which is what pyarrow splits, and the encoding that it had."""
    content = path.read_bytes()
    if encoding is None:
        # The library's order: a byte-order mark, then these. Scoring them misreads short files.
        decoded = UnicodeDammit(content or b"\n", user_encodings=["utf-8", "cp1252"])
        found = str(decoded.original_encoding)
        # Past those, it would guess or replace letters, and two labels could become one.
        if decoded.contains_replacement_characters or not found.startswith(("utf", "cp1252")):
            raise _not_text_error(path)
        return (decoded.unicode_markup or "").encode(), found
    try:
        return content.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except (UnicodeError, LookupError, TypeError) as error:
        raise CourseError(
            f"{quoted(path.name)} cannot be read with encoding={encoding!r}. Try another, or "
            'save the file as "CSV UTF-8".'
        ) from error


def _find_separator(sample: str) -> str:
    if declared := re.match(r'"?sep=([^\w"\r\n])', sample, re.IGNORECASE):
        return declared[1]
    first = re.split("[\r\n]", sample, maxsplit=1)[0]
    if _is_all_quoted(first, " ") and ('" "' in first or _has_quoted_row_names(sample, " ")):
        return " "
    lines = list(filter(None, re.sub(r'"[^"]*"', "text", sample).splitlines()))[:HEAD_ROWS]
    # Beside another separator, a comma between digits is likely to be a decimal mark.
    lines = [re.sub(r"\d,\d", "", line) if re.search("[\t;|]", line) else line for line in lines]

    # The separator is in the names and in every row below, unlike a mark in a title or a cell.
    def longest_run(mark: str) -> int:
        runs = groupby(mark in line for line in lines)
        return max((len(list(run)) for has_mark, run in runs if has_mark), default=0)

    best = max(_SEPARATORS, key=longest_run)
    return best if longest_run(best) else ","


def _records(content: bytes, separator: str, spaced: bool) -> Iterator[tuple[list[str], str]]:
    """Each row's cells, with the text that they came from."""
    lines: list[str] = []

    def remembered_lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline=""):
            lines.append(line)
            yield line

    row, edges = 1, {separator, "\r", "\n"}
    try:
        for cells in csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=spaced):
            if len(lines) > 1:
                # A quote that is never closed, or a pair of ditto marks, swallows whole rows.
                next(csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True))
                if any(len(c) > 2 and separator in c and {c[0], c[-1]} <= edges for c in cells):
                    raise csv.Error
            yield cells, "".join(lines)
            lines.clear()
            row += 1
    except csv.Error as error:
        raise CourseError(
            f'Row {row} opens a quotation mark (") that runs on into the rows below, or holds a '
            "cell of over 130,000 characters. Close or remove the mark, or shorten the cell."
        ) from error


def _read_rectangle(content: bytes, separator: str, report: Report) -> list[pa.Table] | None:
    """The quick way, for rows of one length below any title. None if the file is not like that."""
    head = list(islice(_records(content, separator, False), HEAD_ROWS))
    widths = [len(cells) for cells, _ in head]
    width = max(widths, default=0)
    if width == 0:
        return None
    check_shape(len(head), width)
    top = head[: widths.index(width)]
    names = [str(i) for i in range(width)]
    has_quotes = b'"' in content
    try:
        body = pyarrow.csv.read_csv(
            pa.py_buffer(content).slice(sum(len(text.encode()) for _, text in top)),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=has_quotes, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, TEXT)),
        )
    except pa.ArrowInvalid:
        return None
    # A line break in a chunk's text is a cell that spans lines: check slowly for an open quote.
    texts = (bytes(chunk.buffers()[2] or b"") for cells in body for chunk in cells.chunks)
    if has_quotes and any(b"\n" in text or b"\r" in text for text in texts):
        return None
    return [*as_blocks((cells for cells, _ in top), report), body]
