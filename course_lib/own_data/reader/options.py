"""The arguments of `read_table`, checked before any work is done."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from numbers import Integral
from pathlib import Path
from typing import Any

from course_lib.errors import CourseError
from course_lib.own_data.reader.report import quoted
from course_lib.words import listed

# The first of each is the default.
_CHOICES = {
    "decimal": (None, ".", ","),
    "day_first": (None, True, False),
    "totals": (None, "drop", "keep"),
    "hidden_rows": (None, "drop", "keep"),
    "year_first": (False, True),
    "pad_rows": (False, True),
    "row_names": (False, True),
    "merge_labels": (False, True),
    "separator": (None, *",;\t| :~^"),
}
_CHOICES_BY_COLUMN: dict[str, Sequence[Any]] = {
    "decimal_marks": (".,", ".", ",", ""),
    "durations": ("h:mm", "m:ss"),
    "latest_year": range(1900, 2200),
}
_COLUMN_LISTS = ("text", "numeric", "dates")


@dataclass
class Options:
    path: Path
    sheet: str | None
    separator: str | None
    encoding: str | None
    header: Any
    row_names: bool
    skip_rows: Any
    hidden_rows: str | None
    totals: str | None
    pad_rows: bool
    decimal: str | None
    decimal_marks: Any
    day_first: bool | None
    year_first: bool
    latest_year: Any
    dates: Any
    durations: Any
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
        self.missing = _tidy_marks(self.missing)
        for keyword in _COLUMN_LISTS:
            setattr(self, keyword, [str(name) for name in _as_list(getattr(self, keyword))])
        for keyword, choices in _CHOICES.items():
            if getattr(self, keyword) not in choices:
                raise CourseError(f"{keyword} must be one of {', '.join(map(repr, choices))}.")
        for keyword, forms in _CHOICES_BY_COLUMN.items():
            given = getattr(self, keyword) or {}
            if not isinstance(given, Mapping) or any(form not in forms for form in given.values()):
                raise CourseError(
                    f"{keyword} gives each column one of {listed(forms, show=repr)}, as in "
                    f"{keyword}={{'x': {forms[0]!r}}}."
                )
            setattr(self, keyword, {str(name): form for name, form in given.items()})
        if self.header is not None and not isinstance(self.header, str):
            rows = _as_list(self.header)
            self.header = rows[0] if len(rows) == 1 else rows
        if self.header not in (None, "auto") and not _are_row_numbers(self.header_rows):
            raise CourseError(
                "header is the row that holds the column names, counting from 1 as a spreadsheet "
                "does, or a list of such rows, or None if there is none."
            )
        if self.skip_rows and not _are_row_numbers(self.skip_rows):
            raise CourseError("skip_rows lists row numbers, counting from 1: skip_rows=[2, 30].")

    @property
    def header_rows(self) -> list[int]:
        return _as_list(self.header)

    def missing_in(self, column: str) -> list[str]:
        everywhere, by_column = _split_marks(self.missing)
        return [str(mark).strip() for mark in everywhere + by_column.get(column, [])]

    def check_columns(self, names: Collection[str]) -> None:
        named = [getattr(self, keyword) for keyword in (*_COLUMN_LISTS, *_CHOICES_BY_COLUMN)]
        for name in (name for group in (*named, _split_marks(self.missing)[1]) for name in group):
            if name not in names:
                known = listed(names, 20, quoted)
                raise CourseError(f"There is no column {quoted(name)}. The columns are {known}.")

    def given(self) -> dict[str, Any]:
        """The keywords that differ from their defaults."""
        defaults = {"header": "auto"} | {name: choices[0] for name, choices in _CHOICES.items()}
        values = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return {k: value for k, value in values.items() if value not in ([], {}, defaults.get(k))}


def combined(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Both sets of keywords. Lists and dictionaries grow, and other values are replaced."""
    both = old | new
    for keyword in old.keys() & new.keys():
        if keyword == "missing":
            both[keyword] = _tidy_marks([*_as_list(old[keyword]), *_as_list(new[keyword])])
        elif isinstance(old[keyword], dict):
            both[keyword] = old[keyword] | new[keyword]
        elif isinstance(old[keyword], list):
            both[keyword] = list(dict.fromkeys(old[keyword] + new[keyword]))
    return both


def _split_marks(missing: Any) -> tuple[list[Any], dict[str, list[Any]]]:
    """The marks for every column, and those for named ones."""
    everywhere, by_column = [], dict[str, list[Any]]()
    for item in _as_list(missing):
        if isinstance(item, Mapping):
            for name, marks in item.items():
                by_column.setdefault(str(name), []).extend(_as_list(marks))
        else:
            everywhere.append(item)
    return everywhere, by_column


def _tidy_marks(missing: Any) -> Any:
    everywhere, by_column = _split_marks(missing)
    return [*everywhere, by_column] if everywhere and by_column else everywhere or by_column


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    is_many = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    return [v.item() if hasattr(v, "item") else v for v in (value if is_many else [value])]


def _are_row_numbers(values: list[Any]) -> bool:
    whole = (isinstance(value, Integral) and not isinstance(value, bool) for value in values)
    return bool(values) and all(whole) and min(values) >= 1
