"""Where in its file each row of a table came from.

pandas copies `attrs` at every step and saves them as JSON, so the rows are one short string.
"""

import numpy as np
import pandas as pd


def record_rows(table: pd.DataFrame, rows: pd.Index) -> None:
    numbers = rows.to_numpy()
    breaks = np.flatnonzero(np.diff(numbers) != 1)
    runs = zip(numbers[np.r_[0, breaks + 1]], numbers[np.r_[breaks, -1]], strict=True)
    table.attrs["file_rows"] = ",".join(f"{first}-{last}" for first, last in runs)


def spreadsheet_rows(table: pd.DataFrame) -> pd.Series | None:
    """Each row's number in the file, by the table's index, which survives filtering and sorting.

    None if `read_table` did not make the table, or its index seems to have been replaced.
    """
    if "file_rows" not in table.attrs or table.index.dtype.kind != "i" or table.index.name:
        return None
    runs = (map(int, run.split("-")) for run in table.attrs["file_rows"].split(","))
    rows = np.concatenate([np.arange(first, last + 1) for first, last in runs])
    renumbered = len(table) != len(rows) and table.index.equals(pd.RangeIndex(len(table)))
    if renumbered or not table.index.isin(pd.RangeIndex(len(rows))).all():
        return None
    return pd.Series(rows[table.index], table.index)
