"""A column that has been read, with the plain pandas steps that do the same."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Column:
    values: pd.Series
    # The cells that count as missing, as spelled once stripped.
    missing: list[str] = field(default_factory=list)
    # Methods to chain on the column's text. None where pandas infers the same by itself.
    steps: list[str] | None = None
    # The step that strips the cells, if any is padded. It comes before all others.
    strip: str = ""
    # The decimal mark that this column proves the file uses.
    decimal: str | None = None


def replace_all(cells: pd.Series, replacements: dict[str, str]) -> tuple[pd.Series, list[str]]:
    """Applies regular expressions, and returns the pandas steps for those that changed a cell."""
    steps = []
    for pattern, new in replacements.items():
        changed = cells.str.replace(pattern, new, regex=True)
        if not changed.equals(cells):
            steps.append(f".str.replace({pattern!r}, {new!r}, regex=True)")
        cells = changed
    return cells, steps
