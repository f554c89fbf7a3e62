"""Several things as they read in a sentence."""

from collections.abc import Callable, Iterable
from typing import Any


def listed(items: Iterable[Any], most: int = 5, show: Callable[[Any], str] = str) -> str:
    """The items as "a, b and c" or, past `most` of them, as "a, b and 7 more"."""
    items = list(items)
    words = [show(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def as_typed(value: Any) -> str:
    """A name or value as it is typed in Python: 'clay' or 3, never np.int64(3)."""
    return repr(value.item() if hasattr(value, "item") else value)
