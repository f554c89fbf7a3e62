"""What a cell's text looks like: padding, a value or a word."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from course_lib.own_data.reader.missing import MISSING_AMONG_VALUES

# Spaces of every width, and the invisible characters that exports leave round a value.
PADDING = " \t\r\n\xa0\u2009\u202f\u3000\u200b\u200e\u200f\ufeff\x00\x1a"
_VALUE = re.compile(r"[\W_]*\d[\d\W]*([eET][\d\W]+Z?)?")

# A few rows as plain lists of stripped cells, by row number.
Rows = dict[int, list[str]]


def stripped(cells: pd.Series) -> pd.Series:
    return cells.fillna("").str.strip(PADDING)


def as_rows(cells: pd.DataFrame) -> Rows:
    return {
        number: [cell.strip(PADDING) for cell in row]
        for number, row in zip(cells.index, cells.to_numpy(object, na_value=""), strict=True)
    }


def is_value(cell: str) -> bool:
    """Roughly, a number or a date: enough to tell data from headings."""
    return len(cell) < 50 and _VALUE.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return cell not in MISSING_AMONG_VALUES and not is_value(cell)


def is_ruled_line(row: list[str]) -> bool:
    return not "".join(row).strip("-–—= ")


def all_start_as_numbers(cells: pd.Series) -> bool:
    """A quick way past a long clean column: signs, points and digits sort between + and :."""
    ends = pc.min_max(pa.array(cells), skip_nulls=False).as_py()
    return ends["min"] is not None and ends["min"] >= "+" and ends["max"] < ":"
