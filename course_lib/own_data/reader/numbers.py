"""Numbers as people write them: decimal commas, thousands marks, currency and per cent signs."""

import numpy as np
import pandas as pd
import pyarrow as pa

from course_lib.errors import CourseError
from course_lib.own_data.reader.column import Column
from course_lib.own_data.reader.grid import HEAD_ROWS
from course_lib.own_data.reader.report import Report, quoted, stray_cells_error

_SPACES = " \xa0\u2009\u202f"
_UNIT = "R\\$|US\\$|[$€£¥₹₩₽₺₪%]"
_SIGNS = {
    "[−–]": "-",
    f"[{_SPACES}]*(?:{_UNIT})[{_SPACES}]*": "",
    r"^\((.+)\)$": r"-\1",  # An accountant's negative.
    r"^[+']": "",
}
_GROUPING = {".": f"[,'’{_SPACES}]", ",": f"[.'’{_SPACES}]"}
_NUMBER = {
    mark: rf"-?(?:(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    rf"|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"  # Indian grouping: 1,23,456.
    rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?|[Ii]nf(?:inity)?)"
    for mark, group in _GROUPING.items()
}
_EITHER_WAY = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_LARGEST_EXACT = 1e15
_MANY_ROWS = 2_000


class AmbiguousMarkError(CourseError):
    """Nothing in the column shows whether 1.200 is about one or about a thousand."""

    def __init__(self, name: str, row: int, cell: str) -> None:
        self.mark = "." if "." in cell else ","
        other = "," if self.mark == "." else "."
        super().__init__(
            f"In column {quoted(name)}, {quoted(cell)} (row {row}) could be "
            f"{float(cell.replace(',', '.')):g} or {cell.replace(self.mark, '')}. Pass "
            f'decimal="{self.mark}" for the first reading or decimal="{other}" for the second.'
        )


def are_codes(cells: pd.Series) -> bool:
    """Digits whose leading zeros, or last places, a number would lose."""
    if not _all_match(cells, "[0-9]+"):
        return False
    lengths = cells.str.len()
    padded = (cells.str.startswith("0") & (lengths > 1)).sum()
    # One 07 among numbers of all lengths is a slip, not a code.
    deliberate = padded > max(1, len(cells) / 10) or (padded and lengths.min() == lengths.max())
    return bool(deliberate or lengths.max() > 15)


def read_plain(cells: pd.Series, exact: bool) -> Column | None:
    """None unless every cell is a number as Python writes it, and no point may mark thousands."""
    values = _plain_numbers(cells)
    if values is None:
        return None
    if exact or values.dtype == np.int64:
        return Column(values)
    return None if _all_match(cells, f"{_EITHER_WAY}|[^.]*") else Column(values, decimal=".")


def read_numbers(
    cells: pd.Series, exact: bool, decimal: str | None, report: Report
) -> Column | None:
    """None if the cells are not numbers. `exact` says that a workbook stored them as numbers."""
    if column := read_plain(cells, exact):
        return column
    name = str(cells.name)
    bare, steps = _replace_all(cells, _SIGNS)
    fits = {mark: bare.str.fullmatch(pattern) for mark, pattern in _NUMBER.items()}
    mark = "." if exact or fits["."].sum() >= fits[","].sum() else ","
    strays = cells[~fits[mark]]
    if len(strays):
        unreadable = cells[~(fits["."] | fits[","])]
        if len(unreadable) > len(cells) / 2:
            return None
        if unreadable.nunique() > 5 and len(unreadable) > len(cells) / 10:
            example = f"{quoted(name)} (such as {quoted(unreadable.iloc[0])})"
            report.note("Kept as text, because many cells are not numbers", example)
            return None
        raise stray_cells_error(strays, "numbers")
    _check_one_unit(cells, report)

    proven = not fits["," if mark == "." else "."].all()
    unclear = bare[bare.str.fullmatch(_EITHER_WAY)]
    if exact:
        # Text typed among a workbook's true numbers says nothing of its own decimal mark.
        unclear = unclear[unclear.str.contains(",")]
        if len(unclear) and decimal != ".":
            raise stray_cells_error(unclear, "numbers")
    elif len(unclear) and not proven:
        if decimal is None:
            raise AmbiguousMarkError(name, unclear.index[0], unclear.iloc[0])
        mark = decimal

    digits, ungrouping = _replace_all(bare, {_GROUPING[mark]: ""})
    digits, pointing = _replace_all(digits, {",": "."})
    if ungrouping:
        report.note("Removed thousands marks", quoted(name))
    if pointing:
        report.note("Read commas as decimal marks", quoted(name))
    if cells.str.startswith("(").any():
        report.note("Read numbers in brackets as negative", quoted(name))
    values = _plain_numbers(digits)
    assert values is not None
    steps += ungrouping + pointing
    return Column(
        values,
        steps=[*steps, ".pipe(pd.to_numeric)"] if steps else None,
        decimal=mark if proven and not exact else None,
    )


