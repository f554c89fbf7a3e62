"""Copies of whatever a student might alter in place, and whether one has been altered."""

import copy
import operator
import pickle
from contextlib import suppress
from typing import Any


def copied(value: Any) -> Any:
    """The thing itself, if it is none of these. Asking by name spares importing their libraries."""
    if isinstance(value, list | dict | set):
        return copy.copy(value)
    if type(value).__name__ in ("DataFrame", "Series", "ndarray") and hasattr(value, "copy"):
        return value.copy()
    if type(value).__module__.startswith(("numpy.random", "sklearn")):
        with suppress(Exception):
            return copy.deepcopy(value)
    return value


def is_untouched(lent: Any, original: Any) -> bool:
    """Compared by value or by identity where it can be: much else never pickles alike twice."""
    if isinstance(lent, set):
        return bool(lent == original)
    if isinstance(lent, dict):
        lent, original = ([*each, *each.values()] for each in (lent, original))
    if isinstance(lent, list):
        return len(lent) == len(original) and all(map(operator.is_, lent, original))
    if hasattr(lent, "equals"):
        return bool(lent.equals(original))
    if hasattr(lent, "tobytes"):
        return lent.shape == original.shape and lent.tobytes() == original.tobytes()
    with suppress(Exception):
        return pickle.dumps(lent) == pickle.dumps(copied(original))
    return True
