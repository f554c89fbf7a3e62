"""Files for an instructor: written whole or not at all, with students' text kept as text."""

import calendar
import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from uuid import uuid4

# After a semicolon too, which is where spreadsheets in much of the world split a line.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')
_VALUE_WORDS = {"am", "pm", "sept"} | {
    name.lower() for name in (*calendar.month_name, *calendar.month_abbr)
}
_LETTER_IN_A_VALUE = re.compile(r"(?<=\d)(?:[et](?=[-+\d])|z$| [ap]$)")  # 1e5, or a time.
_CONSTANT = re.compile(r"(?i)true|false|#[a-z/0]+[!?]?")
_DAY_AND_SHORT_MONTH = re.compile(r"\d+[-/. ]+[^\W\d_]{3,4}(?:[-/. ]+\d+)?")


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are on the disk."""
    partials = {path: path.with_name(f".{uuid4().hex}.partial") for path in contents}
    try:
        for path, partial in partials.items():
            partial.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(contents[path])
        for path, partial in partials.items():
            partial.replace(path)
    finally:
        for partial in partials.values():
            partial.unlink(missing_ok=True)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # The mark is how Excel knows that it is UTF-8.


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running "=…", or converting 007, 1-Mar or TRUE."""
    line = _FORMULA_START.sub(r"\1'", " ".join(cell.split()))
    words = set(re.findall(r"[^\W\d_]+", _LETTER_IN_A_VALUE.sub("", line.lower())))
    is_number_or_date = re.search(r"\d", line) and words <= _VALUE_WORDS
    is_value = (
        is_number_or_date or _CONSTANT.fullmatch(line) or _DAY_AND_SHORT_MONTH.fullmatch(line)
    )
    return f"'{line}" if is_value and not line.startswith(("'", "[")) else line
