"""Finds the row of column names, below any titles, and names the columns from it."""

import re
import unicodedata
from itertools import takewhile
from statistics import median_high

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import (
    HEAD_ROWS,
    Rows,
    as_rows,
    is_ruled_line,
    is_value,
    is_word,
    stripped,
)
from course_lib.own_data.reader.grid import Grid
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import Keywords, QuestionError
from course_lib.own_data.reader.report import Report, quoted
from course_lib.words import listed


def find_header(grid: Grid, options: Options, report: Report) -> list[int]:
    """The numbers of the rows with the names: usually one, and [0] if there is none."""
    if options.header is None:
        return [0]
    if options.header != "auto":
        if max(options.header_rows) > len(grid.cells):
            raise QuestionError(
                f"header={options.header}, but there are {len(grid.cells)} rows.",
                {"to have the names found": {"header": "auto"}},
            )
        return sorted(options.header_rows)

    head = as_rows(grid.cells.head(HEAD_ROWS))
    rows = {n: row for n, row in head.items() if any(row) and n not in options.skip_rows}
    if not rows:
        raise CourseError(
            "The file is empty, or starts with hundreds of empty rows. Check that it was saved, "
            "or give the row of column names as header=."
        )
    header = _below_lone_titles(rows) or _first_full_row(rows)
    below = {n: row for n, row in rows.items() if n > header and not is_ruled_line(row)}
    if below:
        if grid.separator and not options.separator:
            _check_separator(rows[header], next(iter(below.values())), grid.separator)
        _check_not_data(header, rows[header], below, grid.separator)
        _check_one_heading(header, rows[header], below)
    for number, row in rows.items():
        if number < header:
            first_cell = quoted(next(filter(None, row)))
            report.note(f"Took the names from row {header}, and left out above it", first_cell)
    return [header]


def _first_full_row(rows: Rows) -> int:
    filled = {number: sum(map(bool, row)) for number, row in rows.items()}
    usual = median_high(filled.values())
    # Titles and footnotes can outnumber the rows of a very short table.
    if sum(count > usual for count in filled.values()) > 2 and usual <= 2:
        usual = median_high(count for count in filled.values() if count > usual)
    for number, row in rows.items():
        is_comment = row[0].startswith("# ") and filled[number] != usual
        is_full = filled[number] >= max(min(usual, 3), usual * 0.6)
        below = {n: cells for n, cells in rows.items() if n > number}
        under = rows.get(number + 1, [])
        spans = bool(under) and _spans_next_row(row, below)
        # A column of row names has no heading, at the start of the row or at its end.
        over_data = any(map(is_value, under)) and not _has_years(under) and filled[number] > 1
        one_short = filled[number] == usual - 1 and (not row[0] or over_data)
        if not is_comment and (is_full or one_short or spans):
            return number
    return next(iter(rows))


def _below_lone_titles(rows: Rows) -> int | None:
    """In a table of one column a title is as full as any row, so what follows must tell."""
    numbers, cells = list(rows), [next(filter(None, row)) for row in rows.values()]
    # The name follows the last empty row near the top, unless empty rows run through the data.
    gaps = [i for i in range(1, len(numbers)) if numbers[i] > numbers[i - 1] + 1]
    place = max((i for i in gaps if i < 5), default=1)
    set_apart = place in gaps and len(gaps) <= len(numbers) / 3
    name, data = cells[place : place + 1], cells[place + 1 :]
    is_narrow = all(sum(map(bool, rows[number])) == 1 for number in numbers[place:])
    if not (is_narrow and data and is_word(name[0])) or name[0] in data:
        return None
    if sum(map(is_value, data)) > len(data) / 2:
        return numbers[place] if set_apart and not any(map(is_value, cells[:place])) else None
    is_phrase = len(cells[0].split()) > 2
    if (set_apart and (place == 1 or is_phrase)) or (is_phrase and min(map(data.count, data)) > 1):
        raise QuestionError(
            f"The column could be called {quoted(name[0])} (row {numbers[place]}), under a title, "
            f"or {quoted(cells[0])}.",
            {"for the first": {"header": numbers[place]}, "for the second": {"header": numbers[0]}},
        )
    return None


def _check_separator(names: list[str], first: list[str], separator: str) -> None:
    marks = [mark for mark in ";\t|" if mark in names[0] and mark in first[0]]
    headings, words = names[0].split(), first[0].split()
    lined_up = len(headings) > 1 and len(words) - len(headings) in (0, 1)
    if len(names) == 1 and lined_up and any(map(is_value, words[1:])):
        marks.append(" ")
    if marks:
        raise QuestionError(
            f"The columns did not come apart: the first would be called {quoted(names[0])}.",
            {
                "to split them": {"separator": marks[0]},
                "if that name is right": {"separator": separator},
            },
        )


def _value_columns(rows: Rows) -> list[int]:
    columns = enumerate(zip(*rows.values(), strict=True))
    return [i for i, cells in columns if sum(map(is_value, cells)) > sum(map(is_word, cells))]


