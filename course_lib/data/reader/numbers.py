"""Numbers as people write them: decimal commas, thousands marks, currency and per cent signs."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from course_lib.data.reader.column import Column, replace_all
from course_lib.data.reader.grid import HEAD_ROWS
from course_lib.data.reader.report import Report, quoted, stray_cells_error
from course_lib.errors import CourseError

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
_LONGEST_EXACT = 1e15
_LONG = 2_000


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


def plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The quick case: every cell is a number as Python would write it."""
    try:
        # A cast that fails is slow, so the first few cells go first.
        pa.array(cells.head(HEAD_ROWS)).cast(pa.float64())
        values = np.require(np.asarray(pa.array(cells).cast(pa.float64())), requirements="W")
    except pa.ArrowInvalid:
        return None
    if np.isnan(values).any():
        return None
    if _all_match(cells, "[-+]?[0-9]+") and np.abs(values).max(initial=0) < _LONGEST_EXACT:
        values = values.astype(np.int64)
    return pd.Series(values, cells.index, name=cells.name, copy=False)


def are_codes(cells: pd.Series) -> bool:
    """Digits whose leading zeros, or last places, a number would lose."""
    if not _all_match(cells, "[0-9]+"):
        return False
    lengths = cells.str.len()
    padded = (cells.str.startswith("0") & (lengths > 1)).sum()
    # One 07 among numbers of all lengths is a slip, not a code.
    deliberate = padded > max(1, len(cells) / 10) or (padded and lengths.min() == lengths.max())
    return bool(deliberate or lengths.max() > 15)


def read_numbers(
    cells: pd.Series, plain: pd.Series | None, decimal: str | None, exact: bool, report: Report
) -> Column | None:
    """None if the cells are not numbers. `exact` says that a workbook stored them as numbers."""
    name = str(cells.name)
    if plain is not None and plain.dtype == np.int64:
        return Column(plain)
    if plain is not None and (exact or not _all_match(cells, f"{_EITHER_WAY}|[^.]*")):
        return Column(plain, decimal=None if exact else ".")

    bare, steps = replace_all(cells, _SIGNS)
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

    digits, ungrouping = replace_all(bare, {_GROUPING[mark]: ""})
    digits, pointing = replace_all(digits, {",": "."})
    if ungrouping:
        report.note("Removed thousands marks", quoted(name))
    if pointing:
        report.note("Read commas as decimal marks", quoted(name))
    if cells.str.startswith("(").any():
        report.note("Read numbers in brackets as negative", quoted(name))
    values = plain_numbers(digits)
    assert values is not None
    steps += ungrouping + pointing
    return Column(
        values,
        steps=[*steps, ".pipe(pd.to_numeric)"] if steps else None,
        decimal=mark if proven and not exact else None,
    )


def possible_readings(cells: pd.Series) -> Iterator[np.ndarray]:
    """The cells that are numbers, by each decimal mark under which the last cell is one."""
    if len(cells) > _LONG and (plain := plain_numbers(cells)) is not None:
        yield plain.to_numpy(float)  # Patterns are slow, and so many plain numbers leave no doubt.
        return
    bare, _ = replace_all(cells, _SIGNS)
    for mark, pattern in _NUMBER.items():
        fits = bare.str.fullmatch(pattern)
        if fits.iloc[-1]:
            yield replace_all(bare[fits], {_GROUPING[mark]: "", ",": "."})[0].to_numpy(float)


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
