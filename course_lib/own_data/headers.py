"""What a column's name hints at. A hint only ever tips the balance of the evidence."""

import re
from typing import Any

_TIMES = "date datum fecha time timestamp t year yr jahr año année month week day quarter period"
_COUNTERS = "id nr no number index unnamed row rownames rank key code"
_UNITS = (
    "id person participant subject subj patient respondent student pupil child user customer "
    "animal site school class classroom clinic hospital centre center village household family "
    "firm company store shop team cluster batch plot lab country state county city unit"
)
_KINDS = (
    "colour color race ethnicity religion marital education occupation species breed variety "
    "genre method season party condition"
)
_LABELS = f"region group type kind category code brand department origin {_KINDS}"
_QUANTITIES = (
    "dose dosage age count amount size score rating children rooms bedrooms years "
    "months weeks days hours minutes mg ml kg cm mm"
)


def has_word(header: Any, words: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(header)).lower()
    return not set(re.findall(r"[^\W\d_]+", spaced)).isdisjoint(words.split())


def names_a_time(header: Any) -> bool:
    return has_word(header, _TIMES) and not has_word(header, "per")


def names_a_counter(header: Any) -> bool:
    return has_word(header, f"{_COUNTERS} {_UNITS}")


def names_a_unit(header: Any) -> bool:
    """Something that is sampled and then measured several times: a person, a site."""
    return has_word(header, _UNITS) and not has_word(header, "size age income per type")


def names_a_label(header: Any) -> bool:
    return has_word(header, _LABELS) or names_a_unit(header)


def names_a_kind(header: Any) -> bool:
    """Labels that are all there are, and no sample of anything."""
    return has_word(header, _KINDS) and not names_a_unit(header)


def names_a_quantity(header: Any) -> bool:
    return has_word(header, _QUANTITIES)
