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
_WORD = r"[a-z]{2,7} [a-z]{1,7}|(?:[^\W\d_]|[°/‰])(?:[^\W\d_]|[°/.]){0,11}[23]?"
_WITH_UNIT = re.compile(
    rf"-?(?P<before>{_CURRENCY})\s?{_DIGITS}"
    rf"|{_DIGITS}(?![A-Z]$)\s?(?P<after>{_WORD})"
)
_NOT_UNITS = re.compile(
    r"st|nd|rd|th|[ap]\.?m\.?|e[23]|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*", re.I
)


def shared_word(cells: pd.Series) -> str | None:
    """A unit in letters, such as kr or m², that several numbers have and few contradict."""
    sample = cells.iloc[:: len(cells) // HEAD_ROWS + 1].tolist()
    users = defaultdict(list)
    for match in filter(None, map(_WITH_UNIT.fullmatch, sample)):
        word = match["before"] or match["after"]
        if not _NOT_UNITS.fullmatch(word):
            users[re.sub(r"(?<=\w\w)s?\.?$", "", word)].append(match[0])
    word = max(users, key=lambda word: len(users[word]), default="")
    # People type a unit only now and then. But 12a among house numbers has none.
    bare = sum(re.fullmatch(_DIGITS, cell) is not None for cell in sample) if len(word) > 1 else 0
    shared = len(set(users[word])) > 1 and len(users[word]) + bare > len(sample) / 2
    return word if shared else None


def removal(word: str | None) -> dict[str, str]:
    """Replacements that leave only the number."""
    space = f"[{SPACES}]*"
    signs = {f"{space}(?:{_SIGN}){space}": ""}
    if word is None:
        return signs
    # Kg is kg, but Mg is not mg.
    any_case = len(word) > 1 and not re.fullmatch("[mM].", word)
    spelled = f"(?{'i' * any_case}:{re.escape(word)})" + r"s?\.?" * (len(word) > 1)
    return {f"^(-?){spelled}{space}": r"\1", f"{space}{spelled}$": ""} | signs


def check_one_unit(cells: pd.Series, values: pd.Series, word: str | None, report: Report) -> None:
    """`values` are the `cells` as numbers."""
    if not word and not cells.str.contains(_SIGN).any():
        return
    name = str(cells.name)
    units = cells.str.replace(f"^.*?({_SIGN}).*$|^.*$", r"\1", regex=True)
    if word:
        units = units.mask((units == "") & cells.str.contains(f"[^-−–+0-9.,'’(){SPACES}]"), word)
    # A bare 12 among prices is a price. But 0.12 among percentages could be 12% or 0.12%, and
    # 1.75 beside 180 cm is in another unit.
    bare = units == ""
    sizes = values.abs().groupby(bare.to_numpy(bool)).median()
    if not (units == "%").any() and not (word and sizes.max() > 5 * sizes.min() > 0):
        units = units[~bare]
    usual = units.mode().iloc[0]
    if (units != usual).any():
        odd, like_most = (cells[units.index[(units == usual) == same]] for same in (False, True))
        raise QuestionError(
            f"Column {quoted(name)} mixes units: compare {quoted(odd.iloc[0])} in row "
            f"{odd.index[0]} with {quoted(like_most.iloc[0])} in row {like_most.index[0]}. To "
            "have numbers, write them all one way in the file.",
            {"to keep the cells as typed": {"text": [name]}} | skipping(odd.index),
        )
    dropped = (
        f"unit {word}" if word else "% sign, so 12% is 12" if usual == "%" else f"{usual} sign"
    )
    report.note(f"Dropped the {dropped}", quoted(name))
