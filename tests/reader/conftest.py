import warnings

import openpyxl
import pandas as pd
import pytest

import course_lib as cl


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes as a file, and a list of rows (or a dict of such) as a workbook."""

    def write(content):
        if isinstance(content, str | bytes):
            path = tmp_path / "table.csv"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            return path
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in (content if isinstance(content, dict) else {"Data": content}).items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "table.xlsx")
        return tmp_path / "table.xlsx"

    return write


@pytest.fixture
def read(save):
    """read_table, checking on every file that the pandas code it offers gives the same table."""

    def read_both_ways(content, **keywords):
        path = content if hasattr(content, "read_bytes") else save(content)
        table = cl.read_table(path, **keywords)
        names = {}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The default load_merged_cells")  # Inside pandas.
            exec(table.attrs["pandas_code"], names)
        pd.testing.assert_frame_equal(names["data"], table, rtol=1e-12, atol=0)
        return table

    return read_both_ways