def _check_not_data(header: int, names: list[str], below: Rows, separator: str | None) -> None:
    above = [names[i] for i in _value_columns(below)]
    years_across = _has_years(names) and not _has_years(next(iter(below.values())))
    if any(map(is_value, above)) and not any(map(is_word, above)) and not years_across:
        may_be_one = header > 1 and separator == "," and len(names) == 2
        one_column = {"if it is one column with decimal commas": {"separator": ";"}}
        raise QuestionError(
            f"Row {header} looks like data, not column names: it holds "
            f"{quoted(next(filter(is_value, above)))}.",
            (one_column if may_be_one and all(map(str.isdigit, names)) else {})
            | {
                "if the columns have no names": {"header": None}
                | ({"skip_rows": list(range(1, header))} if header > 1 else {}),
                "if these are the names": {"header": header},
            },
        )


def _has_years(row: list[str]) -> bool:
    """Whether the row's numbers are several years, or months, in order."""
    values = list(filter(is_value, row))
    in_order = sorted(set(values)) in (values, values[::-1])
    are_years = all(re.fullmatch(r"(19|20)\d\d(-\d\d)?", cell) for cell in values)
    return len(values) > 1 and in_order and are_years


def _check_one_heading(header: int, names: list[str], below: Rows) -> None:
    """Forms and spreadsheets add rows of units, of questions or of choices under the names."""
    spans = _spans_next_row(names, below)
    numbers = list(below)[:5]
    extra = list(takewhile(lambda n: (spans and n == numbers[0]) or _is_heading(n, below), numbers))
    if not extra:
        return
    second, rest = extra[0], {"skip_rows": extra[1:]} if extra[1:] else {}
    joined: dict[str, Keywords] = {
        "to join both in each name": {"header": [header, second], **rest}
    }
    single: dict[str, Keywords] = {
        f"for the names in row {header}": {"header": header, "skip_rows": extra},
    }
    if sum(map(bool, below[second])) >= sum(map(bool, names)):
        single[f"for those in row {second}"] = {"header": second, **rest}
    raise QuestionError(
        f"Rows {listed([header, *extra])} look like headings: row {second} holds "
        f"{quoted(next(filter(None, below[second])))}.",
        (joined | single if spans else single | joined)
        | ({} if rest else {f"if row {second} is data": {"header": header}}),
    )


def _spans_next_row(upper: list[str], below: Rows) -> bool:
    """Whether headings stand over blocks of columns, which the next row names one by one."""
    lower, *data = below.values()
    if sum(map(bool, upper)) < 2 or any(map(is_value, upper)) or not data:
        return False
    start = upper.index(next(filter(None, upper)))
    used = [i for i in range(start, len(upper)) if any(row[i] for row in data)]
    unnamed = [i for i in used if not upper[i]]
    if not unnamed or not all(lower[i] for i in unnamed):
        return False
    leaves_gap = any(upper[i] and not lower[i] and all(row[i] for row in data) for i in used)
    words = [cell for cell in lower if is_word(cell)]
    repeats_names = len(set(words)) < len(words) and not any(map(is_value, lower))
    return leaves_gap or (repeats_names and bool(_value_columns(below)))


def _is_heading(number: int, below: Rows) -> bool:
    """Whether a row has no values, and has words that do not belong in their columns."""
    row = below[number]
    data = {n: cells for n, cells in below.items() if n > number}
    if not data or any(map(is_value, row)):
        return False
    numeric = _value_columns(data)
    if any(is_word(row[i]) for i in numeric):
        return True
    columns = {i: [cells[i] for cells in data.values()] for i, c in enumerate(row) if is_word(c)}
    groups = [i for i, cells in columns.items() if len(set(cells)) <= len(cells) / 3]
    is_foreign = all(row[i] not in cells for i, cells in columns.items())
    return is_foreign and len(groups) >= (1 if numeric else 2)


def heading_cells(grid: Grid, header: list[int]) -> list[str]:
    """One heading a column. An upper one carries on over the blanks to its right."""
    names = grid.row(header[-1])
    for number in reversed(header[:-1]):
        carried = ""
        for i, cell in enumerate(grid.row(number)):
            carried = cell or (carried if names[i] else "")
            names[i] = ": ".join(dict.fromkeys(filter(None, (carried, names[i]))))
    return names


def name_columns(header: list[str], body: pd.DataFrame, report: Report) -> dict[int, str]:
    """A unique name for each column in use, by position. Odd spaces become plain ones."""
    typed = {
        i: unicodedata.normalize("NFC", re.sub(r"\s*[^\S ]\s*", " ", name))
        for i, name in enumerate(header)
        if name or (stripped(body[i]) != "").any()
    }
    names: dict[int, str] = {}
    reserved, used = set(typed.values()), set()
    for i, original in typed.items():
        name = stem = original or f"column_{i + 1}"
        copy = 1
        while name in used or (name != original and name in reserved):
            copy += 1
            name = f"{stem}_{copy}"
        if name != original:
            report.note(f"Named {'repeated' if original else 'unnamed'} columns", quoted(name))
        names[i] = name
        used.add(name)
    return names
