"""A file's cells as text, before anything is assumed about them."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import pyarrow as pa

from course_lib.errors import CourseError
from course_lib.own_data.reader.cells import stripped
from course_lib.own_data.reader.report import Report

MOST_BYTES = 500_000_000
MOST_CELLS = 100_000_000
MOST_COLUMNS = 16_384
TEXT = pa.large_string()
# In a browser pyarrow is fetched after pandas has looked for it.
STORAGE: Literal["python", "pyarrow"] = "python" if sys.platform == "emscripten" else "pyarrow"
_BLOCK_ROWS = 20_000


@dataclass
class Grid:
    """Rows are numbered from 1 and columns from 0. A cell past the end of its line is null."""

    path: Path
    cells: pd.DataFrame
    pandas_options: dict[str, Any]
    separator: str | None = None  # None for a workbook.
    # Workbooks only: columns with true fractions, not text, and (column, top, bottom) of merges.
    exact_columns: set[int] = field(default_factory=set)
    merges: list[tuple[int, int, int]] = field(default_factory=list)
    hidden: list[int] = field(default_factory=list)  # Rows, in a workbook.

    def row(self, number: int) -> list[str]:
        """The row's stripped cells. Row 0, the header of a file that has none, is empty."""
        return stripped(self.cells.loc[number]).tolist() if number else [""] * self.cells.shape[1]

    def merged_values(self, header: int, rows: pd.Index) -> Iterator[tuple[int, int, int, str]]:
        """(column, first, last, text) for each merged cell, counting places in `rows` from 0."""
        for column, top, bottom in self.merges:
            first, end = map(int, rows.slice_locs(top, bottom))
            if top > header and column in self.cells and first < end and rows[end - 1] > top:
                yield column, first, end - 1, self.cells.at[top, column]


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


def as_blocks(records: Iterable[list[str]], report: Report) -> list[pa.Table]:
    """Rows of any length as tables of text, a batch at a time to spare memory."""
    blocks, records = [], iter(records)
    while batch := list(islice(records, _BLOCK_ROWS)):
        check_shape(len(batch), max(map(len, batch)))
        columns = list(zip_longest(*batch)) or [("",) * len(batch)]
        blocks.append(pa.table({str(i): pa.array(c, TEXT) for i, c in enumerate(columns)}))
        report.progress(f"Read {sum(map(len, blocks)):,} rows")
    return blocks


def as_cells(blocks: list[pa.Table]) -> pd.DataFrame:
    blocks = blocks or [pa.table({"0": pa.array([], TEXT)})]
    check_shape(sum(map(len, blocks)), max(block.num_columns for block in blocks))
    table = pa.concat_tables(blocks, promote_options="default")
    cells = table.to_pandas(types_mapper=lambda _: pd.StringDtype(STORAGE))
    cells.index = pd.RangeIndex(1, len(cells) + 1)
    cells.columns = range(cells.shape[1])
    return cells