def possible_readings(cells: pd.Series) -> list[pd.Series]:
    """The cells that are numbers, as each decimal mark would have them."""
    if len(cells) > _MANY_ROWS and (plain := _plain_numbers(cells)) is not None:
        return [plain.astype(float)]  # Patterns are slow, and so many plain numbers leave no doubt.
    bare, _ = _replace_all(cells, _SIGNS)
    readings = []
    for mark, pattern in _NUMBER.items():
        digits, _ = _replace_all(bare[bare.str.fullmatch(pattern)], {_GROUPING[mark]: "", ",": "."})
        readings.append(digits.astype(float))
    return readings


def _plain_numbers(cells: pd.Series) -> pd.Series | None:
    try:
        # A cast that fails is slow, so the first few cells go first.
        pa.array(cells.head(HEAD_ROWS)).cast(pa.float64())
        values = np.require(np.asarray(pa.array(cells).cast(pa.float64())), requirements="W")
    except pa.ArrowInvalid:
        return None
    if np.isnan(values).any():
        return None
    if _all_match(cells, "[-+]?[0-9]+") and np.abs(values).max(initial=0) < _LARGEST_EXACT:
        values = values.astype(np.int64)
    return pd.Series(values, cells.index, name=cells.name, copy=False)


def _replace_all(cells: pd.Series, replacements: dict[str, str]) -> tuple[pd.Series, list[str]]:
    """Applies regular expressions, and returns the pandas steps for those that changed a cell."""
    steps = []
    for pattern, new in replacements.items():
        changed = cells.str.replace(pattern, new, regex=True)
        if not changed.equals(cells):
            steps.append(f".str.replace({pattern!r}, {new!r}, regex=True)")
        cells = changed
    return cells, steps


def _all_match(cells: pd.Series, pattern: str) -> bool:
    return all(
        part.str.fullmatch(f"(?:{pattern})").all() for part in (cells.head(HEAD_ROWS), cells)
    )


def _check_one_unit(cells: pd.Series, report: Report) -> None:
    if not cells.str.contains(_UNIT).any():
        return
    units = cells.str.replace(f"^.*?({_UNIT}).*$|^.*$", r"\1", regex=True)
    # A bare 12 among prices is a price, but 0.12 among percentages could be 12% or 0.12%.
    if not (units == "%").any():
        units = units[units != ""]
    usual = units.mode().iloc[0]
    if (units != usual).any():
        odd, like_most = (cells[units.index[(units == usual) == same]] for same in (False, True))
        raise CourseError(
            f"Column {quoted(str(cells.name))} mixes units: compare {quoted(odd.iloc[0])} in row "
            f"{odd.index[0]} with {quoted(like_most.iloc[0])} in row {like_most.index[0]}. Write "
            f"them all one way in the file, or pass text=[{cells.name!r}] to keep them as typed."
        )
    note = "Dropped the % sign, so 12% is 12" if usual == "%" else f"Dropped the {usual} sign"
    report.note(note, quoted(str(cells.name)))
