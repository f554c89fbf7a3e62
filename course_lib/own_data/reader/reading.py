"""A column that has been read, with what plain pandas needs to do the same."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Reading:
    values: pd.Series
    # Methods to chain on the column's text. None where pandas infers the same by itself.
    steps: list[str] | None = None
    # The decimal mark that this column proves the file uses.
    decimal: str | None = None
    # The cells that count as missing, as spelled once stripped.
    missing: list[str] = field(default_factory=list)
    # Whether any cell had spaces or invisible characters round it.
    padded: bool = False
