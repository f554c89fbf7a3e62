"""Text columns: which labels mean missing, and which are one label spelled two ways."""

import re
import unicodedata

import pandas as pd

from course_lib.data.reader.column import Column
from course_lib.data.reader.grid import MISSING_ANYWHERE
from course_lib.data.reader.report import Report, quoted
from course_lib.errors import CourseError

_MOST_LEVELS = 50
_TRUTHS = {"true": True, "false": False}


def missing_labels(cells: pd.Series) -> set[str]:
    """NA is North America or Namibia when the other labels are such codes."""
    if not (cells == "NA").any():
        return MISSING_ANYWHERE
    others = set(cells.unique()) - MISSING_ANYWHERE
    are_codes = all(re.fullmatch("[A-Z]{2,5}", label) for label in others)
    if are_codes and any(len(label) == 2 for label in others - {"NO", "OK"}):
        return MISSING_ANYWHERE - {"NA"}
    return MISSING_ANYWHERE


def as_typed(cells: pd.Series) -> Column:
    codes, labels = cells.factorize()
    return Column(_expand(labels.tolist(), codes, cells.index), steps=[])


def read_labels(cells: pd.Series, complete: bool, merge: bool, report: Report) -> Column:
    name = str(cells.name)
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
        if not merge:
            raise CourseError(
                f"Column {quoted(name)} has both {quoted(usual)} and {quoted(odd)} (row "
                f"{(values == odd).idxmax()}). Pass merge_labels=True if they are one group, or "
                f"text={[name]!r} if they differ."
            )
        for odd, usual in respellings.items():
            report.note("Merged labels", f"{quoted(odd)} into {quoted(usual)}")
        values = values.replace(respellings)
        steps.append(f".replace({respellings!r})")
    return Column(values, steps=steps or None)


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
