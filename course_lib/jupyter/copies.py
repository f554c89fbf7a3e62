"""Copies of whatever a student might alter in place, and whether one has been altered."""

import copy
import operator
import pickle
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple


class Loan(NamedTuple):
    copy: Any
    is_untouched: Callable[[], bool]


def lend(value: Any) -> Loan | None:
    """None for anything else. Asking for types by name spares importing their libraries."""
    kind = type(value)
    if isinstance(value, list | dict | set):
        lent: Any = copy.copy(value)
        return Loan(lent, lambda: _same_items(lent, value))
    if kind.__name__ in ("DataFrame", "Series") and hasattr(value, "copy"):
        lent = value.copy()
        return Loan(lent, lambda: lent.equals(value))
    if kind.__name__ == "ndarray":
        lent = value.copy()
        return Loan(lent, lambda: (lent.shape, lent.tobytes()) == (value.shape, value.tobytes()))
    if kind.__module__.startswith(("numpy.random", "sklearn")):
        with suppress(Exception):
            before = pickle.dumps(lent := copy.deepcopy(value))
            return Loan(lent, lambda: pickle.dumps(lent) == before)
    return None


def _same_items(lent: Collection[Any], original: Collection[Any]) -> bool:
    if isinstance(lent, set):
        return lent == original
    if isinstance(lent, dict) and isinstance(original, dict):
        lent, original = ([*each, *each.values()] for each in (lent, original))
    return len(lent) == len(original) and all(map(operator.is_, lent, original))
