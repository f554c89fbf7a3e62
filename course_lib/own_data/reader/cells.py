"""What a cell's text looks like: padding, a gap, a value or a word."""

import re

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

HEAD_ROWS = 200  # Enough to judge a layout by.
MISSING_ANYWHERE = {
    *("", "NA", "N/A", "n/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "<NA>", "NULL", "\\N", "?"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"),
}
# Among labels the rest of these can be real: no treatment, sodium, a negative test.
MISSING_AMONG_VALUES = {
    *MISSING_ANYWHERE,
    *("-", "--", "---", "–", "—", ".", "..", "...", "…", ":", "*", "??", "#NV", "#N/D"),
    *(
        spelling
        for word in ("na", "n/a", "nan", "null", "none", "missing", "unknown", "n.d.", "nd")
        for spelling in (word, word.upper(), word.title())
    ),
}
SPACES = " \xa0\u2009\u202f"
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


def are_levels(cells: pd.Series, most: int) -> bool:
    """Whether a few texts recur, as the groups of a factor do."""
    return cells.nunique() <= min(most, len(cells) / 2)


def all_match(cells: pd.Series, pattern: str) -> bool:
    return all(
        part.str.fullmatch(f"(?:{pattern})").all() for part in (cells.head(HEAD_ROWS), cells)
    )


def replace_all(cells: pd.Series, replacements: dict[str, str]) -> tuple[pd.Series, list[str]]:
    """Applies regular expressions, and returns the pandas steps for those that changed a cell."""
    steps = []
    for pattern, new in replacements.items():
        changed = cells.str.replace(pattern, new, regex=True)
        if not changed.equals(cells):
            steps.append(f".str.replace({pattern!r}, {new!r}, regex=True)")
        cells = changed
    return cells, steps


def all_start_as_numbers(cells: pd.Series) -> bool:
    """A quick way past a long clean column: signs, points and digits sort between + and :."""
    ends = pc.min_max(pa.array(cells), skip_nulls=False).as_py()
    return ends["min"] is not None and ends["min"] >= "+" and ends["max"] < ":"
