"""The unit or currency that a column's numbers share."""

import re
from collections import defaultdict

import pandas as pd

from course_lib.own_data.reader.cells import HEAD_ROWS, SPACES
from course_lib.own_data.reader.question import QuestionError, skipping
from course_lib.own_data.reader.report import Report, quoted

_SIGN = r"(?:R|US|A|AU|C|CA|NZ|HK)\$|[$€£¥₹₩₽₺₪%]"
# Any word may follow a number, but before one most make a label, as in "Plot 7".
_CURRENCY = (
    "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BRL|MXN|ZAR|TRY|RUB"
    r"|KRW|SGD|HKD|NGN|KES|AED|zł|Kč|(?:[Kk]r|S?Fr|Rs|Rp)\.?"
)
_DIGITS = r"[-−+]?[.,]?\d(?:[\d.,'’\s]*\d)?"
_WITH_UNIT = re.compile(
    rf"-?(?P<before>{_CURRENCY})\s?{_DIGITS}"
    rf"|{_DIGITS}(?![A-Z]$)\s?(?P<after>(?:[^\W\d_]|[°/‰])(?:[^\W\d_]|[°/.]){{0,11}}[23]?)"
)
_NOT_UNITS = re.compile(
    r"st|nd|rd|th|[ap]\.?m\.?|e[23]|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*", re.I
)


def shared_word(cells: pd.Series) -> str | None:
    """A unit in letters, such as kr or m², that most cells have, on more than one number."""
    sample = cells.iloc[:: len(cells) // HEAD_ROWS + 1].tolist()
    users = defaultdict(list)
    for match in filter(None, map(_WITH_UNIT.fullmatch, sample)):
        word = match["before"] or match["after"]
        if not _NOT_UNITS.fullmatch(word):
            users[re.sub(r"(?<=\w\w)s?\.?$", "", word)].append(match[0])
    word = max(users, key=lambda word: len(users[word]), default=None)
    shared = word and len(users[word]) > len(sample) / 2 and len(set(users[word])) > 1
    return word if shared else None


def removal(word: str | None) -> dict[str, str]:
    """Replacements that leave only the number."""
    space = f"[{SPACES}]*"
    signs = {f"{space}(?:{_SIGN}){space}": ""}
    if word is None:
        return signs
    spelled = re.escape(word) + r"s?\.?" * (len(word) > 1)
    return {f"^(-?){spelled}{space}": r"\1", f"{space}{spelled}$": ""} | signs


def check_one_unit(cells: pd.Series, word: str | None, report: Report) -> None:
    name = str(cells.name)
    if word:
        report.note(f"Dropped the unit {word}", quoted(name))
    if not cells.str.contains(_SIGN).any():
        return
    units = cells.str.replace(f"^.*?({_SIGN}).*$|^.*$", r"\1", regex=True)
    # A bare 12 among prices is a price, but 0.12 among percentages could be 12% or 0.12%.
    if not word and not (units == "%").any():
        units = units[units != ""]
    usual = units.mode().iloc[0]
    if (units != usual).any():
        odd, like_most = (cells[units.index[(units == usual) == same]] for same in (False, True))
        raise QuestionError(
            f"Column {quoted(name)} mixes units: compare {quoted(odd.iloc[0])} in row "
            f"{odd.index[0]} with {quoted(like_most.iloc[0])} in row {like_most.index[0]}. To "
            "have numbers, write them all one way in the file.",
            {"to keep the cells as typed": {"text": [name]}} | skipping(odd.index),
        )
    note = "Dropped the % sign, so 12% is 12" if usual == "%" else f"Dropped the {usual} sign"
    report.note(note, quoted(name))
