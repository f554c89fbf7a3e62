"""Text columns: true or false, rating scales, and labels that are one group spelled two ways."""

import unicodedata

import pandas as pd

from course_lib.own_data.reader.options import Options
from course_lib.own_data.reader.question import QuestionError
from course_lib.own_data.reader.reading import Reading
from course_lib.own_data.reader.report import Report, quoted
from course_lib.own_data.reader.scales import scale_order
from course_lib.words import listed

_TRUTHS = {"true": True, "false": False}


def as_typed(cells: pd.Series) -> Reading:
    codes, labels = cells.factorize()
    return Reading(_expand(labels.tolist(), codes, cells.index), steps=[])


def read_labels(cells: pd.Series, complete: bool, options: Options, report: Report) -> Reading:
    """`complete` says that the column has no missing cells."""
    name = str(cells.name)
    if cells.empty:
        report.note("Found no values at all in", quoted(name))
        return Reading(pd.Series([], dtype=float, name=name), steps=[".astype(float)"])
    codes, distinct = cells.factorize()
    typed = distinct.tolist()
    if all(label.lower() in _TRUTHS for label in typed):
        # pandas has no ordinary true-or-false column with gaps, so that case stays text.
        truths = [_TRUTHS[label.lower()] for label in typed]
        meanings = truths if complete else list(map(str, truths))
        step = f".map({dict(zip(typed, meanings, strict=True))!r})"
        return Reading(_expand(meanings, codes, cells.index), steps=[step])

    labels = [unicodedata.normalize("NFC", label).replace("\xa0", " ") for label in typed]
    steps = [".str.normalize('NFC').str.replace('\\xa0', ' ')"] if labels != typed else []
    values = _expand(labels, codes, cells.index)
    if respellings := _respellings(values) if len(labels) < len(cells) else {}:
        odd, usual = next(iter(respellings.items()))
        if not options.merge_labels:
            raise QuestionError(
                f"Column {quoted(name)} has both {quoted(usual)} and {quoted(odd)} (row "
                f"{(values == odd).idxmax()}).",
                {"if they are one group": {"merge_labels": True}, "if not": {"text": [name]}},
            )
        for odd, usual in respellings.items():
            report.note("Merged labels", f"{quoted(odd)} into {quoted(usual)}")
        values = values.replace(respellings)
        steps.append(f".replace({respellings!r})")
    # Left to itself, pandas would keep a workbook's label 2 as a number.
    has_numbers = distinct.str.fullmatch(r"-?[0-9.]+").any()
    reading = Reading(values.rename(name), steps=steps if steps or has_numbers else None)
    spellings = [label for label in dict.fromkeys(labels) if label not in respellings]
    return in_order(reading, report, spellings) if scale_order(spellings)[0] else reading


def in_order(column: Reading, report: Report, order: list[str], ordered: bool = False) -> Reading:
    """As a categorical, in the order of its rating scale if it is one, or else in `order`."""
    scale, others = scale_order(order)
    name = quoted(str(column.values.name))
    if scale:
        order, ordered = scale + others, not others
        report.note(f"Put labels in order from {quoted(scale[0])} to {quoted(scale[-1])}", name)
    if others:
        off_scale = listed(others, show=quoted)
        report.note(f"Put {off_scale} last, off the scale (missing= blanks it)", name)
    step = f".astype(pd.CategoricalDtype({order!r}, ordered={ordered}))"
    values = column.values.astype(pd.CategoricalDtype(order, ordered))
    return Reading(values, steps=[*(column.steps or []), step])


def _expand(labels: list, codes: object, index: pd.Index) -> pd.Series:
    # pandas picks its own default type for the strings, which is the one that formulas expect.
    return pd.Series(pd.Series(labels).array.take(codes), index)


def _respellings(values: pd.Series) -> dict[str, str]:
    """Maps labels that differ only in case, spacing or a full stop to their commonest form."""
    commonest: dict[str, str] = {}
    respellings = {}
    counts = values.value_counts()
    for label in counts.index.tolist():
        key = " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        if commonest.setdefault(key, label) != label:
            respellings[label] = commonest[key]
    # In names and free text, where little recurs, only a spelling that does is a group.
    if len(commonest) <= len(values) / 2:
        return respellings
    return {odd: usual for odd, usual in respellings.items() if counts[usual] > 2}
