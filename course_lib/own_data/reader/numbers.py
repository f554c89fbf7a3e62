"""Numbers as people write them: decimal commas, thousands marks, units and signs."""

import numpy as np
import pandas as pd
import pyarrow as pa

from course_lib.own_data.reader import units
from course_lib.own_data.reader.cells import HEAD_ROWS, SPACES, all_match, are_levels, replace_all
from course_lib.own_data.reader.question import QuestionError, stray_cells_error
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted

_SIGNS = {
    "[−–]": "-",
    r"^\((.+)\)$": r"-\1",  # An accountant's negative.
    r"^[+']": "",
    r"([0-9])[.,]-$": r"\1",  # A round price: 873,-
}
_OTHER = {".": ",", ",": "."}
_GROUPING = {".": f"[,'’{SPACES}]", ",": f"[.'’{SPACES}]"}
_NUMBER = {
    mark: rf"-?(?:(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+"
    rf"|[1-9][0-9]?(?:{group}[0-9]{{2}})+{group}[0-9]{{3}})"  # Indian grouping: 1,23,456.
    rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][-+]?[0-9]+)?|[Ii]nf(?:inity)?)"
    for mark, group in _GROUPING.items()
}
_EITHER_WAY = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_POINT, _POINT_WORDS = "(?:[0-9]|10)", r"(?: ?[-–=:] ?| \(| )[^0-9 ][^0-9]{3,}$"
_LARGEST_EXACT = 1e15
_MANY_ROWS = 2_000


class AmbiguousMarkError(QuestionError):
    """Nothing in the column shows whether 1.200 is about one or about a thousand."""

    def __init__(self, unclear: pd.Series, others: pd.Series) -> None:
        cell = unclear.iloc[0]
        self.mark = "." if "." in cell else ","
        # Whoever writes 12.500 for twelve and a half writes 950.000 too, and not only hundredths.
        padded = unclear.str.endswith("0")
        whole = others[others.str.contains("[1-9]")].str.len()
        self.looks_grouped = bool(
            (len(whole) and (padded.any() or whole.max() > 2)) or (len(padded) > 2 and padded.all())
        )
        super().__init__(
            _two_readings(unclear),
            {
                "for the first reading": {"decimal": self.mark},
                "for the second": {"decimal": _OTHER[self.mark]},
            },
        )


def are_codes(cells: pd.Series) -> bool:
    """Digits whose leading zeros, or last places, a number would lose."""
    if not all_match(cells, "[0-9]+"):
        return False
    lengths = cells.str.len()
    padded = (cells.str.startswith("0") & (lengths > 1)).sum()
    # One 07 among numbers of all lengths is a slip, not a code.
    deliberate = padded > max(1, len(cells) / 10) or (padded and lengths.min() == lengths.max())
    return bool(deliberate or lengths.max() > 15)


def read_plain(cells: pd.Series, exact: bool) -> Reading | None:
    """None unless every cell is a number as Python writes it, and no point may mark thousands."""
    values = _plain_numbers(cells)
    if values is None:
        return None
    if exact or values.dtype == np.int64:
        return Reading(values)
    return None if all_match(cells, f"{_EITHER_WAY}|[^.]*") else Reading(values, decimal=".")


def read_numbers(
    cells: pd.Series, exact: bool, decimal: str | None, marks: str | None, report: Report
) -> Reading | None:
    """None if the cells are not numbers. `exact` says that a workbook stored them as numbers.

    `decimal` is the file's decimal mark, and `marks` are this column's own, where they are known.
    """
    name, word = str(cells.name), units.shared_word(cells)
    scale_words = {} if word else _scale_words(cells)
    bare, steps = replace_all(cells, scale_words | units.removal(word) | _SIGNS)
    fits = {mark: bare.str.fullmatch(pattern) for mark, pattern in _NUMBER.items()}
    if len(strays := cells[~(fits["."] | fits[","])]):
        if len(strays) > len(cells) / 2 or (word and are_levels(cells, most=10)):
            return None
        if strays.nunique() > 5 and len(strays) > len(cells) / 10 and not word:
            example = f"{quoted(name)} (such as {quoted(strays.iloc[0])})"
            report.note("Kept as text, because many cells are not numbers", example)
            return None
        raise stray_cells_error(strays, f"numbers in {word}" if word else "numbers")

    # A cell that only one mark fits proves that mark. A workbook's true numbers have points.
    proven = "".join(m for m in ".," if not fits[_OTHER[m]].all() or (exact and m == "."))
    if marks is None:
        marks = _decimal_marks(bare, proven, exact, decimal)
    used = "".join(mark for mark in ".," if mark in proven + marks)
    mark = max(used or ".", key=lambda mark: fits[mark].sum())
    thousands = {
        rf"^(-?[1-9][0-9]{{0,2}})[{m}]([0-9]{{3}})$": r"\1\2" for m in ".," if m not in marks
    }
    if len(used) == 2 or not used or mark not in marks:
        bare, respelling = replace_all(bare, thousands | (_as_mark(mark) if used else {}))
        steps += respelling
        if len(strays := cells[~bare.str.fullmatch(_NUMBER[mark])]):
            raise stray_cells_error(strays, f"numbers with {mark!r} as the decimal mark")
    if len(used) == 2:
        report.note("Read both '.' and ',' as decimal marks", quoted(name))

    digits, ungrouping = replace_all(bare, {_GROUPING[mark]: ""})
    digits, pointing = replace_all(digits, {",": "."})
    if ungrouping:
        report.note("Removed thousands marks", quoted(name))
    if pointing and len(used) == 1:
        report.note("Read commas as decimal marks", quoted(name))
    if cells.str.startswith("(").any():
        report.note("Read numbers in brackets as negative", quoted(name))
    values = _plain_numbers(digits)
    assert values is not None
    units.check_one_unit(cells, values, word, report)
    if scale_words:
        report.note("Dropped the words beside a scale's numbers", quoted(name))
    steps += ungrouping + pointing
    return Reading(
        values,
        steps=[*steps, ".pipe(pd.to_numeric)"] if steps else None,
        decimal=proven if len(proven) == 1 and not exact else None,
    )


