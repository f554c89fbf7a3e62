"""A file's cells as text, before anything is assumed about them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from course_lib.errors import CourseError

MOST_BYTES = 500_000_000
MOST_CELLS = 100_000_000
MOST_COLUMNS = 16_384
HEAD_ROWS = 200

# Spaces of every width, and the invisible characters that exports leave round a value.
PADDING = " \t\r\n\xa0\u2009\u202f\u3000\u200b\u200e\u200f\ufeff\x00\x1a"

EXCEL_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"}
MISSING_ANYWHERE = EXCEL_ERRORS | {
    *("", "NA", "N/A", "n/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "<NA>", "NULL", "\\N", "?")
}
# Among labels these can be real: no treatment, sodium, a negative test.
MISSING_AMONG_VALUES = MISSING_ANYWHERE | {
    spelling
    for mark in ("na", "n/a", "nan", "null", "none", "missing", "unknown", "n.d.", "nd")
    for spelling in (mark, mark.upper(), mark.title())
} | {"-", "--", "---", "–", "—", ".", "..", "...", "…", ":", "*", "??", "#NV", "#N/D"}  # fmt: skip

_VALUE = re.compile(r"[\W_]*\d[\d\W]*([eET][\d\W]+Z?)?")


@dataclass
class Grid:
    """Rows are numbered from 1 and columns from 0. A cell past the end of its line is null."""

    cells: pd.DataFrame
    pandas_reader: str
    pandas_options: dict[str, Any]
    separator: str | None = None
    # Workbooks only: columns with true fractions, not text, and (column, top, bottom) of merges.
    exact_columns: set[int] = field(default_factory=set)
    merges: list[tuple[int, int, int]] = field(default_factory=list)


def check_size(size: int, what: str) -> None:
    if size > MOST_BYTES:
        raise CourseError(
            f"{what} is {size / 1e6:,.0f} MB, and the limit is {MOST_BYTES / 1e6:,.0f} MB. "
            "Save only the rows and columns that you need, and read that."
        )


def check_shape(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS or rows * columns > MOST_CELLS:
        raise CourseError(
            f"The cells span at least {rows:,} rows and {columns:,} columns; the limit is "
            f"{MOST_CELLS:,} cells and {MOST_COLUMNS:,} columns. Delete any stray cell far from "
            "the table, or save only the part that you need."
        )


def as_block(records: Sequence[Sequence[str]]) -> pa.Table:
    check_shape(len(records), max(map(len, records), default=0))
    columns = list(zip_longest(*records)) or [("",) * len(records)]
    return pa.table({str(i): pa.array(cells, pa.large_string()) for i, cells in enumerate(columns)})


def as_cells(blocks: list[pa.Table]) -> pd.DataFrame:
    check_shape(sum(map(len, blocks)), max(block.num_columns for block in blocks))
    table = pa.concat_tables(blocks, promote_options="default")
    cells = table.to_pandas(types_mapper=lambda _: pd.StringDtype("pyarrow"))
    cells.index = pd.RangeIndex(1, len(cells) + 1)
    cells.columns = range(cells.shape[1])
    return cells


def stripped(cells: pd.Series) -> pd.Series:
    return cells.fillna("").str.strip(PADDING)


def row_texts(cells: pd.DataFrame) -> dict[int, list[str]]:
    """A few rows as plain lists, by row number."""
    return {
        number: [cell.strip(PADDING) for cell in row]
        for number, row in zip(cells.index, cells.to_numpy(object, na_value=""), strict=True)
    }


def is_value(cell: str) -> bool:
    """Roughly, a number or a date: enough to tell data from headings."""
    return len(cell) < 50 and _VALUE.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    return cell not in MISSING_AMONG_VALUES and not is_value(cell)


def without(body: pd.DataFrame, rows: Iterable[int]) -> pd.DataFrame:
    unwanted = list(rows)
    return body[~body.index.isin(unwanted)] if unwanted else body


def all_start_as_numbers(cells: pd.Series) -> bool:
    """A quick way past a long clean column: signs, points and digits sort between + and :."""
    ends = pc.min_max(pa.array(cells), skip_nulls=False).as_py()
    return ends["min"] is not None and ends["min"] >= "+" and ends["max"] < ":"
