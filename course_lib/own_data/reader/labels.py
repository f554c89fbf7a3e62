"""Text columns: true or false, and labels that are one group spelled two ways."""

import unicodedata

import pandas as pd

from course_lib.errors import CourseError
from course_lib.own_data.reader.column import Column
from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.report import Report, quoted

_MOST_LEVELS = 50
_TRUTHS = {"true": True, "false": False}


def as_typed(cells: pd.Series) -> Column:
    codes, labels = cells.factorize()
    return Column(_expand(labels.tolist(), codes, cells.index), steps=[])


def read_labels(cells: pd.Series, complete: bool, options: Options, report: Report) -> Column:
    """`complete` says that the column has no missing cells."""
    name = str(cells.name)
    if cells.empty:
        report.note("Found no values at all in", quoted(name))
        return Column(pd.Series([], dtype=float, name=name), steps=[".astype(float)"])
    codes, distinct = cells.factorize()
    typed = distinct.tolist()
    if all(label.lower() in _TRUTHS for label in typed):
        # pandas has no ordinary true-or-false column with gaps, so that case stays text.
        truths = [_TRUTHS[label.lower()] for label in typed]
        meanings = truths if complete else list(map(str, truths))
        step = f".map({dict(zip(typed, meanings, strict=True))!r})"
        return Column(_expand(meanings, codes, cells.index), steps=[step])

    labels = [unicodedata.normalize("NFC", label).replace("\xa0", " ") for label in typed]
    steps = [".str.normalize('NFC').str.replace('\\xa0', ' ')"] if labels != typed else []
    values = _expand(labels, codes, cells.index)
    if respellings := _respellings(values) if len(labels) <= 2 * _MOST_LEVELS else {}:
        odd, usual = next(iter(respellings.items()))
        if not options.merge_labels:
            raise CourseError(
                f"Column {quoted(name)} has both {quoted(usual)} and {quoted(odd)} (row "
                f"{(values == odd).idxmax()}). Pass merge_labels=True if they are one group, or "
                f"text={[name]!r} if they differ."
            )
        for odd, usual in respellings.items():
            report.note("Merged labels", f"{quoted(odd)} into {quoted(usual)}")
        values = values.replace(respellings)
        steps.append(f".replace({respellings!r})")
    # Left to itself, pandas would keep a workbook's label 2 as a number.
    has_numbers = distinct.str.fullmatch(r"-?[0-9.]+").any()
    return Column(values, steps=steps if steps or has_numbers else None)


def _expand(labels: list, codes: object, index: pd.Index) -> pd.Series:
    # pandas picks its own default type for the strings, which is the one that formulas expect.
    return pd.Series(pd.Series(labels).array.take(codes), index)


def _respellings(values: pd.Series) -> dict[str, str]:
    """Maps labels that differ only in case, spacing or a full stop to their commonest form."""
    commonest: dict[str, str] = {}
    respellings = {}
    for label in values.value_counts().index:
        key = " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        if commonest.setdefault(key, label) != label:
            respellings[label] = commonest[key]
    is_factor = len(commonest) <= min(_MOST_LEVELS, len(values) / 2)
    return respellings if is_factor else {}