def _scale_words(cells: pd.Series) -> dict[str, str]:
    """Removes them from a scale with its ends named: 1 - Not at all, 2, 3, 4, 5 - Very much."""
    if not all_match(cells, f"{_POINT}(?:{_POINT_WORDS})?"):
        return {}
    distinct = cells.drop_duplicates()
    points = distinct.str.replace(_POINT_WORDS, "", regex=True)
    worded = (distinct != points).to_numpy(bool)[points.astype(int).argsort().to_numpy()]
    # One worded end may be "3 or more", and two in a row "5 - Very" and "6 - Don't know".
    is_scale = worded[0] and worded[-1] and not (worded[1:] & worded[:-1]).any()
    return {_POINT_WORDS: ""} if is_scale and len(points) > 2 and points.is_unique else {}


def _decimal_marks(bare: pd.Series, proven: str, exact: bool, decimal: str | None) -> str:
    """The marks that are decimal in cells such as 1.200, which could be read either way."""
    either_way = bare.str.fullmatch(_EITHER_WAY)
    unclear, others = bare[either_way], bare[~either_way]
    by_mark = {mark: unclear[unclear.str.contains(mark, regex=False)] for mark in ".,"}
    if exact:
        # Text typed among a workbook's true numbers says nothing of its own decimal mark.
        if len(by_mark[","]) and decimal != ".":
            raise _two_marks_error(by_mark[","], ".")
        return "."
    if unclear.empty:
        return proven or "."
    rarer = min(filter(len, by_mark.values()), key=len)
    if len(rarer) < len(unclear) or len(proven) == 2:
        raise _two_marks_error(rarer, "," if "." in rarer.iloc[0] else ".")
    if not proven:
        if decimal is None:
            raise AmbiguousMarkError(unclear, others)
        return decimal
    # As thousands, a few such cells would dwarf all the others.
    if by_mark[proven].empty and len(unclear) < len(others) / 4:
        largest = _as_floats(others, proven).abs().max()
        if _as_floats(unclear, proven).abs().min() > 20 * largest:
            raise _two_marks_error(unclear, proven)
    return proven


def _two_readings(unclear: pd.Series) -> str:
    cell = unclear.iloc[0]
    return (
        f"In column {quoted(str(unclear.name))}, {quoted(cell)} in row {unclear.index[0]} could be "
        f"{float(cell.replace(',', '.')):g} or {cell.replace('.', '').replace(',', '')}."
    )


def _two_marks_error(odd: pd.Series, usual: str) -> QuestionError:
    cases = {
        "if both are decimal marks": ".,",
        f"if only {usual!r} is": usual,
        f"if only {_OTHER[usual]!r} is": _OTHER[usual],
        "if both mark thousands": "",
    }
    return QuestionError(
        f"{_two_readings(odd)} The column uses both '.' and ','.",
        {case: {"decimal_marks": {odd.name: marks}} for case, marks in cases.items()},
    )


def _as_mark(mark: str) -> dict[str, str]:
    """Replacements that respell numbers written with the other decimal mark."""
    other = _OTHER[mark]
    return {
        rf"[{mark}]([0-9]{{3}}[{other}])": r"\1",
        rf"^([^.,]*)[{other}]([^.,]*)$": rf"\1{mark}\2",
    }


def possible_readings(cells: pd.Series) -> list[pd.Series]:
    """The cells that are numbers, as each decimal mark would have them."""
    if len(cells) > _MANY_ROWS and (plain := _plain_numbers(cells)) is not None:
        return [plain.astype(float)]  # Patterns are slow, and so many plain numbers leave no doubt.
    bare, _ = replace_all(cells, units.removal(None) | _SIGNS)
    return [_as_floats(bare[bare.str.fullmatch(_NUMBER[mark])], mark) for mark in ".,"]


def _as_floats(bare: pd.Series, mark: str) -> pd.Series:
    return replace_all(bare, {_GROUPING[mark]: "", ",": "."})[0].astype(float)


def _plain_numbers(cells: pd.Series) -> pd.Series | None:
    try:
        # A cast that fails is slow, so the first few cells go first.
        pa.array(cells.head(HEAD_ROWS)).cast(pa.float64())
        values = np.require(np.asarray(pa.array(cells).cast(pa.float64())), requirements="W")
    except pa.ArrowInvalid:
        return None
    if np.isnan(values).any():
        return None
    if all_match(cells, "[-+]?[0-9]+") and np.abs(values).max(initial=0) < _LARGEST_EXACT:
        values = values.astype(np.int64)
    return pd.Series(values, cells.index, name=cells.name, copy=False)
