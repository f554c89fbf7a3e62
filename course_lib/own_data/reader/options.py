"""The arguments of `read_table`, checked before any work is done."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError

_CHOICES = {
    "decimal": (None, ".", ","),
    "day_first": (None, True, False),
    "totals": (None, "drop", "keep"),
    "pad_rows": (False, True),
    "merge_labels": (False, True),
}


@dataclass
class Options:
    path: Path
    sheet: str | None
    separator: str | None
    encoding: str | None
    header: int | str | None
    skip_rows: Any
    totals: str | None
    pad_rows: bool
    decimal: str | None
    day_first: bool | None
    missing: Any
    text: Any
    numeric: Any
    merge_labels: bool

    def __post_init__(self) -> None:
        if not isinstance(self.path, str | os.PathLike):
            raise CourseError(
                'read_table takes the path to a file, as in read_table("plants.csv").'
            )
        # Windows' "Copy as path" puts quotation marks round it.
        self.path = Path(os.path.expanduser(os.fspath(self.path).strip('"')))
        self.skip_rows = _as_list(self.skip_rows)
        self.missing = [str(mark).strip() for mark in _as_list(self.missing)]
        self.text = [str(name) for name in _as_list(self.text)]
        self.numeric = [str(name) for name in _as_list(self.numeric)]
        for keyword, choices in _CHOICES.items():
            if getattr(self, keyword) not in choices:
                raise CourseError(f"{keyword} must be one of {', '.join(map(repr, choices))}.")
        if self.header not in (None, "auto") and not _is_row_number(self.header):
            raise CourseError(
                "header is the row that holds the column names, counting from 1 as a spreadsheet "
                "does, or None if there is no such row."
            )
        if not all(map(_is_row_number, self.skip_rows)):
            raise CourseError("skip_rows lists row numbers, counting from 1: skip_rows=[2, 30].")
        if self.separator not in (None, *",;\t| :~^"):
            raise CourseError(
                r'separator must be one of , ; | : ~ ^ or a space, or "\t" for a tab.'
            )


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _is_row_number(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 1
