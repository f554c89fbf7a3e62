"""Splits a CSV, TSV or similar file into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import charset_normalizer
import pyarrow as pa
import pyarrow.csv

from course_lib.data.reader.grid import HEAD_ROWS, Grid, as_block, as_cells, check_shape
from course_lib.data.reader.options import Options
from course_lib.data.reader.report import Report, quoted
from course_lib.errors import CourseError

# In order of preference. Among all encodings, a short file's one accent is too little to go on.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SEPARATORS = "\t;|,"
_SAMPLE_BYTES = 100_000
_BATCH_ROWS = 20_000
_OTHER_FORMAT = re.compile(
    r'\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table)|(\[\s*)?\{\s*"|\[\s*\[)', re.IGNORECASE
)


def read_text(path: Path, options: Options, report: Report) -> Grid:
    content, encoding = _as_utf8(path, options.encoding)
    sample = content[:_SAMPLE_BYTES].decode(errors="ignore")
    if _OTHER_FORMAT.match(sample) or len(re.findall("[\0-\x08]", sample)) > len(sample) / 50 + 1:
        raise _not_text_error(path)
    if encoding == "cp1252" and not options.encoding:
        report.note("Read the text as Windows-1252; if letters look wrong, pass encoding=")
    separator = options.separator or _sniff_separator(sample)

    pandas_options: dict[str, object] = {}
    if separator != ",":
        pandas_options["sep"] = separator
    if encoding != "utf_8":
        pandas_options["encoding"] = encoding
    if separator == " " or (b'"' in content and f'{separator} "'.encode() in content):
        pandas_options["skipinitialspace"] = True
    if b"\r" in content and b"\r\n" not in content and re.match(r"[^\n]*\r", sample):
        pandas_options["lineterminator"] = "\r"
    spaced = "skipinitialspace" in pandas_options

    blocks = None if spaced else _read_rectangle(content, separator)
    if blocks is None:
        blocks, records = [], _records(content, separator, spaced)
        while batch := [cells for cells, _ in islice(records, _BATCH_ROWS)]:
            blocks.append(as_block(batch))
            report.progress(f"Read {sum(map(len, blocks)):,} rows")
    return Grid(as_cells(blocks or [as_block([])]), "read_csv", pandas_options, separator)


def _not_text_error(path: Path) -> CourseError:
    return CourseError(
        f"{quoted(path.name)} is not a table that can be read as text. Open it in the program "
        'that made it and save it as "CSV UTF-8" or .xlsx. If it is a CSV in a regional '
        'encoding, name that, as in encoding="cp1251".'
    )


def _as_utf8(path: Path, encoding: str | None) -> tuple[bytes, str]:
    content = path.read_bytes()
    if encoding is None:
        matches = charset_normalizer.from_bytes(
            content[:_SAMPLE_BYTES] if content.isascii() else content,
            cp_isolation=_ENCODINGS,
            threshold=100,
            preemptive_behaviour=False,
        )
        possible = {name for match in matches for name in match.could_be_from_charset}
        encoding = next((name for name in _ENCODINGS if name in possible), None)
        if encoding is None:
            raise _not_text_error(path)
        if encoding == "utf_8":
            return content.removeprefix("\ufeff".encode()), encoding
    try:
        return content.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except (UnicodeError, LookupError, TypeError) as error:
        raise CourseError(
            f"{quoted(path.name)} cannot be read with encoding={encoding!r}. Try another, or "
            'save the file as "CSV UTF-8".'
        ) from error


def _sniff_separator(sample: str) -> str:
    if declared := re.match(r'"?sep=([^\w"\r\n])', sample, re.IGNORECASE):
        return declared[1]
    # The sniffer is misled by quoted text, titles and footnotes, so it sees only the middle rows.
    lines = re.sub(r'"[^"]*"|["\']', "", sample).splitlines()
    lines = [line for line in lines[:HEAD_ROWS] if set(line) & set(_SEPARATORS)]
    middle = lines[len(lines) // 3 :][: len(lines) // 3 + 1]
    sniffer = csv.Sniffer()
    sniffer.preferred = sorted(_SEPARATORS, key=lambda mark: -sum(mark in line for line in lines))
    try:
        return sniffer.sniff("\n".join(middle), _SEPARATORS).delimiter
    except csv.Error:
        return sniffer.preferred[0] if lines else ","


def _records(content: bytes, separator: str, spaced: bool) -> Iterator[tuple[list[str], str]]:
    """Each row's cells, with the text that they came from."""
    lines: list[str] = []

    def remembered_lines() -> Iterator[str]:
        for line in io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline=""):
            lines.append(line)
            yield line

    row = 1
    try:
        for cells in csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=spaced):
            if len(lines) > 1:
                # A quote that is never closed, or a pair of ditto marks, swallows whole rows.
                next(csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True))
                edges = separator + "\r\n"
                if any(
                    len(c) > 2 and c[0] in edges and c[-1] in edges and separator in c
                    for c in cells
                ):
                    raise csv.Error
            yield cells, "".join(lines)
            lines.clear()
            row += 1
    except csv.Error as error:
        raise CourseError(
            f'Row {row} opens a quotation mark (") that runs on into the rows below, or holds a '
            "cell of over 130,000 characters. Close or remove the mark, or shorten the cell."
        ) from error


def _read_rectangle(content: bytes, separator: str) -> list[pa.Table] | None:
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
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    # More lines than rows: a cell spans lines, which needs the slower check for an open quote.
    if has_quotes and _count_lines(content) > len(top) + len(body):
        return None
    if has_quotes and any(re.search("[\r\n]", cells[-1].as_py()) for cells in body):
        return None
    return [as_block([cells for cells, _ in top]), body]


def _count_lines(content: bytes) -> int:
    ends = content.count(b"\n")
    if b"\r" in content:
        ends += content.count(b"\r") - content.count(b"\r\n")
    return ends + (not content.endswith((b"\r", b"\n")))
